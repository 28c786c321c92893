// The words above each row of the waterfall.

import { countUpTo } from "#sim/numbers.js";
import { duration } from "#widgets/state/format.js";
import { isTimed, tokensIn } from "#widgets/state/run.js";

/** @param {Role} colour @param {string[]} texts @returns {Note} */
const throughout = (colour, ...texts) => ({ t: 0, until: Infinity, colour, texts });

/** @param {Run} run @returns {Note[]} */
export function phaseNotes({ phases }) {
  if (!phases.length)
    return [throughout("muted", "not observed: a client sees only what lands", "not observed")];
  return phases
    .filter(({ start_ms, end_ms }) => end_ms > start_ms)
    .map(({ name, start_ms, end_ms, detail }) => ({
      ...{ t: start_ms, until: end_ms, colour: name },
      texts: [`${name} ${duration(end_ms - start_ms)}`, name, start_ms ? name : ""],
      // It describes the whole of a phase, which a pause may have cut in two.
      detail: phases.filter((each) => each.name === name).length === 1 ? detail : "",
    }));
}

/** @param {Run} run @param {LaneName} lane @returns {Note[]} */
export function stallNotes({ timeline }, lane) {
  const { packets, ended_ms } = timeline[lane];
  if (!timeline.stall || timeline.stall[0] >= ended_ms) return [];
  const [t, until] = timeline.stall;
  const first = packets.departed_ms.findIndex((departed) => departed >= until);
  const after = Math.min(timeline.metrics[lane].packets, countUpTo(packets.departed_ms, until));
  const burst = first < 0 ? 0 : tokensIn(packets, after) - tokensIn(packets, first);
  const timed = `stall ${duration(until - t)}`;
  const full = burst > 1 && lane === "streaming" ? `${timed}, then ${burst} tokens at once` : timed;
  return [{ t, until, colour: "stall", texts: [full, timed, "stall"] }];
}

/** With reasoning, a byte and a summary come before the text.
 * @param {Timeline} timeline @returns {Note[]} */
function earlyNotes({ metrics: { streaming, model } }) {
  if (model?.reasoning_tokens === 0) return [];
  const firsts = /** @type {const} */ ([
    [streaming.first_byte_ms, "byte", "network"],
    [streaming.first_reasoning_ms, "reasoning", "reasoning"],
  ]);
  return firsts.flatMap(([t, what, colour]) =>
    t === null || (streaming.ttft_ms ?? Infinity) - t < 1
      ? []
      : [{ t, colour, texts: [`first ${what} ${duration(t)}`, `first ${what}`, what] }],
  );
}

/** @param {Run} run @param {LaneName} lane @returns {Note[]} */
export function laneNotes(run, lane) {
  const { ttft_ms: ttft, total_ms: total, stop_reason: reason } = run.timeline.metrics[lane];
  if (!isTimed(run)) {
    const stamped = run.recording?.times === "stamps";
    const pace = stamped ? "the server's stamps, from the first" : "a simulated pace";
    const text = throughout(lane, `real chunks at ${pace}`, pace);
    const reasons = run.timeline[lane].summaries_ms.length > 0;
    return reasons ? [throughout("reasoning", "reasoning"), { ...text, t: ttft ?? total }] : [text];
  }
  const early = lane === "streaming" ? earlyNotes(run.timeline) : [];
  const cut = reason !== "end_turn" && !run.recording;
  const last = `${cut ? reason : "total"} ${duration(total)}`;
  /** @param {string[]} texts @returns {Note} */
  const end = (...texts) => ({ t: total, ends: true, colour: cut ? "stall" : lane, texts });
  if (ttft === null) return [...early, end(`no text: ${last}`, last)];
  if (total - ttft < 1 || lane === "buffered")
    return [...early, end(`everything at once: TTFT and ${last}`, `TTFT and ${last}`)];
  const first = `TTFT ${duration(ttft)}`;
  const texts = [`first word: ${first}`, first, first, "TTFT"];
  return [...early, { t: ttft, colour: lane, texts }, end(last)];
}

/** @param {LaneMetrics} metrics @returns {Note[]} */
export function readerNotes({ reader_done_ms: done, reader_idle_ms: idle }) {
  if (done === null || idle === null) return [throughout("reader", "nothing to read")];
  const texts = [`finishes reading at ${duration(done)}`, `read by ${duration(done)}`];
  return [
    throughout("reader", `nothing to read for ${duration(idle)}`, `idle ${duration(idle)}`),
    { t: done, ends: true, colour: "reader", texts },
  ];
}

/** @param {LaneMetrics} metrics @returns {Note[]} */
export function comparisonNotes({ ttft_ms: ttft, total_ms: total }) {
  /** @type {Note} */
  const end = { t: total, ends: true, colour: "muted", texts: [`total ${duration(total)}`] };
  if (ttft === null || ttft === total) return [end];
  return [{ t: ttft, colour: "muted", texts: [`TTFT ${duration(ttft)}`] }, end];
}
