// Fills the arrival curves, which `arrivals.py` builds.

import { countUpTo } from "#sim/search.js";
import { spread } from "#widgets/plots/notes.js";
import { curve, roundUp } from "#widgets/plots/tables.js";
import { displayTimes } from "#widgets/state/run.js";

const FEWEST_TOKENS_SHOWN = 4;
const LINE_PX = 16;

/** A curve's name, on the side of it and in the wording that the fewest curves cut through.
 * @param {Span} own When the curve passes the name's line. @param {Span[]} all
 * @param {Pick<Note, "texts" | "colour">} name @param {TimeView} view
 * @param {(text: string) => number} widthOf */
function besideCurve(own, all, { texts, colour }, { from, to, msPerPixel }, widthOf) {
  const options = texts.flatMap((text) =>
    [false, true].map((ends) => {
      const [t, length] = [ends ? own[0] : own[1], (widthOf(text) + 6) * msPerPixel];
      const [left, right] = ends ? [t - length, t] : [t, t + length];
      const cuts = all.filter(([first, last]) => first < right && last > left).length;
      const faults = cuts + (left < from || right > to ? all.length : 0);
      return { t: Math.max(from, Math.min(to, t)), texts: [text], colour, ends, faults };
    }),
  );
  return options.reduce((best, option) => (option.faults < best.faults ? option : best));
}

/** @param {Plot} plot @param {SceneData} data @param {Frame} frame @param {TimeView} view
 * @param {number} end */
export function fillArrivals(plot, data, { run, lanes, comparison, outcomeHidden }, view, end) {
  const { stall, tokens, streaming, buffered } = run.timeline;
  const curves = {
    written: run.phases.length ? tokens.written_ms : null,
    streaming: lanes.includes("streaming") ? tokens.streaming_ms : null,
    buffered: lanes.includes("buffered") ? tokens.buffered_ms : null,
    pinned: comparison && displayTimes(comparison, lanes[0]),
  };
  const drawn = Object.values(curves).filter((instants) => instants !== null);
  // The height follows the zoom, so that each step can be seen. A curve that is flat is left out.
  const rises = drawn
    .map((instants) => [countUpTo(instants, view.from), countUpTo(instants, view.to)])
    .filter(([first, last]) => last > first);
  const low = rises.length ? Math.min(...rises.map(([first]) => first)) : 0;
  const rise = Math.max(FEWEST_TOKENS_SHOWN, ...rises.map(([, last]) => last - low));
  const tall = Math.ceil(roundUp(rise));
  plot.setRange("y", low - tall * 0.03, low + tall * 1.03);
  plot.model.left[0].major_label_text_alpha = Number(!outcomeHidden);

  /** @param {string} text */
  const widthOf = (text) => plot.textWidth("curve_names", text);
  const halfLine = (tall * LINE_PX * plot.scale) / 2 / plot.frame.bbox.height;
  const names = data.curve_names.flatMap(({ name, height, texts, colour }) => {
    const [instants, level] = [curves[name], low + height * rise];
    if (!instants || outcomeHidden) return [];
    const [bottom, top] = [level - halfLine, level + halfLine].map((tokens) =>
      Math.max(0, Math.floor(tokens)),
    );
    /** A curve that never reaches the line is named at the end.
     * @param {number[]} each @returns {Span} */
    const passes = (each) => [each[bottom] || end, each[top] || each[bottom] || end];
    const all = drawn.map(passes);
    const notes = [besideCurve(passes(instants), all, { texts, colour }, view, widthOf)];
    if (curves.pinned && name === (curves.written ? "written" : "streaming")) {
      const texts = [run.recording ? "fitted" : "pinned"];
      notes.push(
        besideCurve(passes(curves.pinned), all, { texts, colour: "muted" }, view, widthOf),
      );
    }
    return spread(notes, level, view, widthOf);
  });

  /** @param {number[] | null} instants */
  const steps = (instants, until = 0) => curve(instants ?? [], instants ? until : 0, view);
  plot.fill({
    written_curve: steps(curves.written, tokens.written_ms.at(-1)),
    streaming_curve: steps(curves.streaming, streaming.ended_ms),
    buffered_curve: steps(curves.buffered, buffered.ended_ms),
    pinned_curve: steps(curves.pinned, comparison?.timeline[lanes[0]].ended_ms),
    stall_band: stall ? [{ start: stall[0] / 1000, end: Math.min(stall[1], end) / 1000 }] : [],
    curve_names: names,
  });
}
