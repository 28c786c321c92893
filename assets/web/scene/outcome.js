import { duration } from "tl/scene/format.js";

/** @typedef {(string | {text: string, role: string})[]} Sentence */

/**
 * The outcome of a run, in words and coloured figures.
 * @param {Run} run
 * @param {LaneName[]} lanes
 * @returns {Sentence}
 */
export function outcome({ timeline }, lanes) {
  /** @param {number} ms @param {string} role */
  const time = (ms, role) => ({ text: duration(ms), role });
  const { ttft_ms: first, total_ms: total } = timeline[lanes[0]].figures;
  const end = time(total, "ink");
  if (lanes[0] === "buffered") {
    return ["Buffering shows nothing for ", time(total, "buffered"), ", then everything at once."];
  }
  if (first === total) {
    const subject = lanes.length > 1 ? "both lanes show" : "it shows";
    return [`Streaming gains nothing here: ${subject} the whole reply at `, end, "."];
  }
  const opening = ["Streaming shows the first word at ", time(first, "streaming")];
  if (lanes.length === 1) return [...opening, " and the last at ", end, "."];
  const lead = timeline.buffered.figures.ttft_ms - first;
  const sooner = { text: `${duration(lead)} sooner`, role: "streaming" };
  return [...opening, ", ", sooner, "; both finish at ", end, "."];
}
