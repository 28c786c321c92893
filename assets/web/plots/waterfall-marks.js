// The still part of the waterfall: the whole run, drawn once.

import { spread } from "tl/plots/notes.js";
import { box, label } from "tl/plots/plot.js";
import { count, duration } from "tl/scene/format.js";
import { countUpTo, endOf, tokensIn } from "tl/scene/moment.js";

/** @typedef {import("tl/plots/plot.js").Plot} Plot */
/** @typedef {import("tl/plots/plot.js").Mark} Mark */
/** @typedef {import("tl/plots/notes.js").Note} Note */
/** @typedef {{name: "model" | LaneName, top: number, height: number}} Row */

const NOTE_HEIGHT = 15;
const NAMES = { model: "Model", streaming: "Streaming", buffered: "Buffered" };

/** The axis ends at a round time, so that a small change moves the bars and not the axis. @param {number} ms */
function roundUp(ms) {
  const power = 10 ** Math.floor(Math.log10(ms));
  const steps = [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10];
  return power * (steps.find((step) => step * power >= ms) ?? 10);
}

export class WaterfallLayout {
  /** @param {Plot} plot @param {Run} run @param {LaneName[]} lanes */
  constructor(plot, run, lanes) {
    this.plot = plot;
    this.run = run;
    this.left = plot.textWidth("names", NAMES.streaming) + 8;
    this.right = plot.width - 16;
    this.span = roundUp(endOf(run.timeline));
    const pitch = (plot.height - 3) / (lanes.length + 1);
    /** @type {Row[]} */
    this.rows = /** @type {Row["name"][]} */ (["model", ...lanes]).map((name, index) => ({
      name,
      top: Math.round(index * pitch + NOTE_HEIGHT),
      height: Math.min(26, Math.round(pitch - NOTE_HEIGHT - 1)),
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

  /** @returns {Record<string, Mark[]>} */
  marks() {
    /** @type {Record<string, Mark[]>} */
    const layers = { bars: [], hatched: [], names: [], notes: [] };
    for (const row of this.rows) {
      const { name } = row;
      const notes = name === "model" ? this.#model(row, layers) : this.#lane(row, name, layers);
      const color = name === "model" ? "ink" : name;
      layers.names.push(label(0, row.top + row.height / 2, NAMES[name], color));
      layers.notes.push(...spread(this.plot, notes, this.left, row.top - NOTE_HEIGHT / 2));
    }
    return layers;
  }

  /** @param {Row} row @param {Record<string, Mark[]>} layers @returns {Note[]} */
  #model(row, layers) {
    const { arrived, prefill_began, written } = this.run.timeline;
    const [first, last] = [written[0], written[written.length - 1]];
    const phases = [
      { name: "network", color: "network", from: 0, to: arrived },
      { name: "queue", color: "queue", from: arrived, to: prefill_began },
      { name: "writing", color: "generation", from: first, to: last },
      { name: "prefill", color: "prefill", from: prefill_began, to: first },
    ].filter(({ from, to }) => to > from);
    return phases.map(({ name, color, from, to }) => {
      // Too narrow to hatch, prefill is a solid sliver.
      const hatched = name === "prefill" && this.x(to) - this.x(from) > 6;
      layers[hatched ? "hatched" : "bars"].push(this.bar(row, from, to, color));
      const timed = `${name} ${duration(to - from)}`;
      const full =
        name === "writing"
          ? `writing ${count(written.length, "token")}, ${duration(to - from)}`
          : timed;
      return { x: this.x(from), color, texts: [full, timed, name] };
    });
  }

  /** @param {Row} row @param {LaneName} name @param {Record<string, Mark[]>} layers @returns {Note[]} */
  #lane(row, name, { bars }) {
    const { timeline } = this.run;
    const lane = timeline[name];
    const { ttft_ms: ttft, total_ms: total } = lane.figures;
    const [first, last] = [this.x(ttft), this.x(total)];
    /** @type {Note[]} */
    const notes = [];

    // The wait for the first word, as a thin line.
    bars.push(box(this.left, row.top + row.height / 2 - 0.5, first - this.left, 1, name));
    if (timeline.stall) {
      const [from, to] = timeline.stall;
      bars.push(this.bar(row, from, to, "stall", 0.25));
      if (row === this.rows[1]) {
        const burst = this.#burst(lane, to);
        const timed = `stall ${duration(to - from)}`;
        const full =
          burst > 1 && name === "streaming" ? `${timed}, then ${burst} tokens at once` : timed;
        notes.push({ x: this.x(from), color: "stall", texts: [full, timed, "stall"] });
      }
    }
    bars.push(...this.#landings(row, lane, name));
    for (const x of [first, last]) bars.push(box(x - 0.5, row.top - 13, 1, 13, name));

    const [early, late] = [`TTFT ${duration(ttft)}`, `total ${duration(total)}`];
    if (ttft === total) {
      const both = `TTFT and total ${duration(total)}`;
      notes.push({
        x: last - 4,
        ends: true,
        color: name,
        texts: [`everything at once: ${both}`, both],
      });
    } else {
      notes.push(
        { x: first + 4, color: name, texts: [`first word: ${early}`, early] },
        { x: last - 4, ends: true, color: name, texts: [late] },
      );
    }
    return notes;
  }

  /** The tokens that leave together at `t`. @param {Lane} lane @param {number} t */
  #burst(lane, t) {
    const before = lane.departed.findIndex((departed) => departed >= t);
    return before < 0 ? 0 : tokensIn(lane, countUpTo(lane.departed, t)) - tokensIn(lane, before);
  }

  /** A tick for each landing, thicker for more tokens. Ticks that touch are one mark. @param {Row} row @param {Lane} lane @param {string} color */
  #landings(row, lane, color) {
    /** @type {{left: number, right: number}[]} */
    const ticks = [];
    for (let packet = 0; packet < lane.landed.length; ) {
      const next = countUpTo(lane.landed, lane.landed[packet]);
      const tokens = tokensIn(lane, next) - tokensIn(lane, packet);
      const room = this.x(lane.landed[next] ?? this.span * 2) - this.x(lane.landed[packet]);
      const half =
        Math.min(
          7,
          tokens > 1 ? 2 + Math.log2(tokens) * 0.8 : Math.max(1.2, Math.min(2.5, room / 2)),
        ) / 2;
      const x = this.x(lane.landed[packet]);
      const last = ticks.at(-1);
      if (last && x - half < last.right + 0.5) last.right = Math.max(last.right, x + half);
      else ticks.push({ left: x - half, right: x + half });
      packet = next;
    }
    return ticks.map(({ left, right }) => box(left, row.top, right - left, row.height, color));
  }
}
