// What stands at one instant of a run. Pure, so playing, seeking and stepping agree.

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

/** The tokens in the first packets of a lane, or in its first paints. @param {Lane | Paints} list @param {number} count */
export const tokensIn = (list, count) => (count ? list.last_token[count - 1] + 1 : 0);

/** The packet or paint that carries a token; past the last if none does. @param {Lane | Paints} list @param {number} index */
export const carrierOf = (list, index) => countUpTo(list.last_token, index - 1);

/** @param {Run} run @param {Moment} moment @param {LaneName} name */
export const displayed = (run, moment, name) => tokensIn(run.paints[name], moment[name].painted);

/** When nothing more will happen in these lanes. @param {Run} run @param {LaneName[]} lanes */
export const endOf = ({ timeline, reader }, lanes) =>
  Math.max(
    timeline.model_ended,
    ...lanes.map((name) => timeline[name].ended),
    ...lanes.map((name) => (reader && timeline[name].figures.reader_done_ms) || 0),
  );

/** @param {Span | null} span @param {number} t */
const within = (span, t) => span !== null && t >= span[0] && t < span[1];

/** @param {Run} run @param {number} t @param {number} written @returns {Moment["phase"]} */
export function phaseAt({ timeline, recording }, t, written) {
  if (recording) return "unseen";
  if (t >= timeline.model_ended && written === timeline.written.length) return "done";
  if (written) return within(timeline.pause, t) ? "paused" : "writing";
  if (timeline.usage.reasoning_tokens && t >= timeline.prefill_ended) return "reasoning";
  return t >= timeline.prefill_began ? "prefill" : t >= timeline.arrived ? "queue" : "sending";
}

/** @param {Run} run @param {LaneName} name @param {number} t @returns {LaneMoment} */
function laneAt(run, name, t) {
  const lane = run.timeline[name];
  const { at } = run.paints[name];
  const painted = countUpTo(at, t);
  // The last paint appears at once, so that all text stands at the total time.
  const revealMs = painted && painted < at.length && at[painted] - at[painted - 1];
  return {
    departed: countUpTo(lane.departed, t),
    landed: Math.min(lane.delivered, countUpTo(lane.landed, t)),
    summaries: countUpTo(lane.summaries, t),
    painted,
    revealed: revealMs
      ? Math.min(1, (t - at[painted - 1]) / Math.min(LONGEST_REVEAL_MS, revealMs))
      : 1,
    over: t >= lane.ended,
  };
}

/** @param {Run} run @param {number} t @returns {Moment} */
export function momentAt(run, t) {
  const written = countUpTo(run.chips, t);
  return {
    t,
    phase: phaseAt(run, t, written),
    written,
    stalled: within(run.timeline.stall, t),
    streaming: laneAt(run, "streaming", t),
    buffered: laneAt(run, "buffered", t),
  };
}

/** How long the oldest packet that is full has waited to leave; null if none waits. @param {Run} run @param {Moment} moment @param {LaneName} name */
export function heldFor({ timeline }, moment, name) {
  const { departed, over } = moment[name];
  const lane = timeline[name];
  const full = lane.last_token[departed] < moment.written;
  return full && !over && lane.departed[departed] > lane.ready[departed]
    ? moment.t - lane.ready[departed]
    : null;
}

/** The tokens that a lane's reader has read, and how long they have had nothing to read. @param {Run} run @param {Moment} moment @param {LaneName} name */
export function readerAt(run, moment, name) {
  const { waits, reading_ms, figures, ended } = run.timeline[name];
  const [{ t }, paints, { painted }] = [moment, run.paints[name], moment[name]];
  const shown = tokensIn(paints, painted);
  const read = painted ? Math.min(shown, (t - waits[painted - 1]) / reading_ms) : 0;
  const done = t >= (figures.reader_done_ms ?? ended);
  return {
    read: done ? shown : read,
    done,
    idle: done ? (figures.reader_idle_ms ?? ended) : t - read * reading_ms,
  };
}
