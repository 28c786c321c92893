// Keeps the labels of the time plots in order, apart, and each by its mark.

import { clamp } from "#sim/numbers.js";

const GAP = 8;
const BESIDE_MARK = 4;
// A shorter wording costs 1. These are the costs of the other ways to make space.
const COSTS = { otherSide: 0.4, overMark: 1.5, leftOut: 10 };

/** Every way to set a note so that it touches its mark, in pixels from the frame's left.
 * @param {Note} note @param {TimeView} view @param {(text: string) => number} widthOf */
function placings({ t, until = t, texts, ends, colour }, { from, to, msPerPixel }, widthOf) {
  const space = (to - from) / msPerPixel;
  const [start, end] = [t, until].map((ms) => (clamp(ms, from, to) - from) / msPerPixel);
  return texts.flatMap((text, wording) => {
    const width = widthOf(text);
    const after = start + BESIDE_MARK;
    const before = end - width - BESIDE_MARK;
    const ways = [
      [after, ends ? COSTS.otherSide : 0],
      [before, ends ? 0 : COSTS.otherSide],
      [clamp(start - width / 2, 0, space - width), COSTS.overMark],
    ];
    return ways
      .filter(([left]) => left >= 0 && left + width <= space)
      .map(([left, cost]) => ({ text, colour, left, right: left + width, cost: cost + wording }));
  });
}

/** Sets notes along one line. One that cannot stand by its mark is left out, and never moved away.
 * @param {Note[]} notes @param {number} y @param {TimeView} view
 * @param {(text: string) => number} widthOf @returns {Row<"notes">[]} */
export function spread(notes, y, view, widthOf) {
  const inView = notes
    .filter(({ t, until = t }) => t <= view.to && until >= view.from)
    .sort((a, b) => a.t - b.t);
  /** From left to right, the cheapest line that ends in each placing.
   * @type {{placed: ReturnType<typeof placings>, cost: number}[]} */
  let lines = [{ placed: [], cost: 0 }];
  for (const note of inView) {
    const longer = placings(note, view, widthOf).flatMap((placing) => {
      const line = lines.find(({ placed }) => (placed.at(-1)?.right ?? -GAP) + GAP <= placing.left);
      return line ? [{ placed: [...line.placed, placing], cost: line.cost + placing.cost }] : [];
    });
    const without = lines.map(({ placed, cost }) => ({ placed, cost: cost + COSTS.leftOut }));
    lines = [...longer, ...without].sort((a, b) => a.cost - b.cost);
  }
  return lines[0].placed.map(({ left, text, colour }) => ({
    x: view.from / 1000,
    y,
    text,
    colour,
    shift: left,
    align: "left",
  }));
}
