import { Clock } from "#widgets/state/clock.js";
import { eventsOf, momentAfter, nameOf } from "#widgets/state/events.js";
import { momentAt } from "#widgets/state/moment.js";
import { endOf } from "#widgets/state/run.js";

/** The place in a run: playing, paused at an instant, or stopped on one event. */
export class Player {
  /** @type {Run | null} */
  run = null;
  /** @type {LaneName[]} */
  lanes = [];
  #clock = new Clock();
  /** @type {{events: import("#widgets/state/events.js").RunEvent[], index: number} | null} */
  #stepping = null;
  #onChange;

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    this.#clock.set({ at: Infinity });
  }

  get end() {
    return this.run ? endOf(this.run, this.lanes) : Infinity;
  }

  get t() {
    return Math.min(this.#clock.now, this.end);
  }

  get playing() {
    return this.#clock.running;
  }

  get finished() {
    const stepping = this.#stepping;
    return stepping ? stepping.index === stepping.events.length - 1 : this.t >= this.end;
  }

  /** Keeps the clock's place. A finished run stays finished.
   * @param {Run} run @param {LaneName[]} lanes */
  load(run, lanes) {
    const at = this.t >= this.end ? Infinity : this.#clock.now;
    [this.run, this.lanes] = [run, lanes];
    this.#move({ at });
  }

  play() {
    this.#move({ at: this.t >= this.end ? 0 : this.t, running: true });
  }

  pause() {
    if (this.playing) this.#move({ running: false });
  }

  replay() {
    this.#move({ at: 0, running: true });
  }

  /** A reader who has paused stays paused, ready to step. */
  restart() {
    this.#move({ at: 0, running: this.playing || this.finished });
  }

  /** @param {number} t */
  seek(t) {
    this.#move({ at: Math.max(0, t), running: false });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#clock.set({ speed });
  }

  /** Past the last event, it starts again.
   * @param {1 | -1} direction */
  step(direction) {
    if (!this.run) return;
    const t = this.t;
    const events = this.#stepping?.events ?? eventsOf(this.run, this.lanes);
    const latest = t > 0 ? events.findLastIndex((event) => event.t <= t) : 0;
    const between = !this.#stepping && direction < 0 && events[latest].t < t;
    const wanted = between ? latest : (this.#stepping?.index ?? latest) + direction;
    const index = Math.max(0, wanted) % events.length;
    this.#clock.set({ at: events[index].t, running: false });
    this.#stepping = { events, index };
    this.#onChange();
  }

  /** @returns {Omit<Frame, "picked" | "comparison" | "outcomeHidden"> | null} */
  frame() {
    const { run, lanes, t } = this;
    if (!run) return null;
    if (this.playing && t >= this.end) this.pause();
    const stepping = this.#stepping;
    return {
      run,
      lanes,
      playing: this.playing,
      finished: stepping ? this.finished : t >= this.end,
      moment: stepping ? momentAfter(run, stepping.events, stepping.index) : momentAt(run, t),
      event: stepping ? nameOf(run, stepping.events[stepping.index]) : "",
    };
  }

  /** @param {{at?: number, running?: boolean}} change */
  #move(change) {
    this.#stepping = null;
    this.#clock.set(change);
    this.#onChange();
  }
}
