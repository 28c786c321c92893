import { changeDetector, findAll, setText } from "#widgets/dom.js";
import { difference, duration, number } from "#widgets/state/format.js";
import { heldFor } from "#widgets/state/moment.js";
import { isTimed } from "#widgets/state/run.js";

/** A lane's two stopwatches, which are grey and slanted while they run.
 * @param {HTMLElement} first @param {HTMLElement} total @param {Frame} frame
 * @param {LaneName} name */
export function showStopwatches(first, total, { run, moment }, name) {
  const { ttft_ms, total_ms } = run.timeline.metrics[name];
  const { displayed, over } = moment[name];
  const timed = isTimed(run);
  const now = duration(Math.min(moment.t, total_ms));
  setText(first, !timed ? "–" : displayed ? duration(ttft_ms ?? 0) : over ? "never" : now);
  setText(total, timed ? now : "–");
  first.classList.toggle("running", !displayed && !over);
  total.classList.toggle("running", !over);
}

/** Over the first tokens.
 * @param {number[]} instants @param {number} tokens */
function rateOf(instants, tokens) {
  const ms = instants[tokens - 1] - instants[0];
  return ms > 0 ? Number((((tokens - 1) / ms) * 1000).toPrecision(4)) : null;
}

/** The six numbers at the end of a run.
 * @param {Run} run @param {LaneName} name */
function finals({ timeline, settings }, name) {
  const written = timeline.tokens.written_ms;
  const { ttft_ms, total_ms, tokens_displayed } = timeline.metrics[name];
  const rate = rateOf(written, written.length);
  return [ttft_ms, rate, settings.latency_ms, written.length, tokens_displayed, total_ms];
}

/** @param {HTMLElement} root @returns {View} */
export function hudView(root) {
  const [ttft, rate, delay, generated, shown, total] = findAll(root, ".hud [data-testid]");
  const differences = findAll(root, ".hud .difference");
  const formats = [duration, number, duration, number, number, duration];
  const [pinChanged, sourceChanged] = [changeDetector(), changeDetector()];
  const nouns = findAll(root, "[data-noun]");

  return (frame) => {
    const { run, moment, lanes, comparison } = frame;
    const { recording } = run;
    const [name] = lanes;
    const held = heldFor(run, moment, name);
    const pace = recording?.times === "simulated" ? null : rateOf(run.chips, moment.written);

    showStopwatches(ttft, total, frame, name);
    setText(rate, pace === null ? "–" : number(pace));
    setText(delay, recording ? "unseen" : duration(run.settings.latency_ms + (held ?? 0)));
    delay.classList.toggle("in-stall", held !== null && moment.stalled);
    setText(generated, recording ? "unseen" : String(moment.written));
    setText(shown, String(moment[name][recording ? "landed" : "displayed"]));

    if (sourceChanged(recording))
      for (const noun of nouns) setText(noun, recording ? "Events" : "Tokens");
    if (!pinChanged(run, comparison, name)) return;
    const pinned = comparison && !recording ? finals(comparison, name) : [];
    for (const [index, now] of finals(run, name).entries()) {
      setText(differences[index], difference(now, pinned[index] ?? null, formats[index]));
    }
    root.toggleAttribute("data-pinned", pinned.length > 0);
  };
}
