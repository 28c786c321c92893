// The geometry of one lane. `along` runs from the model to the pane, and `across` at right
// angles to it: the lanes run rightwards on a wide screen and downwards on a narrow one.

import { clamp } from "#sim/numbers.js";
import { box, line } from "#widgets/plots/canvas.js";

const LEAST_CELL = 4;
const MOST_CELL = 13;
const HALF_WIRE = 6;

export class Track {
  /** @param {Plot} plot @param {boolean} downwards
   * @param {number} index Which of the lanes this is. @param {number} lanes How many there are.
   * @param {number} most The most tokens that ever wait to leave. */
  constructor(plot, downwards, index, lanes, most) {
    this.downwards = downwards;
    const [length, breadth] = downwards ? [plot.height, plot.width] : [plot.width, plot.height];
    this.length = length;
    this.middle = breadth / 2;
    // A pile stands on its wire, so on a wide screen the wires lie low.
    const places = downwards ? [[0.5], [0.39, 0.61]] : [[0.62], [0.3, 0.9]];
    this.across = Math.round(breadth * places[lanes - 1][index]);
    this.bend = Math.round(length * (downwards ? 0.2 : 0.13));
    const latest = Math.round(length * (downwards ? 0.62 : 0.46));
    const needed = downwards ? latest : this.bend + 8 + Math.ceil(Math.sqrt(2 * most)) * MOST_CELL;
    /** Where packets leave from. A lane in which tokens wait needs space for them before that. */
    this.gate = most > 1 ? Math.min(latest, needed) : this.bend;
    const space = downwards
      ? { width: 60, height: this.gate - this.bend }
      : {
          width: this.gate - this.bend - 8,
          height: Math.min(140, breadth * (index ? 0.38 : 0.3) - 10),
        };
    this.pile = this.#pileFor(most, space);
  }

  get wireLength() {
    return this.length - this.gate;
  }

  /** @param {number} along @param {number} across */
  point(along, across = this.across) {
    return this.downwards ? [across, along] : [along, across];
  }

  /** A box centred on the wire.
   * @param {number} along @param {number} long @param {number} thick @param {Role} colour */
  mark(along, long, thick, colour, alpha = 1) {
    const [x, y] = this.point(along - long / 2, this.across - thick / 2);
    const [width, height] = this.downwards ? [thick, long] : [long, thick];
    return box(x, y, width, height, colour, alpha);
  }

  /** The place on the wire, from 0 at the gate to 1 at the pane.
   * @param {number} share */
  onWire(share) {
    return this.gate + share * this.wireLength;
  }

  /** The place on the wire that a point lies by; NaN if it lies well to one side.
   * @param {number} x @param {number} y */
  shareAt(x, y) {
    const [along, across] = this.downwards ? [y, x] : [x, y];
    return Math.abs(across - this.across) < 3 * HALF_WIRE
      ? (along - this.gate) / this.wireLength
      : Number.NaN;
  }

  /** From the model to the pane.
   * @param {Role} colour */
  wire(colour) {
    const curve = Array.from({ length: 21 }, (_, step) => {
      const u = step / 20;
      const along = this.bend * (1.5 * u * (1 - u) + u ** 3);
      return this.point(along, this.middle + (this.across - this.middle) * u * u * (3 - 2 * u));
    });
    return line([...curve, this.point(this.length)], colour === "buffered" ? "pile" : colour, 0.25);
  }

  /** A bar across the wire that holds the pile back. Open, it has parted to let the wire through.
   * @param {boolean} shut @param {Role} colour */
  bar(shut, colour) {
    const { top, width } = this.pile;
    const { across } = this;
    const reach = Math.max(width / 2 + 4, 26);
    const [from, to] = this.downwards
      ? [across - reach, across + reach]
      : [Math.min(top - 4, across - 26), across + 12];
    const spans = shut
      ? [[from, to]]
      : [
          [from, across - 12],
          [across + 12, to],
        ];
    return spans.map((span) => {
      const [[x, y], [right, bottom]] = span.map((end, side) =>
        this.point(this.gate + 6 * side - 3, end),
      );
      return box(x, y, right - x, bottom - y, colour, shut ? 1 : 0.4);
    });
  }

  /** The cell of the pile's nth token. It fills from the gate, a row at a time.
   * @param {number} nth */
  cell(nth) {
    const { left, top, width, height, size, columns, perCell } = this.pile;
    const index = Math.floor(nth / perCell);
    const column = (index % columns) + 1;
    const row = Math.floor(index / columns) + 1;
    return {
      left: left + width - column * size,
      top: top + height - row * size,
      width: size,
      height: size,
    };
  }

  /** Which of the pile's tokens lies at a point; negative if none.
   * @param {number} x @param {number} y */
  nthAt(x, y) {
    const { left, top, width, height, size, columns, perCell } = this.pile;
    const [column, row] = [left + width - x, top + height - y].map((far) => Math.floor(far / size));
    return column >= 0 && column < columns && row >= 0 ? (row * columns + column) * perCell : -1;
  }

  /** The largest cells that hold `most` tokens. If none do, a cell stands for several.
   * @param {number} most @param {{width: number, height: number}} space */
  #pileFor(most, space) {
    /** @param {number} size */
    const capacity = (size) =>
      Math.max(1, Math.floor(space.width / size) * Math.floor(space.height / size));
    let size = MOST_CELL;
    while (size > LEAST_CELL && capacity(size) < most) size--;
    const columns = clamp(Math.floor(space.width / size), 1, most);
    const perCell = Math.ceil(most / capacity(size));
    const width = columns * size;
    const height = Math.ceil(most / perCell / columns) * size;
    const [right, bottom] = this.downwards
      ? [Math.round(this.across + width / 2), this.gate - 4]
      : [this.gate - 4, this.across - HALF_WIRE];
    return { left: right - width, top: bottom - height, width, height, size, columns, perCell };
  }
}
