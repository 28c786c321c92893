// Fills the waterfall, which `waterfall.py` builds.

import { spread } from "#widgets/plots/time/notes.js";
import { bar, groups, namedBar, packetTicks } from "#widgets/plots/time/tables.js";
import * as words from "#widgets/plots/time/waterfall_notes.js";
import { say } from "#widgets/text/words.js";

/** @typedef {import("#widgets/plots/time/tables.js").Band} Band */
/** @typedef {{name: string, colour: Role, notes: Note[]} & Pick<Rows, "phases" | "marks" | "packets">} WaterfallRow */

/** A tall tick at the instant of each note.
 * @param {Note[]} notes @param {Band} band */
const flags = (notes, { y, height }) =>
  notes
    .filter(({ until }) => until === undefined)
    .map(({ t, colour }) => bar(t, t, { y: y - height * 0.15, height: height * 1.3 }, colour));

/** A line over the bars that share a note.
 * @param {Note[]} notes @param {Band} band */
const brackets = (notes, { y, height }) =>
  notes
    .filter(({ until }) => until !== Infinity)
    .flatMap(({ t, until = t, colour }) => [
      bar(t, t, { y: y - height * 0.9, height: height * 0.8 }, colour),
      bar(t, until, { y: y - height * 0.56, height: 0 }, colour),
    ]);

/** The briefest come last, so that no neighbour covers them.
 * @param {SceneData} data @param {Run} run @param {Band} band */
const phaseBars = (data, { phases }, band, alpha = 1) =>
  phases
    .map((phase) => namedBar({ ...phase, ...data.phases[phase.name] }, band, alpha))
    .filter(({ length_ms }) => length_ms > 0)
    .sort((a, b) => b.length_ms - a.length_ms);

/** @param {Frame} frame @param {LaneName} lane @param {Band} band @param {TimeView} view
 * @returns {WaterfallRow} */
function laneRow({ run, lanes }, lane, band, view) {
  const { packets, summaries_ms, ended_ms } = run.timeline[lane];
  const { name, colour } = run.lanes[lane];
  const stalls = words.stallNotes(run, lane);
  const notes = [...(lane === lanes[0] ? stalls : []), ...words.laneNotes(run, lane, lanes)];
  const stall = { name: /** @type {const} */ ("stall"), hatch: " " };
  const phases = stalls.map(({ t, until = t }) =>
    namedBar({ ...stall, start_ms: t, end_ms: Math.min(until, ended_ms) }, band, 0.22),
  );
  const marks = [
    bar(0, run.timeline.metrics[lane].ttft_ms ?? ended_ms, { ...band, height: 0 }, colour),
    ...summaries_ms.map((t) => bar(t, t, { ...band, height: band.height / 2 }, "reasoning")),
    ...flags(notes, band),
  ];
  return { name, colour, notes, phases, marks, packets: packetTicks(packets, colour, band, view) };
}

/** @param {Run} run @param {number[]} waits @param {LaneName} lane @param {Band} band
 * @param {TimeView} view @returns {WaterfallRow} */
function readerRow(run, waits, lane, band, view) {
  const pace = run.timeline[lane].reading_ms;
  const metrics = run.timeline.metrics[lane];
  // The reader goes on without a break for as long as the wait so far stays the same.
  const marks = groups(waits, { ...view, from: 0, to: Infinity }, 1).map(([first, after]) =>
    bar(waits[first] + first * pace, waits[after - 1] + after * pace, band, "reader"),
  );
  marks.push(bar(0, metrics.reader_done_ms ?? 0, { ...band, height: 0 }, "reader"));
  return { name: say("plot.reader"), colour: "reader", notes: words.readerNotes(run, lane), marks };
}

/** Its phases above, and its packets below. With a reader on show, it has its own reader's line.
 * @param {SceneData} data @param {Run} run @param {Run} shown @param {LaneName} lane @param {Band} band
 * @param {TimeView} view @returns {WaterfallRow} */
function comparisonRow(data, run, shown, lane, band, view) {
  const name = say(shown.words.comparison);
  const read = shown.waits ? words.readerNotes(run, lane).filter(({ ends }) => ends) : [];
  const upper = { y: band.y - band.height * 0.35, height: band.height * 0.3 };
  const lower = { y: band.y + band.height * 0.22, height: band.height * 0.56 };
  const packets = packetTicks(run.timeline[lane].packets, lane, lower, view, 0.5);
  const notes = [...words.comparisonNotes(run, lane), ...read];
  const lines = read.map(({ t }) => bar(0, t, { ...band, height: 0 }, "reader"));
  const marks = [...lines, ...phaseBars(data, run, upper, 0.45), ...flags(notes, band)];
  return { name, colour: "muted", notes, packets, marks };
}

/** While the outcome is hidden the notes stay away, since they tell it.
 * @param {Plot} plot @param {SceneData} data @param {Frame} frame @param {TimeView} view
 * @param {number} span The whole axis, of which the view may be a part. */
export function fillWaterfall(plot, data, frame, view, span) {
  const { run, lanes, comparison } = frame;
  /** @type {WaterfallRow[]} */
  const rows = [];
  const next = () => ({ y: rows.length + data.row.marks, height: data.row.mark_height });
  /** @param {string} text */
  const widthOf = (text) => plot.textWidth("notes", text);
  const { inside, above } = words.phaseNotes(run, view, widthOf);
  const phases = phaseBars(data, run, next());
  const marks = brackets(above, next());
  if (run.phases.length)
    rows.push({ name: say("plot.model"), colour: "ink", notes: above, phases, marks });
  for (const lane of lanes) {
    rows.push(laneRow(frame, lane, next(), view));
    if (run.waits) rows.push(readerRow(run, run.waits[lane], lane, next(), view));
    if (comparison && lane === lanes[0])
      rows.push(comparisonRow(data, comparison, run, lane, next(), view));
  }
  /** Bokeh would draw the outline of a mark that is out of view at the frame's edge.
   * @param {Row<"marks">} mark */
  const inView = ({ start, end }) => +start * 1000 <= view.to && +end * 1000 >= view.from;
  const labels = [
    ...inside.flatMap((note) => spread([note], data.row.marks, view, widthOf)),
    ...rows.flatMap(({ notes }, index) =>
      spread(
        notes.map((note) => words.withinAxis(note, span)),
        index + data.row.notes,
        view,
        widthOf,
      ),
    ),
  ];
  plot.element.style.setProperty("--rows", String(rows.length));
  plot.setRange("y", rows.length + 0.06, 0);
  plot.fill({
    packets: rows.flatMap((row) => row.packets ?? []),
    phases: rows.flatMap((row) => row.phases ?? []),
    marks: rows.flatMap((row) => row.marks ?? []).filter(inView),
    notes: frame.outcomeHidden ? [] : labels,
    row_names: rows.map(({ name: text, colour }, index) => {
      const x = view.from / 1000;
      const y = index + data.row.marks;
      return { x, y, shift: -8, align: "right", text, colour };
    }),
  });
}
