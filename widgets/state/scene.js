import { Player } from "#widgets/playback/player.js";
import { LANES, runOf, settingsOf } from "#widgets/playback/run.js";
import { hasClock } from "#widgets/state/figure.js";
import { latestOnly } from "#widgets/state/latest.js";
import * as link from "#widgets/state/link.js";
import { Prediction } from "#widgets/state/prediction.js";
import { speakOfPair } from "#widgets/text/words.js";

// A slider that has been still for this long, with no finger on it, has come to rest.
const SWEEP_REST_MS = 350;

/** The page's state: its settings, the runs that they give, and the place in them. */
export class Scene {
  /** @type {Picked | null} */
  picked = null;
  /** @type {Run | null} */
  comparison = null;
  /** Counts the texts that the user has brought since the page opened, which reuse a name. */
  edition = 0;
  /** What Undo goes back to, until the run changes again.
   * @type {Snapshot | null} */
  beforeReset = null;
  /** What closing the lesson or the tour goes back to.
   * @type {Snapshot | null} */
  beforeLesson = null;
  prediction = new Prediction();
  /** The lesson of the plan that was last open, from which a clicker goes on. */
  reached = "";
  /** In a classroom, the votes.
   * @type {Room | null} */
  room = null;
  /** The newest timeline that the host has given. The page shows this, and never what it waits for.
   * @type {{settings: Settings, timeline: Timeline, recording?: Replay} | null} */
  #simulated = null;
  #sweepTimer = 0;
  /** @type {(() => void)[]} */
  #listeners = [];
  #frozen = 0;
  #reducedMotion;

  /** @param {SceneData} data @param {Host} host @param {Values} values
   * @param {{matches: boolean}} reducedMotion */
  constructor(data, host, values, reducedMotion) {
    this.data = data;
    this.host = host;
    this.values = values;
    this.#reducedMotion = reducedMotion;
    this.player = new Player(() => this.notify());
    if (values.t !== null || values.predict)
      this.player.seek(values.predict ? 0 : Number(values.t));
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  notify() {
    // Before the listeners, of which one keeps the pick for a reload.
    if (this.values.predict) this.prediction.lockIfBegun(this.player);
    for (const listener of this.#listeners) listener();
  }

  get settings() {
    return settingsOf(this.data, this.values);
  }

  /** @returns {Replay | undefined} */
  get recording() {
    return this.data.recordings[this.values.preset];
  }

  get lessonKind() {
    return link.LESSON_KINDS.findLast((kind) => this.values[kind] !== "none");
  }

  /** The lesson, the situation or the step of the tour that is open. */
  get lesson() {
    const kind = this.lessonKind;
    return kind && this.data.lessons[kind][this.values[kind]];
  }

  /** The names of the lessons that a class goes through, in order. */
  get plan() {
    return this.values.plan.length ? this.values.plan : Object.keys(this.data.lessons.lesson);
  }

  /** The parts of the page that are shown. A step of the tour may leave some out, and a recording
   * has nothing to put in the lanes between its events and its chats. */
  get parts() {
    const { show } = this.values;
    const unseen = this.recording && show.includes("model") && show.includes("panes") && "lanes";
    return show.filter((part) => part !== unseen && (this.lesson?.parts?.includes(part) ?? true));
  }

  /** @returns {LaneName[]} */
  get lanes() {
    const { mode } = this.values;
    const there = (this.#simulated ?? this).recording?.lanes ?? LANES;
    return mode !== "compare" && there.includes(mode) ? [mode] : there;
  }

  get animates() {
    return !this.#reducedMotion.matches;
  }

  get autoplays() {
    return this.values.autoplay && !this.values.predict && this.animates && hasClock(this.values);
  }

  /** The values that a link to this state holds: with the clock's place, while that stands still.
   * A link to a question always asks it afresh. */
  get linked() {
    const { player, data, lesson } = this;
    const values = {
      ...this.values,
      ...((this.values.question || lesson?.question) && { predict: true }),
    };
    const still = !player.playing && !player.finished && !values.predict;
    // Rounded up, so that the event at this instant has happened when the link opens.
    const t = Math.ceil(player.t * 1000) / 1000;
    const place = still && t < data.display.t.bounds[1];
    const clock = place ? { t, step: player.stepNumber } : { t: null, step: null };
    return { ...values, ...clock };
  }

  get query() {
    return link.writeLink(this.data, this.linked);
  }

  /** Loads the run that the page opened on. */
  async start() {
    const { step, t, predict } = this.values;
    await this.change({});
    if (step && t !== null && !predict) this.player.stepTo(step);
  }

  /** @param {Changes} changes */
  async change(changes) {
    const anotherRun = Object.keys(changes).some(
      (name) => name in this.data.settings && name !== "stop_cancels",
    );
    // A Stop pressed by hand belongs to that one play. One from a slider stays.
    const forgotten = anotherRun && this.values.stop_once && { stop_at_ms: 0, stop_once: false };
    if (anotherRun) this.beforeReset = null;
    const { lesson, question } = { ...this.values, ...changes };
    if (changes.predict || lesson !== this.values.lesson || question !== this.values.question)
      this.prediction = new Prediction();
    this.values = { ...this.values, ...forgotten, ...changes };
    if (this.plan.includes(this.values.lesson)) this.reached = this.values.lesson;
    const { data, values, settings, recording, edition } = this;
    this.player.setSpeed(this.#frozen ? 0 : values.speed);
    // A prediction and a pressed Stop each last for one play.
    this.player.loops = values.loop && !values.predict && !values.stop_once;
    if ("mode" in changes || "reader" in changes) this.#present();
    this.notify();
    // A lesson that is given own words compares them alone. Of two presets, the later holds.
    const usual = this.lesson && values.preset === "own" ? "preset:own," : "";
    const pinned = values.pin && link.readPin(data, usual + values.pin);
    const compared = recording ? values.fit && settings : pinned && settingsOf(data, pinned);
    await Promise.all([
      this.#loadRun({ preset: values.preset, settings, edition }),
      this.#loadComparison({ settings: compared || null, edition }),
    ]);
  }

  /** For one of a series of changes, as from a dragged slider. The time axis holds still meanwhile.
   * @param {Changes} changes */
  sweep(changes, { held = false } = {}) {
    this.player.sweeping = true;
    clearTimeout(this.#sweepTimer);
    if (!held) this.#sweepTimer = setTimeout(() => this.endSweep(), SWEEP_REST_MS);
    return this.change(changes);
  }

  endSweep() {
    this.player.sweeping = false;
    this.notify();
  }

  /** For a change that starts at this instant: the clock waits for the new run.
   * @param {Changes} changes */
  async changeNow(changes) {
    this.#frozen++;
    await this.change(changes).finally(() => {
      this.player.setSpeed(--this.#frozen ? 0 : this.values.speed);
    });
  }

  /** Plays a new run from its start or, if it should not play, shows it whole.
   * @param {Changes} changes */
  async open(changes) {
    const hidden = changes.predict ?? this.values.predict;
    if (hidden) this.player.seek(0);
    await this.change(changes);
    if (this.autoplays && !hidden) this.player.replay();
    else if (!hidden) this.player.seek(Infinity);
  }

  /** Another preset keeps the clock's place, if that is within its run. What the user has just
   * brought, and a recording, play from the start.
   * @param {string} preset */
  async choosePreset(preset, { brought = false } = {}) {
    const real = this.recording || this.data.recordings[preset];
    // A recording's fitted settings are no part of another preset.
    const fresh = real ? link.lessonValues(this.data, "lesson", "none") : link.PRESET_LENGTHS;
    if (brought) this.edition++;
    await this.change({ ...fresh, preset, fit: false });
    if (brought || real || this.player.finished) await this.open({});
  }

  /** @param {Picked | null} picked */
  pick(picked) {
    if (!picked && !this.picked) return;
    this.picked = picked;
    this.notify();
  }

  /** The lanes and the reader need no host, so they follow at once. */
  #present() {
    if (!this.#simulated) return;
    const { settings, timeline, recording } = this.#simulated;
    speakOfPair(Boolean(recording?.is_pair));
    const run = runOf(this.data, settings, timeline, {
      recording,
      reader: this.values.reader && !recording,
    });
    if (this.picked && this.picked.index >= run.chips.length) this.picked = null;
    this.player.load(run, this.lanes);
  }

  /** @type {(request: {preset: string, settings: Settings, edition: number}) => Promise<void>} */
  #loadRun = latestOnly(async ({ preset, settings }, outdated) => {
    const recording = this.data.recordings[preset];
    const timeline = recording?.timeline ?? (await this.host.simulate(settings, outdated));
    this.#simulated = { settings, timeline, recording };
    this.#present();
  });

  /** @type {(request: {settings: Settings | null, edition: number}) => Promise<void>} */
  #loadComparison = latestOnly(async ({ settings }, outdated) => {
    this.comparison =
      settings && runOf(this.data, settings, await this.host.simulate(settings, outdated), {});
    this.notify();
  });
}
