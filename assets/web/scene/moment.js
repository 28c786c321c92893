// What stands at one instant of a timeline. Pure, so playing, seeking and stepping agree.

const LONGEST_REVEAL_MS = 50;

/** @type {LaneName[]} */
export const LANES = ["streaming", "buffered"];

/**
 * How many of the sorted values are at most `limit`.
 * @param {ArrayLike<number>} sorted
 * @param {number} limit
 */
export function countUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The tokens in a lane's first packets. @param {Lane} lane @param {number} packets */
export const tokensIn = (lane, packets) => (packets ? lane.last_token[packets - 1] + 1 : 0);

/** The packet that carries a token. @param {Lane} lane @param {number} index */
export const packetOf = (lane, index) => countUpTo(lane.last_token, index - 1);

/** @param {Timeline} timeline */
export const endOf = (timeline) =>
  Math.max(...LANES.map((name) => timeline[name].figures.total_ms));

/**
 * @param {Timeline} timeline
 * @param {number} written
 * @param {boolean} arrived
 * @param {boolean} reading
 * @returns {Moment["phase"]}
 */
export function phaseOf(timeline, written, arrived, reading) {
  if (written) return written < timeline.written.length ? "writing" : "done";
  return reading ? "prefill" : arrived ? "queue" : "sending";
}

/** @param {Lane} lane @param {number} t @returns {LaneMoment} */
function laneAt(lane, t) {
  const landed = countUpTo(lane.landed, t);
  let revealed = 1;
  // The last packet appears at once, so that all text stands at the total time.
  if (landed > 0 && landed < lane.landed.length) {
    const since = lane.landed[landed - 1];
    revealed = Math.min(1, (t - since) / Math.min(LONGEST_REVEAL_MS, lane.landed[landed] - since));
  }
  return { departed: countUpTo(lane.departed, t), landed, revealed };
}

/** @param {Timeline} timeline @param {number} t @returns {Moment} */
export function momentAt(timeline, t) {
  const { stall } = timeline;
  const written = countUpTo(timeline.written, t);
  return {
    t,
    phase: phaseOf(timeline, written, t >= timeline.arrived, t >= timeline.prefill_began),
    written,
    stalled: stall !== null && t >= stall[0] && t < stall[1],
    streaming: laneAt(timeline.streaming, t),
    buffered: laneAt(timeline.buffered, t),
  };
}

/** The packets that are full and have not left. @param {Lane} lane @param {number} written */
export const readyPackets = (lane, written) => countUpTo(lane.last_token, written - 1);
