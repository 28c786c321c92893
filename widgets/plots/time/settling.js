// Axes hold still while a slider moves, so that its effect shows, and then ease to fit.

import { Clock } from "#widgets/playback/clock.js";

const EASING_MS = 400;

export class Settling {
  /** 0 while the axes hold, and 1 once they fit. */
  progress = 1;
  #clock = new Clock();
  /** @type {Record<string, number>} */
  #held = {};
  /** @type {Record<string, number>} */
  #shown = {};

  constructor() {
    this.#clock.set({ at: Infinity });
  }

  get easing() {
    return this.#clock.running && this.progress < 1;
  }

  /** Call this once for each frame.
   * @param {boolean} holds @param {boolean} eases */
  update(holds, eases) {
    if (holds) {
      this.#held = { ...this.#shown };
      this.#clock.set({ at: 0, running: false });
    } else if (this.progress < 1) this.#clock.set(eases ? { running: true } : { at: Infinity });
    const share = Math.min(1, this.#clock.now / EASING_MS);
    this.progress = share * share * (3 - 2 * share);
  }

  /** Where one end of an axis stands now, on its way to where it would fit.
   * @param {string} name @param {number} fitting */
  towards(name, fitting) {
    const held = this.progress < 1 ? (this.#held[name] ?? fitting) : fitting;
    this.#shown[name] = held + (fitting - held) * this.progress;
    return this.#shown[name];
  }
}
