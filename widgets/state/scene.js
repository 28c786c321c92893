import { Player } from "#widgets/playback/player.js";
import { LANES, recordedRun, settingsOf, simulatedRun } from "#widgets/playback/run.js";
import { install, textsUsedBy } from "#widgets/state/brought.js";
import { hasClock } from "#widgets/state/figure.js";
import { latestOnly } from "#widgets/state/latest.js";
import * as link from "#widgets/state/link.js";
import { after, NOTHING_HIDDEN } from "#widgets/state/question.js";

// A slider that has been still for this long, with no finger on it, has come to rest.
const DRAG_REST_MS = 350;

/** The page's state. Its values change through `apply` alone, and its question through `tell`. */
export class Scene {
  /** @type {Picked | null} */
  picked = null;
  /** @type {Run | null} */
  comparison = null;
  question = NOTHING_HIDDEN;
  /** What Close and Undo go back to, the latest last.
   * @type {Snapshot[]} */
  history = [];
  /** The page's own values of the keys that the open lesson has taken over, such as `show`.
   * @type {Changes} */
  lentToLesson;
  /** Goes up when a text is brought, since a new one takes the name of the one before. */
  textVersion = 0;
  /** Goes up when a lesson or a question is opened or closed. */
  openings = 0;
  /** The lesson of the plan that was last open, from which a clicker goes on. */
  reached = "";
  /** In a classroom, the votes.
   * @type {Room | null} */
  room = null;
  /** Makes the newest run that the host has given. The page shows this, and never what it waits for.
   * @type {(() => Run) | null} */
  #makeRun = null;
  #dragTimer = 0;
  /** @type {(() => void)[]} */
  #listeners = [];
  #changesAwaited = 0;
  #reducedMotion;

  /** @param {SceneData} data @param {Host} host @param {Values} values
   * @param {{matches: boolean}} reducedMotion */
  constructor(data, host, values, reducedMotion) {
    this.data = data;
    this.host = host;
    this.values = values;
    this.lentToLesson = link.lentByLink(data, values);
    this.#reducedMotion = reducedMotion;
    this.player = new Player(() => this.#followClock());
    if (values.predict) this.#setQuestion({ type: "asked" });
    else if (values.t !== null) this.player.seek(values.t);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  notify() {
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
    return link.lessonKindOf(this.values);
  }

  /** The lesson, the situation or the step of the tour that is open. */
  get lesson() {
    return link.lessonOf(this.data, this.values);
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

  /** The lanes on show. */
  get lanes() {
    return this.player.run ? this.player.lanes : this.#lanesOf(this.recording?.lanes ?? LANES);
  }

  get outcomeHidden() {
    return this.question.stage !== "revealed";
  }

  get isVoting() {
    return this.question.stage === "voting";
  }

  /** What Undo goes back to. It lasts from a Reset until the run changes again. */
  get beforeReset() {
    const latest = this.history.at(-1);
    return latest?.reason === "reset" ? latest : undefined;
  }

  /** What closing the lesson, the question or the recording goes back to. */
  get beforeDetour() {
    return this.beforeReset ? undefined : this.history.at(-1);
  }

  get animates() {
    return !this.#reducedMotion.matches;
  }

  get autoplays() {
    return this.values.autoplay && !this.outcomeHidden && this.animates && hasClock(this.values);
  }

  /** The values that a link to this state holds: with the clock's place, while that stands still.
   * A link to a question always asks it afresh. */
  get linked() {
    const { player, data, lesson } = this;
    const asks = this.outcomeHidden || Boolean(this.values.question || lesson?.question);
    const isStill = !player.playing && !player.finished && !asks;
    // Rounded up, so that the event at this instant has happened when the link opens.
    const t = Math.ceil(player.t * 1000) / 1000;
    const hasPlace = isStill && t < data.display.t.bounds[1];
    const clock = hasPlace ? { t, step: player.stepNumber } : { t: null, step: null };
    return { ...this.values, predict: asks, ...clock };
  }

  get query() {
    return link.writeLink(this.data, this.linked);
  }

  /** What a link must not tell others, and a reload must not lose.
   * @returns {Memory} */
  get memory() {
    const { history, question, lentToLesson, reached } = this;
    return { history, question, lentToLesson, reached };
  }

  /** Loads the run that the page opened on.
   * @param {Memory | undefined} memory From before a reload. */
  async start(memory) {
    const { step, t } = this.values;
    if (memory) {
      this.history = memory.history;
      this.lentToLesson = memory.lentToLesson;
      this.reached = memory.reached;
    }
    if (memory && this.outcomeHidden) {
      this.#setQuestion({ type: "restored", question: memory.question });
      if (!this.outcomeHidden) this.player.seek(Infinity);
    }
    await this.apply({});
    if (step && t !== null && !this.outcomeHidden) this.player.stepTo(step);
    // A vote that was revealed has no Run it: its run plays by itself.
    if (this.question.stage === "running" && this.question.vote !== null) this.player.replay();
  }

  /** The one way to change the page. It resolves when the new run is on show.
   * @param {Changes} changes @param {How} how */
  async apply(changes, how = {}) {
    const { restores, clock = "stays" } = how;
    const changesTheRun = Object.keys(changes).some(
      (name) => name in this.data.settings && name !== "stop_cancels",
    );
    this.#moveHistory(how, changesTheRun);
    this.#bring({ ...restores?.texts, ...how.texts });
    if (how.drag) this.#drag(how.drag);
    if (clock === "waits") this.#changesAwaited++;
    this.#setValues(changes, how, changesTheRun);
    try {
      await this.#load();
    } finally {
      if (clock === "waits") this.#changesAwaited--;
      this.#setClockRules();
    }
    if (clock === "opens") this.#open();
    else if (restores && clock === "returns") this.#returnTo(restores);
  }

  /** Moves the question on.
   * @param {QuestionEvent} event */
  tell(event) {
    this.#setQuestion(event);
    this.notify();
  }

  endDrag() {
    this.player.dragged = false;
    this.notify();
  }

  /** @param {Picked | null} picked */
  pick(picked) {
    if (!picked && !this.picked) return;
    this.picked = picked;
    this.notify();
  }

  /** @param {How} how @param {boolean} changesTheRun */
  #moveHistory({ restores, remembers, clock }, changesTheRun) {
    if (restores) this.history = this.history.slice(0, this.history.indexOf(restores));
    const changesItForGood = changesTheRun && !remembers && clock !== "returns";
    if (this.beforeReset && changesItForGood) this.history = [];
    if (remembers) this.history = [...this.history, this.#snapshot(remembers)];
  }

  /** @param {Snapshot["reason"]} reason @returns {Snapshot} */
  #snapshot(reason) {
    const { data, values, player, question } = this;
    return {
      reason,
      values: { ...link.withoutLook(values), ...link.picked(values, this.lentToLesson) },
      texts: textsUsedBy(data, values),
      question,
      t: player.finished ? Infinity : player.t,
      playing: player.playing,
    };
  }

  /** @param {BroughtTexts} texts */
  #bring(texts) {
    if (!Object.keys(texts).length) return;
    install(this.data, texts);
    this.textVersion++;
  }

  /** The time axis holds still until the drag ends.
   * @param {NonNullable<How["drag"]>} drag */
  #drag(drag) {
    this.player.dragged = true;
    clearTimeout(this.#dragTimer);
    if (drag === "stepped") this.#dragTimer = setTimeout(() => this.endDrag(), DRAG_REST_MS);
  }

  /** @param {Changes} changes @param {How} how @param {boolean} changesTheRun */
  #setValues(changes, how, changesTheRun) {
    const before = this.values;
    // A Stop pressed by hand belongs to that one play. One from a slider stays.
    const unstopped = changesTheRun && before.stop_once && { stop_at_ms: 0, stop_once: false };
    const lesson = link.lessonOf(this.data, { ...before, ...changes });
    let own = before;
    if (lesson !== this.lesson) {
      own = { ...before, ...this.lentToLesson };
      this.lentToLesson = link.picked(own, link.borrowedBy(this.data, lesson));
    }
    const values = { ...own, ...unstopped, ...changes };
    const event = how.question ?? this.#eventOf(values, changes, how);
    // The clock of the run that is left must not start the question that comes.
    if (event && values.predict) this.player.rewindQuietly();
    this.values = values;
    if (event) {
      this.openings++;
      this.#setQuestion(event);
    }
    if (this.plan.includes(values.lesson)) this.reached = values.lesson;
    this.#setClockRules();
    if (values.mode !== before.mode || values.reader !== before.reader) this.#present();
    this.notify();
  }

  /** What new values do to the question, if anything.
   * @param {Values} values @param {Changes} changes @param {How} how
   * @returns {QuestionEvent | undefined} */
  #eventOf(values, changes, { restores, clock }) {
    if (restores && clock === "returns") return { type: "restored", question: restores.question };
    const before = this.values;
    const isAnother = values.lesson !== before.lesson || values.question !== before.question;
    if (values.predict) return isAnother || changes.predict ? { type: "asked" } : undefined;
    return isAnother || before.predict ? { type: "closed" } : undefined;
  }

  /** @param {QuestionEvent} event */
  #setQuestion(event) {
    const question = after(this.question, event);
    if (question === this.question) return;
    if (this.question.stage === "revealed" && question.stage !== "revealed")
      this.player.rewindQuietly();
    this.question = question;
    this.values = { ...this.values, predict: this.outcomeHidden };
    this.#setClockRules();
  }

  #setClockRules() {
    const { player, values } = this;
    player.held = this.isVoting;
    player.setSpeed(this.#changesAwaited ? 0 : values.speed);
    // A prediction and a pressed Stop each last for one play.
    player.loops = values.loop && !this.outcomeHidden && !values.stop_once;
  }

  #followClock() {
    const { playing, finished, t } = this.player;
    this.tell({ type: "clock_moved", playing, finished, t });
  }

  /** A new run plays from its start or, if it should not play, shows whole. */
  #open() {
    if (this.autoplays) this.player.replay();
    else if (!this.outcomeHidden) this.player.seek(Infinity);
  }

  /** @param {Snapshot} snapshot */
  #returnTo({ t, playing }) {
    this.player.seek(t);
    if (playing) this.player.play();
  }

  /** The settings of the run that is drawn beside this one: a pin, or the fit of a recording. */
  #comparedSettings() {
    const { data, values } = this;
    if (this.recording) return values.fit ? this.settings : null;
    if (!values.pin) return null;
    // Give a lesson's pinned run the user's own words too, so that only the pinned settings differ.
    const ownWords = this.lesson && values.preset === "own" ? "preset:own," : "";
    const pinned = link.readPin(data, ownWords + values.pin);
    return pinned ? settingsOf(data, pinned) : null;
  }

  #load() {
    const { values, settings, textVersion } = this;
    return Promise.all([
      this.#loadRun({ preset: values.preset, settings, textVersion }),
      this.#loadComparison({ settings: this.#comparedSettings(), textVersion }),
    ]);
  }

  /** @param {LaneName[]} there */
  #lanesOf(there) {
    const { mode } = this.values;
    return mode !== "compare" && there.includes(mode) ? [mode] : there;
  }

  /** The lanes and the reader need no host, so they follow at once. */
  #present() {
    const run = this.#makeRun?.();
    if (!run) return;
    if (this.picked && this.picked.index >= run.chips.length) this.picked = null;
    this.player.load(run, this.#lanesOf(run.laneNames));
  }

  /** @type {(request: {preset: string, settings: Settings, textVersion: number}) => Promise<void>} */
  #loadRun = latestOnly(async ({ preset, settings }, outdated) => {
    const { data, host } = this;
    const recording = data.recordings[preset];
    if (recording) this.#makeRun = () => recordedRun(settings, recording);
    else {
      const timeline = await host.simulate(settings, outdated);
      this.#makeRun = () => simulatedRun(data, settings, timeline, this.values.reader);
    }
    this.#present();
  });

  /** @type {(request: {settings: Settings | null, textVersion: number}) => Promise<void>} */
  #loadComparison = latestOnly(async ({ settings }, outdated) => {
    const timeline = settings && (await this.host.simulate(settings, outdated));
    this.comparison = timeline && settings && simulatedRun(this.data, settings, timeline, false);
    this.notify();
  });
}
