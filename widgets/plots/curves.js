// Panels of curves, one above the other, over one x axis. Each curve is named where it is drawn.

import { box, label, line } from "#widgets/plots/canvas.js";
import { roundUp } from "#widgets/plots/waterfall_layout.js";

/** @typedef {{name: string, color: string, ys: (number | null)[], now?: number | null}} Curve */
/** @typedef {{title: string, format: (value: number) => string, curves: Curve[]}} Panel */
/** @typedef {{xs: number[], log: boolean, format: (value: number) => string, now?: number}} Axis */

const [LEFT, RIGHT, BOTTOM, HEAD] = [56, 8, 18, 44];

/** Returns a function from values to pixels along the x axis. @param {import("#widgets/plots/canvas.js").Plot} plot @param {Axis} axis */
export function xScale(plot, { xs, log }) {
  const warp = log ? Math.log : Number;
  const low = warp(xs[0]);
  const span = warp(xs[xs.length - 1]) - low || 1;
  const width = plot.width - LEFT - RIGHT;
  return (/** @type {number} */ value) =>
    LEFT + Math.max(0, Math.min(1, (warp(value) - low) / span)) * width;
}

/** The stretches of a curve that have values. @param {(number[] | null)[]} points */
function stretches(points) {
  /** @type {number[][][]} */
  const all = [[]];
  for (const point of points) {
    if (point) all[all.length - 1].push(point);
    else all.push([]);
  }
  return all.filter((stretch) => stretch.length);
}

/** @param {import("#widgets/plots/canvas.js").Plot} plot @param {Axis} axis @param {Panel[]} panels */
export function drawCurves(plot, axis, panels) {
  /** @type {Record<string, import("#widgets/plots/canvas.js").Mark[]>} */
  const layers = { rules: [], wide: [], thin: [], names: [], notes: [], marks: [] };
  const x = xScale(plot, axis);
  const pitch = (plot.height - BOTTOM) / panels.length;
  const width = plot.width - LEFT - RIGHT;
  /** @param {number} at @param {number} y @param {string} text @param {number} anchor 0 left, 1 right */
  const note = (at, y, text, anchor, color = "muted") => {
    const wide = plot.textWidth("notes", text);
    layers.notes.push(label(Math.max(0, at - wide * anchor), y, text, color));
    return wide;
  };

  for (const [index, { title, format, curves }] of panels.entries()) {
    const [top, bottom] = [index * pitch + HEAD, Math.round((index + 1) * pitch - 8)];
    const values = curves.flatMap(({ ys }) => ys.filter((value) => value !== null));
    const [least, most] = [Math.min(...values), roundUp(Math.max(...values))];
    // Over a log axis a straight line would look explosive, unless the height is by ratio too.
    const floor =
      axis.log && least > 0 && most > 8 * least ? 10 ** Math.floor(Math.log10(least)) : 0;
    /** @param {number} value */
    const share = (value) =>
      floor ? Math.log(value / floor) / Math.log(most / floor) : value / most;
    /** @param {number} value */
    const y = (value) => bottom - Math.max(0, Math.min(1, share(value))) * (bottom - top);
    if (axis.log) note(plot.width - RIGHT, top - 35, floor ? "log scales" : "log scale across", 1);
    layers.names.push(label(0, top - 35, title, "ink"));
    layers.rules.push(
      box(LEFT, Math.round(top), width, 1, "faint"),
      box(LEFT, bottom, width, 1, "line"),
    );
    note(LEFT - 6, top, format(most).replace(/\.0+ /, " "), 1);
    note(LEFT - 6, bottom, floor ? format(floor) : "0", 1);
    if (axis.now !== undefined)
      layers.rules.push(box(x(axis.now) - 0.5, top, 1, bottom - top, "ink", 0.5));

    let left = 0;
    for (const [place, { name, color, ys, now }] of curves.entries()) {
      const points = ys.map((value, i) => (value === null ? null : [x(axis.xs[i]), y(value)]));
      // The second is wider and paler, so both show where they coincide.
      const [layer, alpha] = place ? ["wide", 0.55] : ["thin", 1];
      layers[layer].push(...stretches(points).map((stretch) => line(stretch, color, alpha)));
      const value = now === undefined ? ys[ys.length - 1] : now;
      const words = `${place ? "▬" : "―"} ${name} ${value === null ? "none" : format(value)}`;
      left += note(left, top - 19, words, 0, color) + 14;
      if (typeof now === "number" && axis.now !== undefined) {
        const size = place ? 10 : 7;
        layers.marks.unshift(box(x(axis.now) - size / 2, y(now) - size / 2, size, size, color));
      }
    }
  }
  const { xs } = axis;
  const [low, high] = [xs[0], xs[xs.length - 1]];
  const middle = axis.log ? Math.sqrt(low * high) : (low + high) / 2;
  for (const [value, anchor] of [
    [xs[0], 0],
    [Math.round(Number(middle.toPrecision(axis.log ? 1 : 2))), 0.5],
    [xs[xs.length - 1], 1],
  ]) {
    note(x(value), plot.height - 13, axis.format(value), anchor);
  }
  plot.draw(layers);
}
