// The still part of the waterfall: the whole run, drawn once.

import { box, label } from "#widgets/plots/canvas.js";
import { spread } from "#widgets/plots/notes.js";
import { PAINTERS } from "#widgets/plots/waterfall_rows.js";
import { endOf } from "#widgets/state/moment.js";

/** @typedef {import("#widgets/plots/canvas.js").Mark} Mark */
/** @typedef {{kind: keyof typeof PAINTERS, lane: LaneName, name: string, color: string}} RowPlan */
/** @typedef {RowPlan & {top: number, height: number}} Row */

const NOTE_HEIGHT = 15;
const NAMES = { streaming: "Streaming", buffered: "Buffered" };

/** An axis ends at a round number, so that a small change moves the marks and not the axis. @param {number} value */
export function roundUp(value) {
  if (!(value > 0)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  const steps = [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10];
  return power * (steps.find((step) => step * power >= value) ?? 10);
}

/** @param {Pick<Frame, "run" | "lanes" | "ghost">} frame @returns {RowPlan[]} */
export function rowsOf({ run, lanes, ghost }) {
  /** @type {RowPlan[]} */
  const rows = [{ kind: "model", lane: lanes[0], name: "Model", color: "ink" }];
  for (const lane of lanes) {
    rows.push({ kind: "lane", lane, name: NAMES[lane], color: lane });
    if (run.reader) rows.push({ kind: "reader", lane, name: "Reader", color: "reader" });
    if (ghost && lane === lanes[0]) {
      rows.push({ kind: "ghost", lane, name: run.recording ? "Fitted" : "Pinned", color: "muted" });
    }
  }
  return rows;
}

export class WaterfallLayout {
  /** @param {import("#widgets/plots/canvas.js").Plot} plot @param {Frame} frame */
  constructor(plot, frame) {
    const { run, lanes, ghost } = frame;
    this.plot = plot;
    this.run = run;
    this.ghost = ghost;
    this.left = plot.textWidth("names", NAMES.streaming) + 8;
    this.right = plot.width - 16;
    this.span = roundUp(Math.max(endOf(run, lanes), ghost ? endOf(ghost, lanes) : 0));
    const rows = rowsOf(frame);
    const pitch = (plot.height - 3) / rows.length;
    /** @type {Row[]} */
    this.rows = rows.map((row, index) => ({
      ...row,
      top: Math.round(index * pitch + NOTE_HEIGHT),
      height: Math.max(4, Math.min(26, Math.round(pitch - NOTE_HEIGHT - 1))),
    }));
  }

  /** @param {number} t */
  x(t) {
    return this.left + (t / this.span) * (this.right - this.left);
  }

  /** @param {number} x */
  time(x) {
    return ((x - this.left) / (this.right - this.left)) * this.span;
  }

  /** @param {Row} row @param {number} from @param {number} to @param {string} color */
  bar(row, from, to, color, alpha = 1) {
    const width = Math.max(2, this.x(to) - this.x(from));
    return box(this.x(from), row.top, width, row.height, color, alpha);
  }

  /** A line from an instant up to its note. @param {Row} row @param {number} t @param {string} color */
  flag(row, t, color) {
    return box(this.x(t) - 0.5, row.top - 13, 1, 13, color);
  }

  /** Veiled, the notes stay away, since they give the outcome. @param {boolean} outcomeHidden @returns {Record<string, Mark[]>} */
  marks(outcomeHidden) {
    /** @type {Record<string, Mark[]>} */
    const layers = { bars: [], hatched: [], names: [], notes: [] };
    for (const row of this.rows) {
      const notes = PAINTERS[row.kind](this, row, layers);
      layers.names.push(label(0, row.top + row.height / 2, row.name, row.color));
      if (!outcomeHidden)
        layers.notes.push(...spread(this.plot, notes, this.left, row.top - NOTE_HEIGHT / 2));
    }
    return layers;
  }
}
