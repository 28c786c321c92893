// What stands at one instant of a run. Pure, so playing, seeking and stepping agree.

import { countUpTo } from "#sim/numbers.js";
import { displayTimes } from "#widgets/playback/run.js";

const LONGEST_REVEAL_MS = 50;

/** @param {Run} run @param {LaneName} name @param {number} t @returns {LaneMoment} */
function laneAt(run, name, t) {
  const { packets, summaries_ms, ended_ms } = run.timeline[name];
  const at = displayTimes(run, name);
  const displayed = countUpTo(at, t);
  // The last text appears at once, so that all of it stands at the total time.
  const revealMs = Math.min(LONGEST_REVEAL_MS, at[displayed] - at[displayed - 1]);
  return {
    departed: countUpTo(packets.departed_ms, t),
    landed: countUpTo(packets.landed_ms, t),
    summaries: countUpTo(summaries_ms, t),
    displayed,
    revealed: revealMs ? Math.min(1, (t - at[displayed - 1]) / revealMs) : 1,
    over: t >= ended_ms,
  };
}

/** @param {Run} run @param {number} t @returns {Moment} */
export function momentAt(run, t) {
  const { stall } = run.timeline;
  return {
    t,
    phase: run.phases.find(({ end_ms }) => t < end_ms),
    written: countUpTo(run.chips, t),
    stalled: stall !== null && t >= stall[0] && t < stall[1],
    streaming: laneAt(run, "streaming", t),
    buffered: laneAt(run, "buffered", t),
  };
}

/** How long the oldest packet that is full has waited to leave; null if none waits.
 * @param {Run} run @param {Moment} moment @param {LaneName} name */
export function heldFor({ timeline }, moment, name) {
  const { departed: next, over } = moment[name];
  const { last_token, departed_ms, ready_ms } = timeline[name].packets;
  const held = last_token[next] < moment.written && departed_ms[next] > ready_ms[next];
  return held && !over ? moment.t - ready_ms[next] : null;
}

/** The tokens that a lane's reader has read, and how long they have had nothing to read.
 * @param {Run} run @param {Moment} moment @param {LaneName} name */
export function readerAt({ timeline, waits }, moment, name) {
  const { t } = moment;
  const lane = moment[name];
  const { reading_ms, ended_ms } = timeline[name];
  const { reader_done_ms, reader_idle_ms } = timeline.metrics[name];
  if (t >= (reader_done_ms ?? ended_ms))
    return { read: lane.displayed, done: true, idle: reader_idle_ms ?? ended_ms };
  const waited = waits?.[name][lane.displayed - 1] ?? t;
  const read = Math.min(lane.displayed, (t - waited) / reading_ms);
  return { read, done: false, idle: t - read * reading_ms };
}
