// Fills the panels that `curves.py` builds. Each is headed by its two values, in their colours.

import { roundUp } from "#sim/numbers.js";
import { fillIn } from "#widgets/dom.js";
import { duration, money } from "#widgets/text/format.js";
import { number, say } from "#widgets/text/words.js";

/** @typedef {(number | null)[]} Pair A value of the curve in front, and of the one behind. */
/** @typedef {{xs: number[], log: boolean, title: string, format: (value: number) => string, now?: number}} Across */
/** @typedef {{title: string, unit: typeof UNITS.time, pairs: Pair[], now: Pair}} Panel */

export const UNITS = {
  time: { written: "format.seconds", perUnit: 1000, format: duration },
  money: { written: "format.dollars", perUnit: 1, format: money },
  count: { written: "format.amount", perUnit: 1, format: number },
};

/** @param {Plot} plot @param {"x" | "y"} name @param {boolean} log */
function setScale({ model }, name, log) {
  const [axis] = name === "x" ? model.below : model.left;
  [model[`${name}_scale`], axis.ticker] = axis.tags[0][log ? "log" : "linear"];
}

/** @param {Plot} plot @param {Across} across @param {Panel} panel */
export function fillPanel(plot, across, { title, unit, pairs, now }) {
  /** @param {number | null} value */
  const y = (value) => (value ?? Number.NaN) / unit.perUnit;
  /** @param {number | null} value */
  const words = (value) => (value === null ? say("explore.none") : unit.format(value));
  const heights = pairs.flat().map(y).filter(Number.isFinite);
  const least = Math.min(...heights);
  const most = roundUp(Math.max(...heights));
  // Over a log axis a straight line would look explosive, unless the height is by ratio too.
  const log = across.log && least > 0 && most > 8 * least;
  const { xs } = across;
  plot.setRange("x", xs[0], xs.length > 1 ? xs[xs.length - 1] : xs[0] + 1);
  plot.setRange("y", log ? 10 ** Math.floor(Math.log10(least)) : -0.04 * most, most * 1.04);
  setScale(plot, "x", across.log);
  setScale(plot, "y", log);
  plot.model.below[0].axis_label = across.title;
  plot.model.left[0].formatter.format = say(unit.written, { number: "%.6g", unit: "" }).trim();
  /** @param {number} index @param {number} side */
  const halfway = (index, side) => (xs[index] + (xs[index + side] ?? xs[index])) / 2;
  plot.fill({
    points: pairs.map(([front, behind], index) => ({
      x: xs[index],
      x0: halfway(index, -1),
      x1: halfway(index, 1),
      front: y(front),
      behind: y(behind),
      x_text: across.format(xs[index]),
      front_text: words(front),
      behind_text: words(behind),
    })),
    now: !(Number(across.now) >= xs[0])
      ? []
      : [{ x: Number(across.now), front: y(now[0]), behind: y(now[1]) }],
  });
  const scales = across.log ? say(log ? "explore.log_both" : "explore.log_across") : "";
  const heading = /** @type {Element} */ (plot.element.previousElementSibling);
  fillIn(heading, "panel", { title, scales, front: words(now[0]), behind: words(now[1]) });
}
