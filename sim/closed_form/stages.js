// When each packet leaves and lands: `sim/stages.py` and the network, by formula.

/** @typedef {{kind: "summary" | "event" | "closing", last: number, ready: number, departed: number, landed: number}} Packet */

/** From 0 up to 1.
 * @param {number} seed @param {number} index */
function draw(seed, index) {
  let bits = (Math.imul(seed, 0x9e3779b1) + index + 1) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** Each streamed packet's last token.
 * @param {Settings} s @param {number} tokens */
function chunkEnds(s, tokens) {
  const ends = [];
  for (let start = 0; start < tokens; start = ends[ends.length - 1] + 1) {
    const swing = (s.chunk_spread_percent / 100) * (2 * draw(s.seed, -2 - start) - 1);
    const size = Math.max(1, Math.floor(s.chunk_tokens * (1 + swing) + 0.5));
    ends.push(start === 0 && s.first_token_at_once ? 0 : Math.min(tokens, start + size) - 1);
  }
  return ends;
}

/** @param {Settings} s @param {import("#sim/closed_form/model.js").Plan} plan
 * @param {Span | null} stall
 * @param {(packet: Packet, before: number) => number} bytesOf `before` is the token ahead of it.
 * @returns {Record<LaneName, Packet[]>} */
export function packetsOf(s, { written, finish, summaries, ended }, stall, bytesOf) {
  const final = written.length - 1;
  const window = s.filter_tokens || 1;
  /** The token whose writing lets a packet go.
   * @param {number} last */
  const releaser = (last) => Math.min(final, Math.ceil((last + 1) / window) * window - 1);
  /** @param {Packet["kind"]} kind @param {number} last @param {number} ready @returns {Packet} */
  const packet = (kind, last, ready) => {
    if (last < 0) return { kind, last, ready, departed: ready, landed: 0 };
    const scanned = written[releaser(last)] + (s.filter_tokens ? s.filter_scan_ms : 0);
    const limit = s.rate_limit_tokens_per_second;
    const departed = limit ? Math.max(scanned, written[0] + (last * 1000) / limit) : scanned;
    return { kind, last, ready, departed, landed: 0 };
  };
  const sent = chunkEnds(s, written.length).filter(
    (last) => finish !== "refusal" || releaser(last) < final,
  );
  const closing = packet("closing", final, ended);
  const streaming = [
    ...summaries.map((ready) => packet("summary", -1, ready)),
    ...sent.map((last) => packet("event", last, written[last])),
    closing,
  ];

  const enough = s.proxy_gzip ? Number.POSITIVE_INFINITY : s.proxy_bytes;
  let gathered = 0;
  let heldFrom = 0;
  for (const [index, each] of enough ? streaming.entries() : []) {
    gathered += bytesOf(each, streaming[index - 1]?.last ?? -1);
    if (gathered < enough && each !== closing) continue;
    while (heldFrom <= index) streaming[heldFrom++].departed = each.departed;
    gathered = 0;
  }

  let latest = 0;
  for (const each of streaming) {
    if (stall && each.departed >= stall[0] && each.departed < stall[1]) each.departed = stall[1];
    const jitter = each.last < 0 ? 0 : s.jitter_ms * draw(s.seed, each.last);
    latest = Math.max(latest, each.departed + s.latency_ms + jitter);
    each.landed = latest;
  }
  const hasBody = final >= 0 && finish !== "refusal";
  return { streaming, buffered: hasBody ? [{ ...closing, kind: "event" }, closing] : [closing] };
}
