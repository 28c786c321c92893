// How a lane ends, when it is painted, and its metrics: `sim/screen.py` and `sim/metrics.py`.

import { countUpTo } from "#sim/numbers.js";

/** @typedef {import("#sim/closed_form/stages.js").Packet} Packet */

const NEVER = Number.POSITIVE_INFINITY;

/** How many packets land, and the instant and reason of the end.
 * @param {Settings} s @param {Packet[]} packets @param {string} finish
 * @returns {[number, number, string]} */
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

/** When each token is painted, if no sooner than `gap` after the one before.
 * @param {Packet[]} delivered @param {number} gap */
function paintings(delivered, gap) {
  /** @type {number[]} */
  const at = [];
  for (const { last, landed } of delivered) {
    while (at.length <= last) at.push(Math.max(landed, (at.at(-1) ?? -NEVER) + gap));
  }
  return at;
}

/** @param {Settings} s @param {Packet[]} packets
 * @param {{finish: string, headers: number, smoothing: number, reading_ms: number, bytesOf: (landed: Packet[]) => number}} given
 * @returns {[Lane, number[]]} The lane, and when it displayed each token. */
export function laneOf(s, packets, { finish, headers, smoothing, reading_ms, bytesOf }) {
  let [count, ended, stop_reason] = ending(s, packets, finish);
  const closed_ms = count === packets.length ? ended : null;
  const arrived = packets.slice(0, count);
  const delivered = arrived.filter(({ kind }) => kind === "event");
  const left = packets.filter(({ kind, departed }) => kind === "event" && departed <= ended);
  const earliest = Math.min(headers, arrived[0]?.landed ?? NEVER);
  const first_byte_ms = earliest <= ended ? earliest : null;
  const painted = paintings(delivered, smoothing && 1000 / smoothing);
  const last = painted.at(-1) ?? -NEVER;
  if (closed_ms !== null && last > ended) {
    [ended, stop_reason] =
      last <= (s.stop_at_ms || NEVER) ? [last, finish] : [s.stop_at_ms, "stopped"];
  }
  const lane = {
    packets: {
      last_token: left.map(({ last }) => last),
      ready_ms: left.map(({ ready }) => ready),
      departed_ms: left.map(({ departed }) => departed),
      due_ms: left.map(({ landed }) => landed),
      landed_ms: left.map((_, index) => delivered[index]?.landed ?? Number.NaN),
    },
    summaries_ms: arrived.filter(({ kind }) => kind === "summary").map(({ landed }) => landed),
    first_byte_ms,
    closed_ms,
    ended_ms: ended,
    stop_reason,
    reading_ms,
    bytes: bytesOf(arrived),
  };
  return [lane, smoothing ? painted.filter((t) => t <= ended) : painted];
}

/** @param {Lane} lane @param {number[]} displayed @param {number} written @returns {LaneMetrics} */
export function metricsOf(lane, displayed, written) {
  const count = displayed.length;
  const idle = displayed.reduce((most, t, i) => Math.max(most, t - i * lane.reading_ms), -NEVER);
  return {
    ttft_ms: displayed[0] ?? null,
    total_ms: lane.ended_ms,
    packets: countUpTo(lane.packets.landed_ms, NEVER),
    longest_gap_ms: displayed.reduce((most, t, i) => Math.max(most, i && t - displayed[i - 1]), 0),
    tokens_displayed: count,
    tokens_lost: written - count,
    stop_reason: lane.stop_reason,
    first_byte_ms: lane.first_byte_ms,
    first_reasoning_ms: lane.summaries_ms[0] ?? null,
    bytes: lane.bytes,
    reader_done_ms: count ? idle + count * lane.reading_ms : null,
    reader_idle_ms: count ? idle : null,
  };
}
