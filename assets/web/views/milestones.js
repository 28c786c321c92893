import { find, setText } from "tl/scene/dom.js";
import { duration } from "tl/scene/format.js";

/** @param {Frame} frame */
function milestone({ run, moment, lanes, finished }) {
  const { timeline } = run;
  const { ttft_ms, total_ms } = timeline[lanes[0]].figures;
  if (finished) return `Finished after ${duration(total_ms)}.`;
  if (moment.stalled) return "The network has stalled.";
  if (timeline.stall && moment.t >= timeline.stall[1]) return "The stall is over.";
  if (moment[lanes[0]].landed)
    return `First text in the ${lanes[0]} pane after ${duration(ttft_ms)}.`;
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
