import { clamp, countUpTo } from "#sim/numbers.js";
import { changeDetector, find, onKeys } from "#widgets/dom.js";
import { box, label, measureInPixels } from "#widgets/plots/canvas.js";
import { chipLabel, pieceOf } from "#widgets/state/tokens.js";

/** @typedef {{x: number, row: number, width: number, text: string}} Chip */

const ROW = 23;
const HEIGHT = 20;
const PADDING = 4;
// The pieces of one word nearly touch; a space before a token shows as a wider gap.
const [JOINED, SPACED] = [1, 5];

/** @param {number} pixels */
const rem = (pixels) => `${pixels / 16}rem`;

/** Flows the tokens into rows, as text would flow.
 * @param {Plot} plot @param {Run} run @returns {Chip[]} */
function layOut(plot, run) {
  /** @type {Map<string, {text: string, width: number}>} */
  const sizes = new Map();
  /** @param {string} piece */
  const measure = (piece) => {
    const text = chipLabel(piece);
    const size = {
      text,
      width: Math.ceil(plot.textWidth("pieces", text) / plot.scale) + 2 * PADDING,
    };
    sizes.set(piece, size);
    return size;
  };
  let [x, row] = [0, 0];
  return run.chips.map((_, index) => {
    const piece = pieceOf(run.text, index);
    const { text, width } = sizes.get(piece) ?? measure(piece);
    const gap = /^\s/.test(piece) ? SPACED : JOINED;
    if (x > 0 && x + gap + width > plot.width) [x, row] = [0, row + 1];
    const chip = { x: x > 0 ? x + gap : 0, row, width, text };
    x = chip.x + width;
    return chip;
  });
}

/** @param {Plot} plot @param {Scene} scene @param {Pointing} pointing @returns {View} */
export function gridView(plot, scene, pointing) {
  const [layoutChanged, windowChanged, stateChanged] = [0, 0, 0].map(changeDetector);
  /** @type {Chip[]} */
  let chips = [];
  /** @type {number[]} */
  let rowOf = [];
  let [topRow, rows, written] = [0, 1, 0];
  const inverter = find(plot.element, "newest-chip");

  /** @param {number} row */
  const top = (row) => (row - topRow) * ROW;
  /** @param {Chip} chip @param {Role} colour */
  const chipBox = (chip, colour, alpha = 1) =>
    box(chip.x, top(chip.row), chip.width, HEIGHT, colour, alpha);
  /** @param {Chip} chip @param {Role} colour */
  const chipText = (chip, colour) =>
    label(chip.x + PADDING, top(chip.row) + HEIGHT / 2, chip.text, colour);
  /** The first token in view, and the first past it. */
  const inView = () => [topRow - 1, topRow + rows - 1].map((row) => countUpTo(rowOf, row));

  /** Hides the tokens that are not yet written. */
  function curtain() {
    const last = chips[written - 1];
    const [x, row] = last ? [last.x + last.width + JOINED, last.row] : [0, 0];
    return [
      box(x - 1, top(row) - 1, plot.width + 4, ROW + 1, "card"),
      box(-2, top(row + 1) - 1, plot.width + 4, plot.height, "card"),
    ];
  }

  pointing.follow(plot.element, (event) => {
    const [x, y] = plot.locate(event);
    const row = topRow + Math.floor(y / ROW);
    const [from, to] = inView();
    for (let index = from; index < Math.min(to, written); index++) {
      if (chips[index].row === row && x <= chips[index].x + chips[index].width + 2) return index;
    }
    return null;
  });

  /** @param {number} wanted */
  function pickByKey(wanted) {
    const { left, width, bottom } = plot.element.getBoundingClientRect();
    const index = clamp(wanted, 0, written - 1);
    if (written) pointing.hold({ index, place: { x: left + width / 2, y: bottom - 10 } });
  }
  onKeys(plot.element, {
    ArrowRight: () => pickByKey((scene.picked?.index ?? -1) + 1),
    ArrowLeft: () => pickByKey((scene.picked?.index ?? written) - 1),
    Home: () => pickByKey(0),
    End: () => pickByKey(written),
    Enter: () => scene.picked && scene.change({ view: "inside", token: scene.picked.index + 1 }),
  });

  return ({ run, moment, lanes, picked }) => {
    if (!plot.shown) return;
    if (layoutChanged(run.text, run.chips.length, plot.look)) {
      measureInPixels(plot);
      chips = layOut(plot, run);
      rowOf = chips.map((chip) => chip.row);
      rows = Math.max(1, Math.floor((plot.height + ROW - HEIGHT) / ROW));
    }
    written = moment.written;
    const lit = picked && picked.index < written ? picked.index : null;

    // The window follows the writing a few rows at a time, since each move repaints every chip.
    const stride = Math.ceil(rows / 3);
    const needed = Math.max(0, (rowOf[written - 1] ?? 0) - rows + 1);
    const lastTop = Math.max(0, (rowOf.at(-1) ?? 0) - rows + 1);
    if (lit === null) topRow = Math.min(Math.ceil(needed / stride) * stride, lastTop);
    else if (rowOf[lit] < topRow || rowOf[lit] >= topRow + rows) {
      topRow = clamp(rowOf[lit] - (rows >> 1), 0, needed);
    }

    const [from, to] = inView();
    if (windowChanged(chips, topRow)) {
      const inWindow = chips.slice(from, to);
      plot.fill({
        chips: inWindow.map((chip) => chipBox(chip, "chip")),
        pieces: inWindow.map((chip) => chipText(chip, "ink")),
      });
    }

    const shown = run.recording ? written : moment[lanes[0]].displayed;
    const lost = moment[lanes[0]].over;
    const newest = moment.phase?.name === "writing" ? written - 1 : -1;
    if (!stateChanged(chips, topRow, written, shown, lost, lanes[0], lit, newest)) return;
    const older = newest < 0 ? written : newest;
    const onTheWay = chips.slice(Math.max(from, shown), Math.min(to, older));
    const states = onTheWay.map((chip) => chipBox(chip, lost ? "stall" : lanes[0], 0.22));
    const litChips = lit !== null && lit >= from && lit < to ? [chips[lit]] : [];
    states.push(...litChips.map((chip) => chipBox(chip, "picked")));
    const texts = litChips.map((chip) => chipText(chip, "on-picked"));
    plot.fill({ curtain: curtain(), states, lit: texts }, { overlayAlone: true });
    // The newest chip is inverted from above, since painting its text anew costs a frame dearly.
    const inverts = newest >= from && newest < to && newest !== lit;
    const { x, row, width } = inverts ? chips[newest] : { x: 0, row: 0, width: 0 };
    Object.assign(inverter.style, { translate: `${rem(x)} ${rem(top(row))}`, width: rem(width) });
  };
}
