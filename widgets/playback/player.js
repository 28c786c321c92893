// The clock runs in the browser, so the host sends a timeline once for each change and nothing in play.

import { clamp } from "#sim/numbers.js";
import { Clock } from "#widgets/playback/clock.js";
import { eventsOf, momentAfter, nameOf } from "#widgets/playback/events.js";
import { momentAt } from "#widgets/playback/moment.js";
import { endOf } from "#widgets/playback/run.js";

// Before a first play the question is typed, so that the eye has time to arrive.
const ASKING_MS = 2200;
// A looping run stays on its end for this long, to be read.
const LOOP_REST_MS = 3000;

/** The place in a run: playing, paused at an instant, or stopped on one event.
 * The clock of a finished run stands at Infinity. Any other keeps its place when a shorter run
 * ends before it, and so is still there when the run grows again. */
export class Player {
  /** @type {Run | null} */
  run = null;
  /** @type {LaneName[]} */
  lanes = [];
  /** While a slider is moving, the end of a run is not the end of the play. */
  dragged = false;
  loops = false;
  /** While a class votes, the clock stays at the start. */
  held = false;
  #clock = new Clock();
  #askedFrom = -1;
  /** @type {{events: import("#widgets/playback/events.js").RunEvent[], index: number} | null} */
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
    return clamp(this.#clock.now, 0, this.end);
  }

  get playing() {
    return this.#clock.running;
  }

  get finished() {
    const stepping = this.#stepping;
    return stepping ? stepping.index === stepping.events.length - 1 : this.t >= this.end;
  }

  /** Which of this instant's events Step stopped on, counted from 1. */
  get stepNumber() {
    if (!this.#stepping) return null;
    const { events, index } = this.#stepping;
    return index + 1 - events.findIndex(({ t }) => t === events[index].t);
  }

  /** @param {Run} run @param {LaneName[]} lanes */
  load(run, lanes) {
    const at = this.#stepping && this.finished ? Infinity : this.#clock.now;
    this.run = run;
    this.lanes = lanes;
    this.#move({ at });
  }

  play() {
    this.#move({ at: this.t >= this.end ? 0 : this.t, running: true });
  }

  pause() {
    if (this.playing) this.seek(this.t);
  }

  replay() {
    this.#move({ at: 0, running: true });
  }

  /** Plays from before Send. */
  introduce() {
    this.#askedFrom = -ASKING_MS * this.#clock.speed;
    this.#move({ at: this.#askedFrom, running: true });
  }

  /** A reader who has paused stays paused, ready to step. */
  restart() {
    this.#move({ at: 0, running: this.playing || this.finished });
  }

  /** @param {number} t */
  seek(t) {
    this.#move({ at: t >= this.end ? Infinity : Math.max(0, t), running: false });
  }

  /** For a change that tells the listeners itself, once it is whole. */
  rewindQuietly() {
    this.#stepping = null;
    this.#clock.set({ at: 0, running: false });
  }

  /** @param {number} speed */
  setSpeed(speed) {
    this.#clock.set({ speed });
  }

  /** @param {1 | -1} direction */
  step(direction) {
    if (!this.run) return;
    const t = this.t;
    const events = this.#stepping?.events ?? eventsOf(this.run, this.lanes);
    const latest = t > 0 ? events.findLastIndex((event) => event.t <= t) : 0;
    const between = !this.#stepping && direction < 0 && events[latest].t < t;
    this.#stopOn(events, between ? latest : (this.#stepping?.index ?? latest) + direction);
  }

  /** Stops on one of the events of the latest instant that has any.
   * @param {number} stepNumber */
  stepTo(stepNumber) {
    if (!this.run) return;
    const events = eventsOf(this.run, this.lanes);
    const last = events.findLastIndex(({ t }) => t <= this.t);
    const first = events.findIndex(({ t }) => t === events[last].t);
    this.#stopOn(events, Math.min(last, first + stepNumber - 1));
  }

  /** @returns {Omit<Frame, "standsMs" | "picked" | "comparison" | "outcomeHidden"> | null} */
  frame() {
    const { run, lanes } = this;
    if (!run) return null;
    const now = this.#clock.now;
    const stepping = this.#stepping;
    const { playing, end } = this;
    const t = clamp(now, 0, end);
    return {
      run,
      lanes,
      playing,
      finished: stepping ? this.finished : t >= end,
      speed: playing && now >= 0 && t < end ? this.#clock.speed : 0,
      typed: now < 0 ? 1 - now / this.#askedFrom : null,
      moment: stepping ? momentAfter(run, stepping.events, stepping.index) : momentAt(run, t),
      event: stepping ? nameOf(run, stepping.events[stepping.index]) : "",
    };
  }

  /** Ends or repeats a play that has reached its end. Call it before each frame.
   * A looping run plays on through its rest, so that Pause stops it there too. */
  tick() {
    if (this.t < this.end || !this.playing || this.dragged) return;
    const { now, speed } = this.#clock;
    if (!this.loops) this.pause();
    else if (now > this.end + LOOP_REST_MS * speed) this.replay();
  }

  /** @param {import("#widgets/playback/events.js").RunEvent[]} events @param {number} wanted */
  #stopOn(events, wanted) {
    if (this.held) return;
    const index = clamp(wanted, 0, events.length - 1);
    this.#clock.set({ at: events[index].t, running: false });
    this.#stepping = { events, index };
    this.#onChange();
  }

  /** @param {{at?: number, running?: boolean}} change */
  #move(change) {
    this.#stepping = null;
    this.#clock.set(this.held ? { at: 0, running: false } : change);
    this.#onChange();
  }
}
