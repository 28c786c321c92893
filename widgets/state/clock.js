// The only module that reads wall time.

/** Simulated time, anchored to wall time so that slow frames and hidden tabs cause no drift. */
export class Clock {
  running = false;
  #speed = 1;
  #at = 0;
  #since = 0;

  get now() {
    return this.#at + (this.running ? (performance.now() - this.#since) * this.#speed : 0);
  }

  /** @param {{at?: number, running?: boolean, speed?: number}} change */
  set({ at = this.now, running = this.running, speed = this.#speed }) {
    [this.#at, this.running, this.#speed, this.#since] = [at, running, speed, performance.now()];
  }
}

/** Returns a function that asks for one frame. The frame has two callbacks because Bokeh takes in
 * new data in microtasks, and those finish between the two.
 * @param {() => void} update @param {() => void} paint */
export function frameRequester(update, paint) {
  let asked = false;
  return () => {
    if (asked) return;
    asked = true;
    requestAnimationFrame(() => {
      asked = false;
      update();
    });
    requestAnimationFrame(paint);
  };
}
