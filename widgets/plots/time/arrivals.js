// Fills the arrival curves, which `arrivals.py` builds.

import { clamp, countUpTo, roundUp } from "#sim/numbers.js";
import { spread } from "#widgets/plots/time/notes.js";
import { curve } from "#widgets/plots/time/tables.js";
import { wordings } from "#widgets/text/words.js";

/** @typedef {{instants: number[], until: number, height: number} & Pick<Note, "texts" | "colour">} NamedCurve */

const FEWEST_TOKENS_SHOWN = 4;
const LINE_PX = 13.5;
const NARROWEST_MARK_PX = 6;
// A narrower plot has space for the shortest names alone.
const ROOMY_PX = 480;

/** @param {number[]} instants @param {TimeView} view */
const counts = (instants, { from, to }) => [countUpTo(instants, from), countUpTo(instants, to)];

/** A curve's name, on the side of it and in the wording that the fewest curves cut through.
 * @param {number[]} own When the curve passes the name's line. @param {number[][]} all
 * @param {Pick<Note, "texts" | "colour">} name @param {TimeView} view
 * @param {(text: string) => number} widthOf */
function besideCurve(own, all, { texts, colour }, { from, to, msPerPixel }, widthOf) {
  const options = texts.flatMap((text) =>
    [false, true].map((ends) => {
      const t = ends ? own[0] : own[1];
      const length = (widthOf(text) + 6) * msPerPixel;
      const [left, right] = ends ? [t - length, t] : [t, t + length];
      const cuts = all.filter(([first, last]) => first < right && last > left).length;
      const faults = cuts + (left < from || right > to ? all.length : 0);
      return {
        t: clamp(t, from, to),
        texts: [text, ...texts.slice(-1)],
        colour,
        ends,
        faults,
      };
    }),
  );
  return options.reduce((best, option) => (option.faults < best.faults ? option : best));
}

/** Each curve that is in view is named on one of the lines that it reaches: the clearest, and of those
 * the nearest to its own height.
 * @param {Plot} plot @param {NamedCurve[]} curves @param {TimeView} view @param {number} low
 * @param {number} tall The tokens at the bottom, and from there to the top.
 * @param {Note[]} findings They take the top line. */
function curveNames(plot, curves, view, low, tall, findings) {
  const lines = Math.max(1, Math.floor(plot.frame.bbox.height / (LINE_PX * plot.scale)));
  /** @param {string} text */
  const widthOf = (text) => plot.textWidth("curve_names", text);
  /** @type {Note[][]} */
  const onLine = Array.from({ length: lines }, () => []);
  onLine[lines - 1].push(...findings);
  for (const each of curves) {
    const [first, last] = counts(each.instants, view).map((n) => ((n - low) / tall) * lines);
    if (last < 0 || first > lines) continue;
    /** @param {number} line */
    const on = (line) => {
      const edges = [line, line + 1].map((edge) => Math.floor(low + (edge / lines) * tall));
      /** @param {NamedCurve} curve */
      const passes = ({ instants, until }) => edges.map((token) => instants[token] || until);
      const name = besideCurve(passes(each), curves.map(passes), each, view, widthOf);
      const far = Math.abs(line + 0.5 - each.height * lines) / lines;
      return { line, name, cost: name.faults + onLine[line].length + far };
    };
    const [lowest, highest] = (
      first === last
        ? [Math.round(last), Math.round(last)]
        : [Math.floor(first), Math.ceil(last) - 1]
    ).map((line) => clamp(line, 0, lines - 1));
    const choices = Array.from({ length: highest - lowest + 1 }, (_, index) => on(lowest + index));
    const best = choices.reduce((a, b) => (b.cost < a.cost ? b : a));
    onLine[best.line].push(best.name);
  }
  const pitch = tall / lines;
  return onLine.flatMap((notes, line) => spread(notes, low + (line + 0.5) * pitch, view, widthOf));
}

/** A note for each finding that has its time. One of an instant is given some width.
 * @param {Run} run @param {LaneName[]} lanes @param {TimeView} view @returns {Required<Omit<Note, "ends">>[]} */
const findingNotes = ({ findings }, lanes, { msPerPixel }) =>
  findings.flatMap(({ span, lane, name }) => {
    if (!span || !lanes.includes(lane)) return [];
    const [start, until] = span;
    const t = Math.min(start, until - NARROWEST_MARK_PX * msPerPixel);
    return [{ t, until, colour: "stall", texts: [name] }];
  });

/** @param {Plot} plot @param {SceneData} data @param {Frame} frame @param {TimeView} view
 * @param {import("#widgets/plots/time/settling.js").Settling} settling */
export function fillArrivals(
  plot,
  data,
  { run, lanes, comparison, outcomeHidden },
  view,
  settling,
) {
  const { stall, tokens, streaming, buffered } = run.timeline;
  const pinned = comparison?.timeline;
  const [lane] = lanes;
  /** Each curve that is drawn, and when it ends.
   * @type {Record<string, false | undefined | [number[], number]>} */
  const curves = {
    written: run.phases.length > 0 && [tokens.written_ms, tokens.written_ms.at(-1) ?? 0],
    streaming: lanes.includes("streaming") && [tokens.streaming_ms, streaming.ended_ms],
    buffered: lanes.includes("buffered") && [tokens.buffered_ms, buffered.ended_ms],
    pinned: pinned && [pinned.tokens[`${lane}_ms`], pinned[lane].ended_ms],
  };
  const names = {
    written: wordings("plot.curve.written"),
    streaming: run.lanes.streaming.curveNames,
    buffered: run.lanes.buffered.curveNames,
    pinned: wordings(run.words.comparisonCurve),
  };
  const drawn = data.curve_names.flatMap((each) => {
    const [instants, until = 0] = curves[each.name] || [];
    const texts = names[each.name];
    return instants
      ? [{ ...each, texts: plot.width < ROOMY_PX ? texts.slice(-1) : texts, instants, until }]
      : [];
  });
  // The height follows the zoom, so that each step can be seen. It holds the model's curve and the
  // first lane's, and any other that rises in view.
  const held = drawn.flatMap(({ name, instants }) => {
    const [first, last] = counts(instants, view);
    return last > first || name === "written" || name === lane ? [first, last] : [];
  });
  const least = Math.min(...held);
  const most = Math.max(...held);
  const low = settling.towards("low", least);
  const tall = settling.towards(
    "tall",
    Math.ceil(roundUp(Math.max(FEWEST_TOKENS_SHOWN, most - least))),
  );
  plot.setRange("y", low - tall * 0.03, low + tall * 1.03);
  plot.model.left[0].major_label_text_alpha = Number(!outcomeHidden);
  for (const [name, given] of Object.entries(curves)) {
    const [instants, until] = given || [[], 0];
    plot.fill({ [`${name}_curve`]: curve(instants, until, view) });
  }
  const findings = findingNotes(run, lanes, view);
  const bands = stall ? [stall] : findings.map(({ t, until }) => [t, until]);
  plot.fill({
    stall_band: bands.map(([start, end]) => ({ start: start / 1000, end: end / 1000 })),
    curve_names: outcomeHidden ? [] : curveNames(plot, drawn, view, low, tall, findings),
  });
}
