// The stretch of time that the time plots show.

import { clamp } from "#sim/numbers.js";

export class TimeAxis {
  /** The whole run, in ms. */
  span = 0;
  #plots;
  #range;

  /** @param {Plot[]} plots @param {() => void} onChange */
  constructor(plots, onChange) {
    this.#plots = plots;
    this.#range = plots[0].model.x_range;
    this.#range.change.connect(() => {
      // Bokeh's wheel does not stop at the shortest view.
      const { start, end, min_interval } = this.#range;
      if (end - start < min_interval * 0.99 && this.zoomed) this.show(start * 1000, 0);
      onChange();
    });
  }

  /** Either plot may be left out of a page. */
  get plot() {
    return this.#plots.findLast(({ shown }) => shown) ?? this.#plots[0];
  }

  /** @returns {TimeView} */
  get view() {
    const from = this.#range.start * 1000;
    const to = this.#range.end * 1000;
    return { from, to, msPerPixel: (to - from) / Math.max(1, this.plot.frame.bbox.width) };
  }

  get zoomed() {
    return this.view.to - this.view.from < this.span * 0.999;
  }

  /** @param {{clientX: number, clientY: number}} event */
  timeAt = (event) => this.plot.locate(event)[0] * 1000;

  /** @param {number} from @param {number} length */
  show(from, length) {
    const shown = Math.min(this.span, Math.max(this.#range.min_interval * 1000, length));
    const start = clamp(from, 0, this.span - shown);
    for (const plot of this.#plots) plot.setRange("x", start / 1000, (start + shown) / 1000);
  }

  reset() {
    this.show(0, this.span);
  }

  /** A zoom outlasts a change of run, so that a slider's effect can be watched closely.
   * @param {number} span */
  setSpan(span) {
    const { zoomed } = this;
    const { from, to } = this.view;
    this.span = span;
    this.#range.bounds = [0, span / 1000];
    this.show(from, zoomed ? to - from : span);
  }

  /** The lower of the plots on show carries the axis.
   * @param {boolean} withTimes */
  label(withTimes) {
    for (const plot of this.#plots) {
      const [axis] = plot.model.below;
      axis.setv({ visible: plot === this.plot, major_label_text_alpha: Number(withTimes) });
      axis.ticker.desired_num_ticks = Math.max(3, Math.round(plot.width / 130));
    }
  }

  /** @param {number} factor @param {number} around */
  zoom(factor, around) {
    const { from, to } = this.view;
    const fixed = around >= from && around <= to ? around : (from + to) / 2;
    this.show(fixed - (fixed - from) / factor, (to - from) / factor);
  }

  /** @param {number} share Of the width. */
  pan(share) {
    const { from, to } = this.view;
    this.show(from + share * (to - from), to - from);
  }

  /** @param {number} t @param {number} share How far across it then stands. */
  bringIntoView(t, share = 0.5) {
    const { from, to } = this.view;
    if (t < from || t > to) this.show(t - (to - from) * share, to - from);
  }
}
