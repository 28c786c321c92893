import { latestOnly } from "#widgets/state/latest.js";
import {
  LESSON_KINDS,
  lessonValues,
  PRESET_LENGTHS,
  readPin,
  writeLink,
} from "#widgets/state/link.js";
import { LANES } from "#widgets/state/moment.js";
import { Player } from "#widgets/state/player.js";

/** @param {Values} settings @param {Preset} preset @param {Timeline} timeline @param {Recording} [recording] @returns {Run} */
function runOf(settings, preset, timeline, recording) {
  /** @param {Lane} lane */
  const paintsOf = ({ smoothed, last_token, landed, delivered }) =>
    smoothed ?? { last_token: last_token.slice(0, delivered), at: landed.slice(0, delivered) };
  const paints = { streaming: paintsOf(timeline.streaming), buffered: paintsOf(timeline.buffered) };
  const chips = recording ? paints.streaming.at : timeline.written;
  return { settings, preset, timeline, paints, chips, reader: false, recording };
}

/** The page's state: its settings, the runs that they give, and the place in them. */
export class Scene {
  /** @type {Picked | null} */
  picked = null;
  /** @type {Run | null} */
  ghost = null;
  /** Counts presets that have come since the page opened, which may reuse a name. */
  edition = 0;
  /** A Stop pressed by hand belongs to that one play. One from a link or a slider stays. */
  stoppedByHand = false;
  /** @type {(() => void)[]} */
  #listeners = [];
  #frozen = 0;

  /**
   * @param {SceneData} data
   * @param {Host} host
   * @param {Values} values
   */
  constructor(data, host, values) {
    this.data = data;
    this.host = host;
    this.values = values;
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

  /** The scenario alone, with the preset's lengths filled in. @param {Values} values @returns {Values} */
  #filledIn(values) {
    const preset = this.data.presets[values.preset];
    return {
      ...Object.fromEntries(Object.keys(this.data.settings).map((name) => [name, values[name]])),
      prompt_tokens: values.prompt_tokens ?? preset.prompt_tokens,
      reply_tokens: values.reply_tokens ?? Math.min(preset.pieces.length, 20_000),
    };
  }

  get settings() {
    return this.#filledIn(this.values);
  }

  get recording() {
    return this.data.presets[this.values.preset].recording;
  }

  get lesson() {
    const kind = LESSON_KINDS.find((each) => this.values[each] !== "none");
    return kind && this.data.lessons[kind][this.values[kind]];
  }

  /** @returns {LaneName[]} */
  get lanes() {
    const { mode } = this.values;
    const there = this.recording?.lanes ?? LANES;
    return there.includes(mode) ? [mode] : there;
  }

  get autoplays() {
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return this.values.autoplay && !this.values.predict && !still;
  }

  /** The query of a link to this state. It holds the clock's place while that stands still. */
  get query() {
    const { player, values } = this;
    const latest = /** @type {Quantity} */ (this.data.display.t).limits[1];
    const paused = !player.playing && !player.finished && !values.predict && player.t < latest;
    // Rounded up, so that the event at this instant has happened when the link opens.
    return writeLink(this.data, {
      ...values,
      t: paused ? Math.ceil(player.t * 1000) / 1000 : null,
    });
  }

  /** @param {Values} changes */
  async change(changes) {
    const anotherRun = Object.keys(changes).some(
      (name) => name in this.data.settings && name !== "stop_cancels",
    );
    const forgotten = anotherRun && this.stoppedByHand && { stop_at_ms: 0 };
    if (anotherRun) this.stoppedByHand = false;
    this.values = { ...this.values, ...forgotten, ...changes };
    const { values, settings, recording, lanes, edition } = this;
    this.player.setSpeed(this.#frozen ? 0 : values.speed);
    this.notify();
    const pinned = values.pin && readPin(this.data, values.pin);
    const ghost = recording ? values.fit && settings : pinned && this.#filledIn(pinned);
    await Promise.all([
      this.#loadRun({ settings, lanes, reader: values.reader && !recording, edition }),
      this.#loadGhost({ settings: ghost || null, edition }),
    ]);
  }

  /** For a change that starts at this instant: the clock waits for the new run. @param {Values} changes */
  async changeNow(changes) {
    this.#frozen++;
    await this.change(changes);
    this.#frozen--;
    await this.change({});
  }

  /** Plays a new run from its start or, if it should not play, shows it whole. @param {Values} changes */
  async open(changes) {
    const hidden = changes.predict ?? this.values.predict;
    if (hidden) this.player.seek(0);
    await this.change(changes);
    if (this.autoplays && !hidden) this.player.replay();
    else if (!hidden) this.player.seek(Number.POSITIVE_INFINITY);
  }

  /** A new question is worth watching, so a finished run gives way to it playing. @param {string} preset */
  choosePreset(preset) {
    const real = this.recording || this.data.presets[preset].recording;
    // A recording's fitted settings are no part of another preset.
    const fresh = real ? lessonValues(this.data, "lesson", "none") : PRESET_LENGTHS;
    const changes = { ...fresh, preset, fit: false };
    return this.player.finished || real ? this.open(changes) : this.change(changes);
  }

  /** @param {Picked | null} picked */
  pick(picked) {
    if (!picked && !this.picked) return;
    this.picked = picked;
    this.notify();
  }

  /** @param {Values} settings */
  async #simulated(settings) {
    const preset = this.data.presets[settings.preset];
    return runOf(settings, preset, await this.host.simulate(settings));
  }

  /** @type {(request: {settings: Values, lanes: LaneName[], reader: boolean, edition: number}) => Promise<void>} */
  #loadRun = latestOnly(async ({ settings, lanes, reader }) => {
    const preset = this.data.presets[settings.preset];
    const { recording } = preset;
    const run = recording
      ? runOf(settings, preset, recording.timeline, recording)
      : await this.#simulated(settings);
    if (this.picked && this.picked.index >= run.chips.length) this.picked = null;
    this.player.load({ ...run, reader }, lanes);
  });

  /** @type {(request: {settings: Values | null, edition: number}) => Promise<void>} */
  #loadGhost = latestOnly(async ({ settings }) => {
    this.ghost = settings && (await this.#simulated(settings));
    this.notify();
  });
}
