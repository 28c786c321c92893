// Moves an element steadily from one transform to another. While the clock runs, the browser's
// compositor does the moving, so it stays smooth however seldom the page itself is drawn.

import { clamp } from "#sim/numbers.js";
import { changeDetector } from "#widgets/dom.js";

const MOST_DRIFT_MS = 40;

export class Glider {
  #element;
  /** @type {Animation | undefined} */
  #animation;
  /** When the present glide began, in the document's time. */
  #began = 0;
  #wayChanged = changeDetector();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  /** @param {(share: number) => string} transformAt For a share of the way, from 0 to 1.
   * @param {Span} span When it sets out and when it arrives, on the run's clock.
   * @param {Frame} frame */
  follow(transformAt, [leaves, arrives], { moment: { t }, speed }) {
    if (!speed) return this.rest(transformAt(clamp((t - leaves) / (arrives - leaves), 0, 1) || 0));
    const from = transformAt(0);
    const to = transformAt(1);
    const duration = (arrives - leaves) / speed;
    const began = Number(document.timeline.currentTime) - (t - leaves) / speed;
    if (
      !this.#wayChanged(from, to, leaves, duration) &&
      Math.abs(began - this.#began) < MOST_DRIFT_MS
    )
      return;
    this.#animation?.cancel();
    this.#animation = this.#element.animate({ transform: [from, to] }, { duration, fill: "both" });
    this.#animation.startTime = began;
    this.#began = began;
  }

  /** @param {string} transform */
  rest(transform) {
    if (!this.#wayChanged(transform)) return;
    this.#animation?.cancel();
    this.#element.style.transform = transform;
  }
}
