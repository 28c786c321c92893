// The only module that reads wall time.

import { clamp } from "#sim/numbers.js";

/** Simulated time, anchored to wall time so that slow frames and hidden tabs cause no drift. */
export class Clock {
  running = false;
  #speed = 1;
  #at = 0;
  #since = 0;

  get now() {
    return this.#at + (this.running ? (performance.now() - this.#since) * this.#speed : 0);
  }

  get speed() {
    return this.#speed;
  }

  /** @param {{at?: number, running?: boolean, speed?: number}} change */
  set({ at = this.now, running = this.running, speed = this.#speed }) {
    this.#at = at;
    this.running = running;
    this.#speed = speed;
    this.#since = performance.now();
  }
}

// While the clock runs, drawing is given about this share of the time, within these intervals.
// What glides needs no drawing, so a slow device shows its words in larger steps and stays smooth.
const DRAWING_SHARE = 0.25;
const LEAST_INTERVAL_MS = 20;
const MOST_INTERVAL_MS = 160;

/** Decides which of the browser's frames are drawn. */
export class Frames {
  #asked = false;
  #timer = 0;
  #drawnAt = 0;
  #costMs = 0;
  #draw;
  #paint;

  /** A frame has two callbacks because Bokeh takes in new data in microtasks, and those finish
   * between the two.
   * @param {() => void} draw @param {() => void} paint */
  constructor(draw, paint) {
    this.#draw = draw;
    this.#paint = paint;
  }

  get intervalMs() {
    return clamp(this.#costMs / DRAWING_SHARE, LEAST_INTERVAL_MS, MOST_INTERVAL_MS);
  }

  /** For a change, which is drawn in the very next frame. */
  now = () => {
    clearTimeout(this.#timer);
    if (this.#asked) return;
    this.#asked = true;
    requestAnimationFrame(() => {
      this.#asked = false;
      this.#drawnAt = performance.now();
      this.#draw();
    });
    requestAnimationFrame(this.#paint);
  };

  /** For the running clock. Call it while drawing. */
  soon() {
    // A timer runs after the browser has laid out and painted the frame, and so can time it.
    this.#timer = setTimeout(() => {
      const spent = performance.now() - this.#drawnAt;
      this.#costMs += (Math.min(MOST_INTERVAL_MS, spent) - this.#costMs) / 4;
      this.#timer = setTimeout(this.now, this.intervalMs - spent);
    });
  }
}
