import { changeDetector } from "#widgets/dom.js";
import { box, label } from "#widgets/plots/canvas.js";
import { countUpTo, displayed } from "#widgets/state/moment.js";
import { chipLabel, pieceOf } from "#widgets/state/tokens.js";

/** @typedef {import("#widgets/plots/canvas.js").Plot} Plot */
/** @typedef {{x: number, row: number, width: number, text: string}} Chip */

const ROW = 23;
const HEIGHT = 20;
const PADDING = 4;
const BLANK = 34;
// The pieces of one word nearly touch; a space before a token shows as a wider gap.
const [JOINED, SPACED] = [1, 5];

/** Flows the tokens into rows, as text would flow. @param {Plot} plot @param {Run} run @returns {Chip[]} */
function layOut(plot, run) {
  /** @type {Map<string, {text: string, width: number}>} */
  const sizes = new Map();
  /** @param {string} piece */
  const measure = (piece) => {
    const text = chipLabel(piece);
    const size = { text, width: Math.ceil(plot.textWidth("pieces", text)) + 2 * PADDING };
    sizes.set(piece, size);
    return size;
  };
  let [x, row] = [0, 0];
  return run.chips.map((_, index) => {
    const piece = pieceOf(run, index);
    const { text, width } = sizes.get(piece) ?? measure(piece);
    const gap = /^\s/.test(piece) ? SPACED : JOINED;
    if (x > 0 && x + gap + width > plot.width) [x, row] = [0, row + 1];
    const chip = { x: x > 0 ? x + gap : 0, row, width, text };
    x = chip.x + width;
    return chip;
  });
}

/**
 * @param {Plot} plot
 * @param {import("#widgets/state/scene.js").Scene} scene
 * @param {import("#widgets/plots/pointing.js").Pointing} pointing
 * @returns {View}
 */
export function gridView(plot, scene, pointing) {
  const [layoutChanged, windowChanged, stateChanged] = [0, 0, 0].map(changeDetector);
  /** @type {Chip[]} */
  let chips = [];
  /** @type {number[]} */
  let rowOf = [];
  let [topRow, rows, written] = [0, 1, 0];

  /** @param {number} row */
  const top = (row) => (row - topRow) * ROW;
  /** @param {Chip} chip @param {string} color */
  const chipBox = (chip, color, alpha = 1) =>
    box(chip.x, top(chip.row), chip.width, HEIGHT, color, alpha);
  /** @param {Chip} chip @param {string} color */
  const chipText = (chip, color) =>
    label(chip.x + PADDING, top(chip.row) + HEIGHT / 2, chip.text, color);
  /** The first token in view, and the first past it. */
  const inView = () => [topRow - 1, topRow + rows - 1].map((row) => countUpTo(rowOf, row));

  /** Blanks of one width stand for the unwritten tokens, so that they give nothing away. */
  function unwritten(/** @type {number} */ coming) {
    const last = chips[written - 1];
    let [x, row] = last ? [last.x + last.width + JOINED, last.row] : [0, 0];
    if (row >= topRow + rows || !coming) return { curtain: [], blanks: [] };
    const curtain = [
      box(x - 1, top(row) - 1, plot.width + 4, ROW + 1, "card"),
      box(-2, top(row + 1) - 1, plot.width + 4, plot.height, "card"),
    ];
    const blanks = [];
    const perRow = Math.max(1, Math.floor(plot.width / (BLANK + 3)));
    const pitch = (plot.width + 3) / perRow;
    let column = Math.ceil(x / pitch);
    for (let left = coming; left > 0; left--, column++) {
      if (column >= perRow) [column, row] = [0, row + 1];
      if (row >= topRow + rows) break;
      blanks.push(box(column * pitch, top(row), pitch - 3, HEIGHT, "faint"));
    }
    return { curtain, blanks };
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

  plot.element.addEventListener("keydown", (event) => {
    const now = scene.picked?.index ?? -1;
    if (event.key === "Enter" && now >= 0)
      scene.change({ view: "inside", token: Math.min(20_000, now + 1) });
    /** @type {Record<string, number>} */
    const moves = {
      ArrowRight: now + 1,
      ArrowLeft: now < 0 ? written : now - 1,
      Home: 0,
      End: written,
    };
    if (!Object.hasOwn(moves, event.key) || !written) return;
    event.preventDefault();
    const { left, width, bottom } = plot.element.getBoundingClientRect();
    const index = Math.max(0, Math.min(written - 1, moves[event.key]));
    pointing.hold({ index, x: left + width / 2, y: bottom - 10 });
  });

  return ({ run, moment, lanes, picked, outcomeHidden }) => {
    if (!plot.shown) return;
    if (layoutChanged(run.preset, run.chips.length, plot.look)) {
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
      topRow = Math.max(0, Math.min(needed, rowOf[lit] - (rows >> 1)));
    }

    const [from, to] = inView();
    if (windowChanged(chips, topRow)) {
      const inWindow = chips.slice(from, to);
      plot.draw({
        chips: inWindow.map((chip) => chipBox(chip, "chip")),
        pieces: inWindow.map((chip) => chipText(chip, "ink")),
      });
    }

    const shown = run.recording ? written : displayed(run, moment, lanes[0]);
    const lost = moment[lanes[0]].over;
    if (
      !stateChanged(chips, topRow, written, shown, lost, lanes[0], lit, moment.phase, outcomeHidden)
    )
      return;
    const { curtain, blanks } = unwritten(
      outcomeHidden ? Number.POSITIVE_INFINITY : chips.length - written,
    );
    const onTheWay = chips.slice(Math.max(from, shown), Math.min(to, written));
    const states = [
      ...blanks,
      ...onTheWay.map((chip) => chipBox(chip, lost ? "stall" : lanes[0], 0.22)),
    ];
    const texts = [];
    const newest = moment.phase === "writing" ? written - 1 : null;
    for (const [index, fill, ink] of /** @type {const} */ ([
      [newest, "ink", "card"],
      [lit, "picked", "on-picked"],
    ])) {
      if (index === null || index < from || index >= to || (index === lit && fill === "ink"))
        continue;
      states.push(chipBox(chips[index], fill));
      texts.push(chipText(chips[index], ink));
    }
    plot.draw({ curtain, states, lit: texts });
  };
}
