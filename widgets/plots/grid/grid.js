// The tokens written so far. Bokeh paints a tall sheet of chips once. It moves up behind the grid's
// window, and a curtain that lies over it draws back as tokens are written.

import { clamp, countUpTo } from "#sim/numbers.js";
import { changeDetector, find, findAll, onKeys, rem, setText } from "#widgets/dom.js";
import { showsChips } from "#widgets/playback/run.js";
import { chipLabel, pieceOf, runsLeftwards } from "#widgets/playback/tokens.js";
import { box, label, measureInPixels } from "#widgets/plots/canvas.js";

/** @typedef {{x: number, row: number, width: number, text: string}} Chip */

// As in grid.css.
const ROW = 26;
const HEIGHT = 22;
const PADDING = 4;
const MARGIN = 6;
// The end of each row is kept free for the token that is being chosen.
const NEXT = 32;
const SPARE_ROWS = 16;
// The pieces of one word nearly touch; a space before a token shows as a wider gap.
const JOINED = 1;
const SPACED = 5;

/** Flows the tokens into rows, as text would flow.
 * @param {Plot} plot @param {Run} run @returns {Chip[]} */
function layOut(plot, run) {
  /** @type {Map<string, {text: string, width: number}>} */
  const sizes = new Map();
  /** @param {string} piece */
  const measure = (piece) => {
    const text = chipLabel(piece);
    const width = Math.ceil(plot.textWidth("pieces", text) / plot.scale) + 2 * PADDING;
    sizes.set(piece, { text, width });
    return { text, width };
  };
  let x = MARGIN;
  let row = 0;
  return run.chips.map((_, index) => {
    const piece = pieceOf(run.text, index);
    const { text, width } = sizes.get(piece) ?? measure(piece);
    const gap = /^\s/.test(piece) ? SPACED : JOINED;
    if (x > MARGIN && x + gap + width > plot.width - NEXT) {
      x = MARGIN;
      row += 1;
    }
    const chip = { x: x > MARGIN ? x + gap : x, row, width, text };
    x = chip.x + width;
    return chip;
  });
}

/** Moves a sheet that covers the rest of one row, and all the rows below it.
 * @param {HTMLElement[]} sheet @param {number} x @param {number} y */
function coverFrom([rest, below], x, y) {
  rest.style.transform = `translate(${rem(x)}, ${rem(y)})`;
  below.style.transform = `translateY(${rem(y + ROW)})`;
}

/** @param {Plot} plot @param {Scene} scene @param {Pointing} pointing
 * @param {(x: number, y: number) => number | null} tokenAt @param {() => number} written */
function connectPicking(plot, scene, pointing, tokenAt, written) {
  pointing.follow(plot.element, (event) => {
    const [x, y] = plot.locate(event);
    return tokenAt(x, y);
  });
  /** @param {number} wanted */
  const pick = (wanted) => written() && pointing.hold({ index: clamp(wanted, 0, written() - 1) });
  onKeys(/** @type {HTMLElement} */ (plot.element.parentElement), {
    ArrowRight: () => pick((scene.picked?.index ?? -1) + 1),
    ArrowLeft: () => pick((scene.picked?.index ?? written()) - 1),
    Home: () => pick(0),
    End: () => pick(written()),
    Enter: () => scene.picked && scene.apply({ view: "inside", token: scene.picked.index + 1 }),
  });
}

/** @param {Plot[]} plots @param {Scene} scene @param {Pointing} pointing @returns {View} */
export function gridView([plot], scene, pointing) {
  const [layoutChanged, sheetChanged, windowChanged, litChanged, stateChanged] = [
    0, 0, 0, 0, 0,
  ].map(changeDetector);
  const [curtain, unseen] = [".curtain", ".on-the-way"].map((name) => findAll(plot.element, name));
  const [head, newest, next] = ["grid-head", "newest-chip", "next-chip"].map((name) =>
    find(plot.element, name),
  );
  /** @type {Chip[]} */
  let chips = [];
  /** @type {number[]} */
  let rowOf = [];
  // The sheet starts at `sheetRow` and has `rows` rows. The window shows it from `windowRow` on.
  let sheetRow = 0;
  let windowRow = 0;
  let rows = 1;
  let written = 0;

  /** @param {number} row */
  const top = (row) => (row - sheetRow) * ROW;
  /** @param {Chip} chip @param {Role} colour */
  const chipBox = (chip, colour) => box(chip.x, top(chip.row) + 2, chip.width, HEIGHT, colour);
  /** @param {Chip} chip @param {Role} colour */
  const chipText = (chip, colour) =>
    label(chip.x + chip.width / 2, top(chip.row) + ROW / 2, chip.text, colour);
  /** The first token on the sheet, and the first past it. */
  const onSheet = () => [sheetRow - 1, sheetRow + rows - 1].map((row) => countUpTo(rowOf, row));
  /** Just after the first tokens, or at the sheet's start or end if they end outside it.
   * @param {number} tokens @returns {[number, number]} */
  const after = (tokens) => {
    if (tokens > chips.length) return [0, rows * ROW];
    const last = chips[tokens - 1];
    if (!last || last.row < sheetRow) return [0, 0];
    return last.row < sheetRow + rows
      ? [last.x + last.width + JOINED, top(last.row)]
      : [0, rows * ROW];
  };

  /** @param {number} x @param {number} y */
  function tokenAt(x, y) {
    const row = sheetRow + Math.floor(y / ROW);
    const [from, to] = onSheet();
    for (let index = from; index < Math.min(to, written); index++) {
      if (chips[index].row === row && x <= chips[index].x + chips[index].width + 2) return index;
    }
    return null;
  }
  connectPicking(plot, scene, pointing, tokenAt, () => written);

  /** The window follows a picked token, or else one other. The sheet changes only once it must.
   * @param {Chip | undefined} lit @param {number} token */
  function follow(lit, token) {
    const inWindow = Math.max(1, rows - SPARE_ROWS);
    /** @param {number} index */
    const endingOn = (index) => Math.max(0, (rowOf[index] ?? 0) - inWindow + 1);
    windowRow = lit
      ? clamp(Math.min(windowRow, endingOn(written - 1)), lit.row - inWindow + 1, lit.row)
      : endingOn(token);
    if (windowRow < sheetRow || windowRow > sheetRow + SPARE_ROWS) sheetRow = windowRow;
    if (windowChanged(windowRow - sheetRow))
      plot.element.style.transform = `translateY(${rem(-top(windowRow))})`;
  }

  return ({ run, moment, lanes: [lane], picked, typed, finished }) => {
    if (!plot.shown) return;
    if (layoutChanged(run.text, run.chips.length, plot.look)) {
      const mirrored = runsLeftwards(run.text);
      measureInPixels(plot, mirrored);
      plot.element.classList.toggle("mirrored", mirrored);
      chips = layOut(plot, run);
      rowOf = chips.map((chip) => chip.row);
      rows = Math.max(1, Math.floor(plot.height / ROW));
    }
    written = moment.written;
    const lit = picked && picked.index < written ? chips[picked.index] : undefined;
    const shown = showsChips(run, lane) ? moment[lane].displayed : written;
    // At rest the reply shows from its beginning, unless its end was lost.
    follow(lit, finished && shown === written ? 0 : written - 1);
    if (sheetChanged(chips, sheetRow)) {
      const painted = chips.slice(...onSheet());
      plot.fill({
        chips: painted.map((chip) => chipBox(chip, "card")),
        pieces: painted.map((chip) => chipText(chip, "ink")),
      });
    }
    if (litChanged(lit, sheetRow)) {
      const [lit_chip, lit_piece] = lit
        ? [[chipBox(lit, "picked")], [chipText(lit, "on-picked")]]
        : [[], []];
      plot.fill({ lit_chip, lit_piece }, { overlayAlone: true });
    }

    const choosing =
      typed === null && !["network", "queue", undefined].includes(moment.phase?.name);
    const lost = moment[lane].over;
    if (!stateChanged(chips, sheetRow, written, shown, lost, lit, choosing)) return;
    const [x, y] = after(written);
    // Once the reply is written, its wash is a whole block.
    const isWhole = written === chips.length && written > 0 && !choosing;
    coverFrom(curtain, isWhole ? plot.width : x, y);
    coverFrom(unseen, ...after(isWhole && shown === written ? Infinity : shown));
    plot.element.classList.toggle("lost", lost);
    const last = chips[written - 1];
    head.hidden = !choosing || y >= rows * ROW;
    head.style.transform = `translate(${rem(last?.x ?? 0)}, ${rem(y)})`;
    newest.style.width = rem(last?.width ?? 0);
    next.style.transform = `translateX(${newest.style.width})`;
    newest.classList.toggle("picked", lit === last);
    setText(newest, last?.text ?? "");
  };
}
