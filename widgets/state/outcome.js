import { duration } from "#widgets/state/format.js";

/** @typedef {(string | {text: string, role: string})[]} Sentence */

/** What a lane does, by its stop reason. @type {Record<string, string>} */
export const ENDINGS = {
  end_turn: "finishes",
  tool_use: "ends in a tool call",
  max_tokens: "is cut off by max_tokens",
  context_window: "is cut off by the full context window",
  prompt_too_long: "is refused",
  refusal: "is ended by a safety stop",
  stopped: "is stopped",
  connection_lost: "loses its connection",
  timeout: "times out",
};

/** @param {number} ms @param {string} role */
const time = (ms, role = "ink") => ({ text: duration(ms), role });

/** @param {Run} run @param {LaneName} name @returns {Sentence} */
function clause({ timeline, recording }, name) {
  const { ttft_ms: first, total_ms: total, stop_reason: reason } = timeline[name].figures;
  const ends = recording ? "ends" : ENDINGS[reason];
  if (first === null) return [`shows nothing, and ${ends} at `, time(total)];
  if (first === total || name === "buffered") {
    const how = reason === "end_turn" || recording ? "" : `, and ${ends}`;
    return ["shows its text all at once at ", time(first, name), how];
  }
  return ["shows the first word at ", time(first, name), ` and ${ends} at `, time(total)];
}

/**
 * The outcome of a run, in words and coloured figures.
 * @param {Run} run
 * @param {LaneName[]} lanes
 * @returns {Sentence}
 */
export function outcome(run, lanes) {
  if (run.recording && run.recording.times !== "observed") {
    return run.recording.times === "stamps"
      ? ["The gaps are the server's own stamps. The wait for the first word is unknown."]
      : ["This file has no times: its real chunks play at a simulated pace."];
  }
  const [one, other] = lanes.map((name) => run.timeline[name].figures);
  const { ttft_ms: first, total_ms: total, stop_reason: reason } = one;
  const subject = lanes[0] === "streaming" ? "Streaming " : "Buffering ";
  if (reason === "prompt_too_long") {
    return ["The prompt does not fit the context window, and is refused at ", time(total), "."];
  }
  const plain = reason === "end_turn" && !run.recording;
  if (!other) {
    return lanes[0] === "buffered" && plain
      ? ["Buffering shows nothing for ", time(total, "buffered"), ", then everything at once."]
      : [subject, ...clause(run, lanes[0]), "."];
  }
  const together = other.total_ms === total && other.stop_reason === reason;
  if (together && first === null && other.ttft_ms === null) {
    return [
      `Neither pane shows any text: the run ${ENDINGS[reason] ?? "ends"} at `,
      time(total),
      ".",
    ];
  }
  if (!together || first === null || other.ttft_ms === null || run.recording) {
    return [subject, ...clause(run, "streaming"), "; buffering ", ...clause(run, "buffered"), "."];
  }
  const how = plain ? "" : `, where the reply ${ENDINGS[reason]}`;
  if (first === total) {
    return [
      "Streaming gains nothing here: both lanes show all their text at ",
      time(total),
      `${how}.`,
    ];
  }
  return [
    ...["Streaming shows the first word at ", time(first, "streaming"), ", "],
    { text: `${duration(other.ttft_ms - first)} sooner`, role: "streaming" },
    ...[plain ? "; both finish at " : "; both end at ", time(total), `${how}.`],
  ];
}
