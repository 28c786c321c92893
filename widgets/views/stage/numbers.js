// The six live numbers. Each stands where it happens, and in the HUD if that is shown.

import { clamp } from "#sim/numbers.js";
import { changeDetector, find, findAll, parts, setSentence, setText } from "#widgets/dom.js";
import { heldFor } from "#widgets/playback/moment.js";
import { isTimed, LANES } from "#widgets/playback/run.js";
import { difference, duration } from "#widgets/text/format.js";
import { number, say, sentence } from "#widgets/text/words.js";

// A running stopwatch moves in steps that the eye can read.
const TICK_MS = 100;

/** A lane's two stopwatches, which are pale while they run.
 * @param {HTMLElement} first @param {HTMLElement} total @param {Frame} frame
 * @param {LaneName} name */
export function showStopwatches(first, total, { run, moment, playing }, name) {
  const { ttft_ms, total_ms } = run.timeline.metrics[name];
  const { displayed, over } = moment[name];
  const tick = playing && total_ms > 10 * TICK_MS ? moment.t % TICK_MS : 0;
  const now = over ? total_ms : Math.max(moment.t - tick, displayed ? Number(ttft_ms) : 0);
  /** @param {number} ms */
  const time = (ms) => (isTimed(run) ? run.time(ms) : "–");
  setText(first, over && !displayed ? say("chat.never") : time(displayed ? Number(ttft_ms) : now));
  setText(total, time(now));
  first.classList.toggle("running", !displayed && !over);
  total.classList.toggle("running", !over);
}

/** The pace of the first tokens. A pause stops the model, and does not slow it.
 * @param {Run} run @param {number} tokens */
function rateOf({ chips, phases }, tokens) {
  const first = chips[0];
  const last = chips[tokens - 1];
  const pause = phases.find(({ name }) => name === "pause");
  const paused = pause ? clamp(pause.end_ms, first, last) - clamp(pause.start_ms, first, last) : 0;
  const ms = last - first - paused;
  return ms > 0 ? Number((((tokens - 1) / ms) * 1000).toPrecision(4)) : null;
}

/** @param {Frame} frame */
const paceAt = ({ run, moment }) => (run.times === "made_up" ? null : rateOf(run, moment.written));

/** The tokens of reasoning, once they have all been written.
 * @param {Frame} frame */
function hiddenAt({ run: { phases, timeline }, moment }) {
  const reasoning = phases.findLast(({ name }) => name === "reasoning");
  return reasoning && moment.t >= reasoning.end_ms ? (timeline.usage?.reasoning_tokens ?? 0) : 0;
}

/** The network's own delay, and the wait of the oldest packet that a stall holds.
 * @param {Frame} frame */
function delayAt({ run, moment, lanes }) {
  if (!run.network) return "";
  const held = moment.stalled ? heldFor(run, moment, lanes[0]) : null;
  return duration(run.network.delay_ms + (held ?? 0));
}

/** The six numbers at the end of a run.
 * @param {Run} run @param {LaneName} name */
function finals(run, name) {
  const { timeline, settings } = run;
  const written = timeline.tokens.written_ms;
  const { ttft_ms, total_ms, tokens_displayed } = timeline.metrics[name];
  const rate = rateOf(run, written.length);
  return [ttft_ms, rate, settings.latency_ms, written.length, tokens_displayed, total_ms];
}

/** @param {HTMLElement} root @returns {View} */
function hudView(root) {
  const {
    ttft,
    rate,
    delay,
    generated,
    shown,
    total,
    "rate-name": rateName,
    "shown-name": shownName,
  } = parts(root, "hud");
  const differences = findAll(root, ".hud .difference");
  const formats = [duration, number, duration, number, number, duration];
  const pinChanged = changeDetector();

  return (frame) => {
    const { run, moment, lanes, comparison } = frame;
    const [name] = lanes;
    const pace = paceAt(frame);
    showStopwatches(ttft, total, frame, name);
    setText(rate, pace === null ? "–" : number(pace));
    setText(delay, delayAt(frame) || "–");
    delay.classList.toggle("in-stall", moment.stalled);
    const counts = { count: moment.written, hidden: hiddenAt(frame) };
    const written = counts.hidden ? say("model.with_hidden", counts) : number(counts.count);
    setText(generated, run.timeline.usage ? written : "–");
    setText(shown, number(moment[name][run.lanes[name].counts]));

    if (!pinChanged(run, comparison, name)) return;
    setText(rateName, say(run.words.hudRate));
    setText(shownName, say(run.words.hudShown));
    const pinned = comparison && run.timeline.usage ? finals(comparison, name) : [];
    for (const [index, now] of finals(run, name).entries()) {
      setText(differences[index], difference(now, pinned[index] ?? null, formats[index]));
    }
    root.toggleAttribute("data-pinned", pinned.length > 0);
  };
}

/** Each count has several places. Its test id goes to the one that speaks for it now.
 * @param {HTMLElement} root @param {boolean} inHud @param {LaneName} lane */
function nameCounts(root, inHud, lane) {
  for (const each of findAll(root, "[data-testid^=tokens-]")) delete each.dataset.testid;
  find(root, inHud ? "hud-generated" : "written").dataset.testid = "tokens-generated";
  find(root, `${inHud ? "hud" : lane}-shown`).dataset.testid = "tokens-displayed";
}

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function numbersView(root, scene) {
  const written = find(root, "written");
  const rate = find(root, "rate");
  const delay = find(root, "network-delay");
  const shown = LANES.map((lane) => find(root, `${lane}-shown`));
  const hud = hudView(root);
  const placesChanged = changeDetector();
  const paceChanged = changeDetector();
  const delayChanged = changeDetector();
  const shownChanged = LANES.map(changeDetector);

  return (frame) => {
    const { run, moment, lanes } = frame;
    const inHud = scene.values.show.includes("hud");
    if (placesChanged(inHud, lanes[0])) nameCounts(root, inHud, lanes[0]);
    if (inHud) hud(frame);
    const hidden = hiddenAt(frame);
    const counted = hidden ? "model.with_hidden" : run.words.written;
    setSentence(written, sentence(counted, { count: moment.written, hidden }));
    const pace = Number(paceAt(frame)?.toPrecision(3) ?? 0);
    if (paceChanged(run.words, pace))
      setText(rate, pace ? say(run.words.rate, { rate: pace }) : "");
    if (delayChanged(run, moment.stalled && moment.t)) {
      setText(delay, run.network ? say("network.delay", { time: delayAt(frame) }) : "");
      delay.classList.toggle("stalled", moment.stalled);
    }
    for (const [index, lane] of LANES.entries()) {
      const count = moment[lane][run.lanes[lane].counts];
      if (shownChanged[index](run.words, count))
        setText(shown[index], say(run.words.shown, { count }));
    }
  };
}
