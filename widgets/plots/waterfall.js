import { changeDetector } from "#widgets/dom.js";
import { box } from "#widgets/plots/canvas.js";
import { rowsOf, WaterfallLayout } from "#widgets/plots/waterfall_layout.js";
import { duration } from "#widgets/state/format.js";
import { carrierOf, countUpTo, tokensIn } from "#widgets/state/moment.js";

const REACH = 8;
const DRAG = 4;

/**
 * The token drawn nearest to a point, if one is within reach.
 * @param {WaterfallLayout} layout @param {number} x @param {number} y
 */
function tokenAt(layout, x, y) {
  const row = layout.rows.find(({ top, height }) => y >= top - 3 && y <= top + height + 3);
  if (!row) return null;
  const { timeline, paints, recording } = layout.run;
  if (row.kind !== "model" && (row.kind !== "lane" || (recording && row.lane === "buffered")))
    return null;
  const instants = row.kind === "model" ? timeline.written : paints[row.lane].at;
  const after = countUpTo(instants, layout.time(x));
  /** @param {number} index */
  const distance = (index) => Math.abs(layout.x(instants[index] ?? Number.POSITIVE_INFINITY) - x);
  const nearest = distance(after - 1) < distance(after) ? after - 1 : after;
  const inBar = row.kind === "model" && after > 0 && after < instants.length;
  if (distance(nearest) > REACH && !inBar) return null;
  return row.kind === "model" ? nearest : tokensIn(paints[row.lane], nearest);
}

/** Where a row draws a token, if it does. @param {Run} run @param {import("#widgets/plots/waterfall_layout.js").Row} row @param {number} index */
function instantOf({ timeline, paints, recording }, { kind, lane }, index) {
  if (kind === "model") return timeline.written[index];
  const drawn = kind === "lane" && !(recording && lane === "buffered");
  return drawn ? paints[lane].at[carrierOf(paints[lane], index)] : undefined;
}

/**
 * @param {import("#widgets/plots/canvas.js").Plot} plot
 * @param {import("#widgets/state/scene.js").Scene} scene
 * @param {import("#widgets/plots/pointing.js").Pointing} pointing
 * @returns {View}
 */
export function waterfallView(plot, scene, pointing) {
  const { element } = plot;
  const { player } = scene;
  const [layoutChanged, cursorChanged, valueChanged] = [0, 0, 0].map(changeDetector);
  /** @type {WaterfallLayout | undefined} */
  let layout;
  /** @type {{x: number, moved: boolean} | null} */
  let press = null;

  /** @param {MouseEvent} event */
  const scrub = (event) => layout && player.seek(layout.time(plot.locate(event)[0]));
  element.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, moved: false };
    element.setPointerCapture(event.pointerId);
    // A finger may be starting to scroll the page.
    if (event.pointerType !== "touch") scrub(event);
  });
  element.addEventListener("pointermove", (event) => {
    if (!press || !element.hasPointerCapture(event.pointerId)) return;
    press.moved ||= Math.abs(event.clientX - press.x) > DRAG;
    if (press.moved) scrub(event);
  });
  element.addEventListener("pointerup", (event) => press && scrub(event));
  pointing.follow(element, (event) => {
    const dragged = event.type === "click" && press?.moved;
    if (event.type === "click") press = null;
    const [x, y] = plot.locate(event);
    return layout && !dragged && !scene.values.predict ? tokenAt(layout, x, y) : null;
  });
  element.addEventListener("keydown", (event) => {
    const { t, end } = player;
    /** @type {Record<string, number>} */
    const places = { Home: 0, End: end, ArrowUp: t + end / 20, ArrowDown: t - end / 20 };
    if (!Object.hasOwn(places, event.key)) return;
    event.preventDefault();
    player.seek(places[event.key]);
  });

  return (frame) => {
    const { run, moment, lanes, picked, playing, finished, ghost, outcomeHidden } = frame;
    if (layoutChanged(run, lanes, ghost, outcomeHidden, plot.look) || !layout) {
      plot.setRows(Math.max(3, rowsOf(frame).length));
      if (!plot.shown) return;
      layout = new WaterfallLayout(plot, frame);
      plot.setAxis(
        layout.left,
        layout.right,
        layout.span / 1000,
        outcomeHidden || run.recording?.times === "simulated",
      );
      plot.draw(layout.marks(outcomeHidden));
      element.ariaValueMax = outcomeHidden ? "0" : player.end.toFixed(1);
    }
    if (!plot.shown) return;
    // A screen reader would read out every frame of a playing slider.
    if (!playing && valueChanged(moment.t)) {
      element.ariaValueNow = moment.t.toFixed(1);
      element.ariaValueText = duration(moment.t);
    }
    if (!cursorChanged(layout, moment.t, finished, picked?.index)) return;

    const x = layout.x(moment.t);
    const cursor = outcomeHidden ? [box(x, 0, plot.width, plot.height - 1, "card")] : [];
    for (const row of layout.rows) {
      if (!finished && row.kind !== "ghost")
        cursor.push(box(x, row.top, plot.width - x, row.height, "card", 0.6));
      const at = picked && !outcomeHidden ? instantOf(run, row, picked.index) : undefined;
      if (at === undefined) continue;
      cursor.push(
        box(layout.x(at) - 4, row.top - 3, 8, row.height + 6, "ink"),
        box(layout.x(at) - 3, row.top - 2, 6, row.height + 4, "picked"),
      );
    }
    const top = layout.rows[0].top - 2;
    cursor.push(
      // Faint between the bars, where the notes are.
      box(x - 0.75, top, 1.5, plot.height - top, "ink", 0.2),
      ...layout.rows.map((row) => box(x - 0.75, row.top - 1, 1.5, row.height + 2, "ink")),
      box(x - 4, plot.height - 3, 8, 5, "ink"),
    );
    plot.draw({ cursor });
  };
}
