import { latestOnly } from "#widgets/state/latest.js";
import * as link from "#widgets/state/link.js";
import { Player } from "#widgets/state/player.js";
import { LANES, runOf } from "#widgets/state/run.js";

/** The settings to simulate, with both lengths given. A recording has no tokens of its own, so the
 * default preset stands in for it.
 * @param {SceneData} data @param {Values} values */
export function settingsOf({ settings, presets, recordings }, values) {
  const { lengths } = presets[values.preset] ?? recordings[values.preset];
  return /** @type {Settings} */ ({
    ...Object.fromEntries(Object.values(settings).map(({ name }) => [name, values[name]])),
    preset: presets[values.preset] ? values.preset : settings.preset.default,
    prompt_tokens: values.prompt_tokens ?? lengths.prompt_tokens,
    reply_tokens: values.reply_tokens ?? lengths.reply_tokens,
  });
}

/** The page's state: its settings, the runs that they give, and the place in them. */
export class Scene {
  /** @type {Picked | null} */
  picked = null;
  /** @type {Run | null} */
  comparison = null;
  /** Counts the texts that the user has brought since the page opened, which reuse a name. */
  edition = 0;
  /** A Stop pressed by hand belongs to that one play. One from a link or a slider stays. */
  stoppedByHand = false;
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
    if (values.t !== null || values.predict) this.player.seek(values.t ?? 0);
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

  /** The lesson or the situation that is open. */
  get lesson() {
    const kind = link.LESSON_KINDS.find((each) => this.values[each] !== "none");
    return kind && this.data.lessons[kind][this.values[kind]];
  }

  get lanes() {
    const { mode } = this.values;
    const there = this.recording?.lanes ?? LANES;
    return mode !== "compare" && there.includes(mode) ? [mode] : there;
  }

  get autoplays() {
    return this.values.autoplay && !this.values.predict && !this.#reducedMotion.matches;
  }

  /** The query of a link to this state. It holds the clock's place while that stands still. */
  get query() {
    const { player, values, data } = this;
    const still = !player.playing && !player.finished && !values.predict;
    // Rounded up, so that the event at this instant has happened when the link opens.
    const t = Math.ceil(player.t * 1000) / 1000;
    return link.writeLink(data, { ...values, t: still && t < data.display.t.bounds[1] ? t : null });
  }

  /** @param {Changes} changes */
  async change(changes) {
    const anotherRun = Object.keys(changes).some(
      (name) => name in this.data.settings && name !== "stop_cancels",
    );
    const forgotten = anotherRun && this.stoppedByHand && { stop_at_ms: 0 };
    if (anotherRun) this.stoppedByHand = false;
    this.values = { ...this.values, ...forgotten, ...changes };
    const { data, values, settings, recording, lanes, edition } = this;
    this.player.setSpeed(this.#frozen ? 0 : values.speed);
    this.notify();
    const pinned = values.pin && link.readPin(data, values.pin);
    const compared = recording ? values.fit && settings : pinned && settingsOf(data, pinned);
    await Promise.all([
      this.#loadRun({ preset: values.preset, settings, lanes, reader: values.reader, edition }),
      this.#loadComparison({ settings: compared || null, edition }),
    ]);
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

  /** A new question is worth watching, so a finished run gives way to it playing.
   * @param {string} preset */
  choosePreset(preset) {
    const real = this.recording || this.data.recordings[preset];
    // A recording's fitted settings are no part of another preset.
    const fresh = real ? link.lessonValues(this.data, "lesson", "none") : link.PRESET_LENGTHS;
    const changes = { ...fresh, preset, fit: false };
    return this.player.finished || real ? this.open(changes) : this.change(changes);
  }

  /** @param {Picked | null} picked */
  pick(picked) {
    if (!picked && !this.picked) return;
    this.picked = picked;
    this.notify();
  }

  /** @type {(request: {preset: string, settings: Settings, lanes: LaneName[], reader: boolean, edition: number}) => Promise<void>} */
  #loadRun = latestOnly(async ({ preset, settings, lanes, reader }) => {
    const recording = this.data.recordings[preset];
    const timeline = recording?.timeline ?? (await this.host.simulate(settings));
    const run = runOf(this.data, settings, timeline, { recording, reader: reader && !recording });
    if (this.picked && this.picked.index >= run.chips.length) this.picked = null;
    this.player.load(run, lanes);
  });

  /** @type {(request: {settings: Settings | null, edition: number}) => Promise<void>} */
  #loadComparison = latestOnly(async ({ settings }) => {
    this.comparison =
      settings && runOf(this.data, settings, await this.host.simulate(settings), {});
    this.notify();
  });
}
