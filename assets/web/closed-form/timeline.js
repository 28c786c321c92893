// The simulator's timeline by formula, for the static page. It is knowingly written twice:
// tests/browser/test_closed_form.py demands the same instants from both, to the last bit.

/** A place in the span of writing. One that falls on a token does so exactly. @param {number} percent @param {number} tokens */
function indexAtPercent(percent, tokens) {
  const index = (percent * (tokens - 1)) / 100;
  return Math.abs(index - Math.round(index)) < 1e-9 ? Math.round(index) : index;
}

/** From 0 up to 1. @param {number} seed @param {number} index */
function draw(seed, index) {
  let bits = (Math.imul(seed, 0x9e3779b1) + index + 1) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

/** @param {Omit<Lane, "figures">} lane @returns {Lane} */
function withFigures(lane) {
  const { landed, last_token } = lane;
  const figures = {
    ttft_ms: landed[0],
    total_ms: landed[landed.length - 1],
    packets: landed.length,
    longest_gap_ms: landed.reduce((most, t, i) => Math.max(most, i && t - landed[i - 1]), 0),
    tokens_displayed: last_token[last_token.length - 1] + 1,
  };
  return { ...lane, figures };
}

/** @param {Values} s The settings, with both lengths given. @returns {Timeline} */
export function timelineOf(s) {
  const tokens = s.reply_tokens;
  const prefill_began = s.latency_ms + s.queue_ms;
  const first = prefill_began + (s.prompt_tokens * 1000) / s.prefill_tokens_per_second;
  /** @param {number} index */
  const writtenAt = (index) => first + (index * 1000) / s.tokens_per_second;
  const written = Array.from({ length: tokens }, (_, index) => writtenAt(index));
  const stallStart = writtenAt(indexAtPercent(s.stall_at_percent, tokens));
  const stallEnd = stallStart + s.stall_ms;

  /** @param {number} size Tokens in a packet. @param {number} notBefore */
  const lane = (size, notBefore) => {
    const last_token = Array.from(
      { length: Math.ceil(tokens / size) },
      (_, packet) => Math.min(tokens, (packet + 1) * size) - 1,
    );
    const ready = last_token.map((index) => written[index]);
    const departed = ready.map((t) => (t >= stallStart && t < stallEnd ? stallEnd : t));
    let latest = notBefore;
    const landed = departed.map((t, packet) => {
      latest = Math.max(latest, t + s.latency_ms + s.jitter_ms * draw(s.seed, last_token[packet]));
      return latest;
    });
    return withFigures({ last_token, ready, departed, landed });
  };

  const streaming = lane(s.chunk_tokens, 0);
  return {
    arrived: s.latency_ms,
    prefill_began,
    written,
    stall: s.stall_ms ? [stallStart, stallEnd] : null,
    streaming,
    buffered: lane(tokens, streaming.figures.total_ms),
  };
}
