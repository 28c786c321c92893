// How a lane ends, when it is painted, and its figures: `sim/screen.py` and `sim/timeline.py`.

/** @typedef {import("#sim/closed_form/stages.js").Packet} Packet */

const NEVER = Number.POSITIVE_INFINITY;

/** How many packets land, and the instant and reason of the end. @param {Values} s @param {Packet[]} packets @param {string} finish @returns {[number, number, string]} */
function ending(s, packets, finish) {
  const cut = Math.min(s.stop_at_ms || NEVER, s.disconnect_at_ms || NEVER);
  let latest = 0;
  for (const [index, { landed }] of packets.entries()) {
    const idleAt = latest + (s.idle_timeout_ms || NEVER);
    if (landed > idleAt + 1e-6 && idleAt < cut) return [index, idleAt, "timeout"];
    if (landed > cut) return [index, cut, cut === s.stop_at_ms ? "stopped" : "connection_lost"];
    latest = landed;
  }
  return [packets.length, latest, finish];
}

/** One instant for each token. @param {Packet[]} delivered @param {number} rate */
function smooth(delivered, rate) {
  /** @type {number[]} */
  const at = [];
  for (const { last, landed } of delivered) {
    while (at.length <= last) at.push(Math.max(landed, (at.at(-1) ?? -NEVER) + 1000 / rate));
  }
  return at;
}

/**
 * @param {Values} s
 * @param {Packet[]} packets
 * @param {{finish: string, headers: number, smoothing: number, tokens_written: number, reading_ms: number, bytesOf: (landed: Packet[]) => number}} given
 * @returns {Lane}
 */
export function laneOf(
  s,
  packets,
  { finish, headers, smoothing, tokens_written, reading_ms, bytesOf },
) {
  let [count, ended, stop_reason] = ending(s, packets, finish);
  const closed = count === packets.length ? ended : null;
  const arrived = packets.slice(0, count);
  const delivered = arrived.filter(({ kind }) => kind === "event");
  const left = packets.filter(({ kind, departed }) => kind === "event" && departed <= ended);
  const summaries = arrived.filter(({ kind }) => kind === "summary").map(({ landed }) => landed);
  const earliest = Math.min(headers, arrived[0]?.landed ?? NEVER);
  const first_byte = earliest <= ended ? earliest : null;

  let paints = {
    last_token: delivered.map(({ last }) => last),
    at: delivered.map(({ landed }) => landed),
  };
  if (smoothing) {
    const all = smooth(delivered, smoothing);
    const last = all.at(-1) ?? -NEVER;
    if (closed !== null && last > ended) {
      [ended, stop_reason] =
        last <= (s.stop_at_ms || NEVER) ? [last, finish] : [s.stop_at_ms, "stopped"];
    }
    const at = all.filter((t) => t <= ended);
    paints = { last_token: at.map((_, index) => index), at };
  }

  const { at, last_token } = paints;
  let longest = -NEVER;
  const waits = at.map((t, i) => {
    longest = Math.max(longest, t - (i ? last_token[i - 1] + 1 : 0) * reading_ms);
    return longest;
  });
  const shown = (last_token.at(-1) ?? -1) + 1;
  const bytes = bytesOf(arrived);
  return {
    last_token: left.map(({ last }) => last),
    ready: left.map(({ ready }) => ready),
    departed: left.map(({ departed }) => departed),
    landed: left.map(({ landed }) => landed),
    delivered: delivered.length,
    smoothed: smoothing ? paints : null,
    ...{
      summaries,
      first_byte,
      closed,
      ended,
      stop_reason,
      bytes,
      tokens_written,
      reading_ms,
      waits,
    },
    figures: {
      ttft_ms: at[0] ?? null,
      total_ms: ended,
      packets: delivered.length,
      longest_gap_ms: at.reduce((most, t, i) => Math.max(most, i && t - at[i - 1]), 0),
      tokens_displayed: shown,
      tokens_lost: tokens_written - shown,
      stop_reason,
      first_byte_ms: first_byte,
      first_reasoning_ms: summaries[0] ?? null,
      bytes,
      reader_done_ms: shown ? longest + shown * reading_ms : null,
      reader_idle_ms: shown ? longest : null,
    },
  };
}
