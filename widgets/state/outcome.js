import { duration } from "#widgets/state/format.js";
import { isTimed } from "#widgets/state/run.js";

/** @typedef {(string | {text: string, role: Role})[]} Sentence */

/** @param {number} ms @param {Role} role @returns {Sentence} */
const time = (ms, role = "ink", after = "") => [{ text: duration(ms) + after, role }];

/** A template whose holes may hold coloured parts.
 * @param {TemplateStringsArray} words @param {(string | Sentence)[]} holes @returns {Sentence} */
const says = (words, ...holes) => words.flatMap((text, index) => [text, holes[index] ?? []].flat());

/** @param {Run} run @param {LaneName} name */
function clause({ timeline, recording, endings }, name) {
  const { ttft_ms: first, total_ms: total, stop_reason: reason } = timeline.metrics[name];
  const ends = endings[name];
  if (first === null) return says`shows nothing, and ${ends} at ${time(total)}`;
  const how = reason === "end_turn" || recording ? "" : `, and ${ends}`;
  return first === total || name === "buffered"
    ? says`shows its text all at once at ${time(first, name)}${how}`
    : says`shows the first word at ${time(first, name)} and ${ends} at ${time(total)}`;
}

/** The outcome of a run, in words and coloured numbers.
 * @param {Run} run @param {LaneName[]} lanes */
export function outcome(run, lanes) {
  if (run.recording?.times === "stamps")
    return says`The gaps are the server's own stamps. The wait for the first word is unknown.`;
  if (!isTimed(run)) return says`This file has no times: its real chunks play at a simulated pace.`;
  const [one, other] = lanes.map((name) => run.timeline.metrics[name]);
  const { ttft_ms: first, total_ms: total, stop_reason: reason } = one;
  const [end, plain] = [time(total), reason === "end_turn" && !run.recording];
  if (reason === "prompt_too_long")
    return says`The prompt does not fit the context window, and is refused at ${end}.`;
  if (lanes[0] === "buffered" && plain)
    return says`Buffering shows nothing for ${time(total, "buffered")}, then everything at once.`;
  if (lanes[0] === "buffered") return says`Buffering ${clause(run, "buffered")}.`;
  if (!other) return says`Streaming ${clause(run, "streaming")}.`;
  const together = other.total_ms === total && other.stop_reason === reason;
  if (together && first === null && other.ttft_ms === null)
    return says`Neither pane shows any text: the run ${run.endings.streaming} at ${end}.`;
  if (!together || first === null || other.ttft_ms === null || run.recording)
    return says`Streaming ${clause(run, "streaming")}; buffering ${clause(run, "buffered")}.`;
  const how = plain ? "" : `, where the reply ${run.endings.streaming}`;
  if (first === total)
    return says`Streaming gains nothing here: both lanes show all their text at ${end}${how}.`;
  const sooner = time(other.ttft_ms - first, "streaming", " sooner");
  return says`Streaming shows the first word at ${time(first, "streaming")}, ${sooner}; both ${plain ? "finish" : "end"} at ${end}${how}.`;
}
