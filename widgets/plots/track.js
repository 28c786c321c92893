// The geometry of one lane. `along` runs from the model to the pane, and `across` at right
// angles to it: the lanes run rightwards on a wide screen and downwards on a narrow one.

import { clamp } from "#sim/numbers.js";
import { box, line } from "#widgets/plots/canvas.js";

const MOST_CELL = 9;
const LEAST_CELL = 3;

export class Track {
  /** @param {Plot} plot @param {boolean} downwards
   * @param {number} place Where the lane lies across the plot, from 0 to 1.
   * @param {number} lanes How many lanes share the plot. */
  constructor(plot, downwards, place, lanes) {
    this.downwards = downwards;
    const [length, breadth] = downwards ? [plot.height, plot.width] : [plot.width, plot.height];
    this.length = length;
    this.middle = breadth / 2;
    this.across = Math.round(breadth * place);
    /** Where packets leave from, and where the gate stands. */
    this.gate = Math.round(length * (downwards ? 0.5 : 0.48));
    this.bend = Math.round(length * (downwards ? 0.22 : 0.17));
    /** The room for a pile, which stands on the wire or, downwards, on the gate. */
    this.pile = downwards
      ? { width: Math.min(110, breadth / lanes - 50), height: this.gate - this.bend + 4 }
      : {
          width: this.gate - this.bend - 8,
          height: Math.min(110, breadth / lanes - 62, this.across - 26),
        };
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
    return this.gate + share * (this.length - this.gate);
  }

  /** From the model to the gate.
   * @param {Role} colour */
  approach(colour) {
    const curve = Array.from({ length: 21 }, (_, step) => {
      const u = step / 20;
      const along = this.bend * (1.5 * u * (1 - u) + u ** 3);
      return this.point(along, this.middle + (this.across - this.middle) * u * u * (3 - 2 * u));
    });
    return line([...curve, this.point(this.gate)], colour);
  }

  /** From the gate to the pane.
   * @param {Role} colour */
  wire(colour) {
    return line([this.point(this.gate), this.point(this.length)], colour);
  }

  /** Cells for a pile that will reach `most` tokens. If they cannot fit, a cell stands for several.
   * @param {number} most */
  pileFor(most) {
    const { width, height } = this.pile;
    /** @param {number} size */
    const capacity = (size) => Math.max(1, Math.floor(width / size) * Math.floor(height / size));
    let size = MOST_CELL;
    while (size > LEAST_CELL && capacity(size) < most) size--;
    const columns = clamp(Math.floor(width / size), 1, most);
    const perCell = Math.ceil(most / capacity(size));
    const [right, bottom] = this.downwards
      ? [Math.round(this.across + (columns * size) / 2), this.gate - 3]
      : [this.gate - 4, this.across - 2];

    /** The cell of the pile's nth token.
     * @param {number} nth @param {Role} colour */
    const cell = (nth, colour) => {
      const index = Math.floor(nth / perCell);
      const [column, row] = [index % columns, Math.floor(index / columns)];
      return box(right - (column + 1) * size, bottom - (row + 1) * size, size, size, colour);
    };

    /** Two blocks, scored into cells: far fewer marks than a box for each.
     * @param {number} tokens @param {Role} colour */
    const marks = (tokens, colour) => {
      const cells = Math.ceil(tokens / perCell);
      const [full, rest] = [Math.floor(cells / columns), cells % columns];
      const [left, top] = [right - columns * size, bottom - full * size];
      const all = [
        box(left, top, columns * size, full * size, colour),
        box(right - rest * size, top - size, rest * size, size, colour),
      ];
      for (let column = 0; column < Math.min(cells, columns); column++) {
        const tall = (full + Number(column < rest)) * size;
        all.push(box(right - column * size - 1, bottom - tall, 1, tall, "page"));
      }
      for (let row = 0; row < full + Number(rest > 0); row++) {
        const wide = (row < full ? columns : rest) * size;
        all.push(box(right - wide, bottom - row * size - 1, wide, 1, "page"));
      }
      return all;
    };

    /** Which of the pile's tokens lies at a point; negative if none.
     * @param {number} x @param {number} y */
    const nthAt = (x, y) => {
      const [column, row] = [Math.floor((right - x) / size), Math.floor((bottom - y) / size)];
      return column >= 0 && column < columns && row >= 0 ? (row * columns + column) * perCell : -1;
    };
    return { cell, marks, nthAt };
  }
}
