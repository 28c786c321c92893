import { label } from "#widgets/plots/canvas.js";

/**
 * A label that wants to start at `x`, or to end there. `texts` go from longest to shortest.
 * @typedef {{x: number, texts: string[], color: string, ends?: boolean}} Note
 */

const GAP = 10;

/**
 * Sets notes along one line, each as near its mark as the others allow, in the longest wording
 * that fits.
 * @param {import("#widgets/plots/canvas.js").Plot} plot
 * @param {Note[]} notes
 * @param {number} left
 * @param {number} y
 */
export function spread(plot, notes, left, y) {
  const ordered = notes.toSorted((a, b) => a.x - b.x);
  const wordings = Math.max(0, ...notes.map(({ texts }) => texts.length));
  for (let wording = 0; wording < wordings; wording++) {
    const placed = ordered
      .map((note) => {
        const text = note.texts[Math.min(wording, note.texts.length - 1)];
        const width = plot.textWidth("notes", text);
        return { text, width, color: note.color, x: note.ends ? note.x - width : note.x };
      })
      .filter(({ text }) => text);
    const needed = placed.reduce((sum, { width }) => sum + width + GAP, -GAP);
    if (needed > plot.width - left && wording < wordings - 1) continue;
    let edge = left;
    for (const note of placed) {
      note.x = Math.max(note.x, edge);
      edge = note.x + note.width + GAP;
    }
    edge = plot.width;
    for (const note of placed.toReversed()) {
      note.x = Math.min(note.x, edge - note.width);
      edge = note.x - GAP;
    }
    return placed.map(({ x, text, color }) => label(x, y, text, color));
  }
  return [];
}
