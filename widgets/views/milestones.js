import { find, setText } from "#widgets/dom.js";
import { duration } from "#widgets/state/format.js";
import { isTimed } from "#widgets/state/run.js";

/** @param {Frame} frame */
function milestone({ run, moment, lanes: [name] }) {
  const { timeline, recording } = run;
  const { ttft_ms, total_ms, stop_reason } = timeline.metrics[name];
  /** @param {number} ms */
  const after = (ms) => (isTimed(run) ? ` after ${duration(ms)}.` : ".");
  if (moment[name].over) {
    const plain = recording || stop_reason === "end_turn";
    return (plain ? "Finished" : `The ${name} lane ${run.endings[name]}`) + after(total_ms);
  }
  if (moment.stalled) return "The network has stalled.";
  if (moment.phase?.name === "pause") return "The model has paused.";
  const paused = run.phases.find((phase) => phase.name === "pause");
  if ([timeline.stall?.[1], paused?.end_ms].some((end) => moment.t >= (end ?? Infinity)))
    return "It goes on.";
  if (moment[name].displayed) return `First text in the ${name} pane${after(ttft_ms ?? 0)}`;
  if (moment.phase?.name === "reasoning") return "The model is reasoning.";
  return moment.written ? "The model is writing." : "Request sent.";
}

/** What a screen reader hears of a playing run: a few milestones, not every token.
 * @param {HTMLElement} root @returns {View} */
export function milestonesView(root) {
  const line = find(root, "milestone");
  let wasPlaying = false;
  return (frame) => {
    if (frame.playing || wasPlaying) setText(line, milestone(frame));
    wasPlaying = frame.playing;
  };
}
