import { changeDetector, find, findAll, setText } from "#widgets/dom.js";
import { duration, number, signed } from "#widgets/state/format.js";
import { displayed, heldFor } from "#widgets/state/moment.js";

/**
 * A lane's two stopwatches, which are grey and slanted while they run.
 * @param {HTMLElement} first @param {HTMLElement} total @param {Frame} frame @param {LaneName} name
 */
export function showStopwatches(first, total, { run, moment }, name) {
  const { ttft_ms, total_ms } = run.timeline[name].figures;
  const { painted, over } = moment[name];
  const timed = (run.recording?.times ?? "observed") === "observed";
  const now = duration(Math.min(moment.t, total_ms));
  setText(first, !timed ? "–" : painted ? duration(ttft_ms ?? 0) : over ? "never" : now);
  setText(total, timed ? now : "–");
  first.classList.toggle("running", !painted && !over);
  total.classList.toggle("running", !over);
}

/** How a figure differs from the pinned run's; nothing if it does not. @param {number | null} now @param {number | null} pinned @param {(size: number) => string} format */
export const difference = (now, pinned, format) =>
  now === null || pinned === null || Math.abs(now - pinned) < 0.05
    ? ""
    : signed(now - pinned, format);

/** Over the first tokens. @param {number[]} instants @param {number} tokens */
function rateOf(instants, tokens) {
  const ms = instants[tokens - 1] - instants[0];
  return ms > 0 ? Number((((tokens - 1) / ms) * 1000).toPrecision(4)) : null;
}

/** The six figures at the end of a run. @param {Run} run @param {LaneName} name */
function finals({ timeline, settings }, name) {
  const { written } = timeline;
  const { ttft_ms, total_ms, tokens_displayed } = timeline[name].figures;
  const rate = rateOf(written, written.length);
  return [ttft_ms, rate, settings.latency_ms, written.length, tokens_displayed, total_ms];
}

/** @param {HTMLElement} root @returns {View} */
export function hudView(root) {
  const [ttft, rate, delay, generated, shown, total] = [
    "ttft",
    "tokens-per-second",
    "network-delay",
    "tokens-generated",
    "tokens-displayed",
    "total-time",
  ].map((name) => find(root, name));
  const differences = findAll(root, ".hud .difference");
  const formats = [duration, number, duration, number, number, duration];
  const [pinChanged, sourceChanged] = [changeDetector(), changeDetector()];
  const nouns = findAll(root, "[data-noun]");

  return (frame) => {
    const { run, moment, lanes, ghost } = frame;
    const { recording } = run;
    const [name] = lanes;
    const held = heldFor(run, moment, name);
    const pace = recording?.times === "simulated" ? null : rateOf(run.chips, moment.written);

    showStopwatches(ttft, total, frame, name);
    setText(rate, pace === null ? "–" : number(pace));
    setText(delay, recording ? "unseen" : duration(run.settings.latency_ms + (held ?? 0)));
    delay.classList.toggle("in-stall", held !== null && moment.stalled);
    setText(generated, recording ? "unseen" : String(moment.written));
    setText(shown, String(displayed(run, moment, name)));

    if (sourceChanged(recording))
      for (const noun of nouns) setText(noun, recording ? "Events" : "Tokens");
    if (!pinChanged(run, ghost, name)) return;
    const pinned = ghost && !recording ? finals(ghost, name) : [];
    for (const [index, now] of finals(run, name).entries()) {
      setText(differences[index], difference(now, pinned[index] ?? null, formats[index]));
    }
    root.toggleAttribute("data-pinned", pinned.length > 0);
  };
}
