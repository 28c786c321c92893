// What a pointer finds on the time plots.

import { countUpTo } from "#sim/numbers.js";
import { sentence } from "#widgets/text/words.js";

/** @typedef {import("#widgets/plots/time/time_axis.js").TimeAxis} TimeAxis */

/** The packet or the bar at a point of the waterfall, in the words of Bokeh's tooltip for it.
 * @param {Plot} waterfall @param {MouseEvent} event @param {TimeView} view */
function markAt(waterfall, event, { msPerPixel }) {
  const [x, y] = waterfall.locate(event);
  const t = x * 1000;
  /** @param {keyof SourceColumns} source */
  const inRow = (source) =>
    waterfall.rows(source).filter((row) => Math.floor(row.y) === Math.floor(y));
  const tick = inRow("packets").find(
    (row) => Math.abs(row.landed_ms - t) <= (row.reach / 2) * msPerPixel,
  );
  if (tick) {
    const about = sentence("plot.tick_tip", { ...tick, landed: tick.landed_text });
    return { token: tick.token, about };
  }
  const bar = inRow("phases").findLast((row) => row.start_ms <= t && t <= row.end_ms);
  if (!bar) return null;
  const { length_text: length, start_text: start, end_text: end } = bar;
  return { about: sentence("plot.bar_tip", { ...bar, length, start, end }) };
}

/** A mouse has Bokeh's tooltips on the waterfall, and its click only moves the clock. A finger
 * cannot hover, so its tap puts the same words in the card.
 * @param {Plot[]} plots @param {TimeAxis} axis @param {Scene} scene @param {Pointing} pointing */
export function connectPointing([arrivals, waterfall], axis, scene, pointing) {
  /** @param {MouseEvent} event */
  const isTap = (event) => Reflect.get(event, "pointerType") === "touch";
  /** @param {MouseEvent} event */
  const picks = (event) => !scene.outcomeHidden && (event.type !== "click" || isTap(event));
  /** @param {MouseEvent} event */
  const newest = (event) => countUpTo(scene.player.run?.chips ?? [], axis.timeAt(event)) - 1;

  pointing.follow(arrivals.element, (event) => {
    const index = picks(event) ? newest(event) : -1;
    return index >= 0 ? index : null;
  });
  pointing.follow(waterfall.element, (event) => {
    const mark = picks(event) && markAt(waterfall, event, axis.view);
    return mark
      ? { index: mark.token ?? newest(event), about: isTap(event) ? mark.about : [] }
      : null;
  });
}
