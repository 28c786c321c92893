import { find, setText } from "#widgets/dom.js";
import { duration } from "#widgets/state/format.js";
import { ENDINGS } from "#widgets/state/outcome.js";

/** @param {Frame} frame */
function milestone({ run, moment, lanes: [name] }) {
  const { timeline, recording } = run;
  const { ttft_ms, total_ms, stop_reason } = timeline[name].figures;
  /** @param {number} ms */
  const after = (ms) =>
    recording && recording.times !== "observed" ? "." : ` after ${duration(ms)}.`;
  if (moment[name].over) {
    const plain = recording || stop_reason === "end_turn";
    return (plain ? "Finished" : `The ${name} lane ${ENDINGS[stop_reason]}`) + after(total_ms);
  }
  if (moment.stalled) return "The network has stalled.";
  if (moment.phase === "paused") return "The model has paused.";
  if ([timeline.stall, timeline.pause].some((span) => span && moment.t >= span[1]))
    return "It goes on.";
  if (moment[name].painted) return `First text in the ${name} pane${after(ttft_ms ?? 0)}`;
  if (moment.phase === "reasoning") return "The model is reasoning.";
  return moment.written ? "The model is writing." : "Request sent.";
}

/** What a screen reader hears of a playing run: a few milestones, not every token. @param {HTMLElement} root @returns {View} */
export function milestonesView(root) {
  const line = find(root, "milestone");
  let wasPlaying = false;
  return (frame) => {
    if (frame.playing || wasPlaying) setText(line, milestone(frame));
    wasPlaying = frame.playing;
  };
}
