// Keeps the labels of the time plots from colliding.

const GAP = 10;
const BESIDE_MARK = 4;

/** Sets notes along one line in the order of their marks, each as near its own as the others allow,
 * in the longest wording that fits.
 * @param {Note[]} notes @param {number} y @param {TimeView} view
 * @param {(text: string) => number} widthOf @returns {Row<"notes">[]} */
export function spread(notes, y, { from, to, msPerPixel }, widthOf) {
  const room = (to - from) / msPerPixel;
  const inView = notes
    .filter(({ t, until = t }) => t <= to && until >= from)
    .map((note) => ({ ...note, t: Math.max(note.t, from) }))
    .sort((a, b) => a.t - b.t);
  /** @param {number} wording */
  const worded = (wording) =>
    inView.flatMap((note) => {
      const text = note.texts[wording] ?? note.texts.at(-1);
      const [mark, width] = [(note.t - from) / msPerPixel, widthOf(text)];
      const left = note.ends ? mark - width - BESIDE_MARK : mark + BESIDE_MARK;
      return text ? [{ ...note, text, mark, width, left }] : [];
    });
  let placed = worded(0);
  const overflows = () => placed.reduce((sum, { width }) => sum + width + GAP, -GAP) > room;
  for (let wording = 1; wording < 4 && overflows(); wording++) placed = worded(wording);

  let edge = 0;
  for (const note of placed) {
    note.left = Math.max(note.left, edge);
    edge = note.left + note.width + GAP;
  }
  edge = room;
  for (const note of placed.toReversed()) {
    note.left = Math.min(note.left, edge - note.width);
    const detailed = `${note.text}: ${note.detail}`;
    if (note.detail && note.left + widthOf(detailed) <= edge) note.text = detailed;
    edge = note.left - GAP;
  }
  return placed.map(({ t, left, mark, text, colour }) => ({
    ...{ x: t / 1000, y, text, colour },
    shift: left - mark,
    align: "left",
  }));
}
