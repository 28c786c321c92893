// How a run turns out, in words.

import { isTimed } from "#widgets/playback/run.js";
import { joined, sentence } from "#widgets/text/words.js";

/** @param {Run} run */
export const endTogether = ({ timeline: { streaming, buffered }, endings }) =>
  streaming.ended_ms === buffered.ended_ms && endings.streaming === endings.buffered;

/** @param {Run} run @param {LaneName[]} lanes @returns {Sentence} */
export function endingOf(run, lanes) {
  /** @param {LaneName} lane @param {"both" | "alone"} form */
  const ends = (lane, form) =>
    sentence(`ending.${run.endings[lane]}.${form}`, {
      lane: run.lanes[lane].subject,
      time: run.time(run.timeline[lane].ended_ms),
    });
  if (lanes.length > 1 && endTogether(run)) return ends(lanes[0], "both");
  return joined(...lanes.map((lane) => ends(lane, "alone")));
}

/** @param {Run} run @param {LaneName[]} lanes @returns {Sentence} */
function startOf(run, lanes) {
  const { metrics } = run.timeline;
  const [shows, other] = lanes.filter((lane) => metrics[lane].ttft_ms !== null);
  if (!shows) return sentence("outcome.no_text");
  const [first, second] = [shows, other ?? shows].map((lane) => Number(metrics[lane].ttft_ms));
  const holes = { first: run.time(first), second: run.time(second) };
  if (lanes.length === 1) return sentence(run.lanes[shows].startsKey, holes);
  if (!other) return sentence(run.lanes[shows].onlyKey, holes);
  if (run.words.bothStart) return sentence(run.words.bothStart, holes);
  if (second <= first) return sentence("outcome.no_gain");
  return sentence("outcome.sooner", { ...holes, gain: run.time(second - first) });
}

/** @param {Run} run @param {LaneName[]} lanes @returns {Sentence} */
export function outcome(run, lanes) {
  if (run.times === "stamps") return sentence("outcome.stamps");
  if (!isTimed(run)) return sentence("outcome.untimed");
  return joined(endingOf(run, lanes), startOf(run, lanes));
}
