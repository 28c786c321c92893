import { PRESET_LENGTHS, writeLink } from "tl/scene/link.js";
import { LANES } from "tl/scene/moment.js";
import { Player } from "tl/scene/player.js";

/** The page's state: its settings, the run that they give, and the place in it. */
export class Scene {
  /** @type {Picked | null} */
  picked = null;
  /** @type {(() => void)[]} */
  #listeners = [];
  #asking = false;
  /** The settings last sent to the host, as JSON. */
  #asked = "";
  #replayNext = false;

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
    if (values.t !== null) this.player.seek(values.t);
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  notify() {
    for (const listener of this.#listeners) listener();
  }

  /** The scenario alone, with the preset's lengths filled in. @returns {Values} */
  get settings() {
    const { values } = this;
    const preset = this.data.presets[values.preset];
    return {
      ...Object.fromEntries(Object.keys(this.data.settings).map((name) => [name, values[name]])),
      prompt_tokens: values.prompt_tokens ?? preset.prompt_tokens,
      reply_tokens: values.reply_tokens ?? preset.ids.length,
    };
  }

  /** @returns {LaneName[]} */
  get lanes() {
    return this.values.mode === "compare" ? LANES : [this.values.mode];
  }

  /** The query of a link to this state. It holds the clock's place while that stands still. */
  get query() {
    const { player } = this;
    const paused = !player.playing && !player.finished;
    // Rounded up, so that the event at this instant has happened when the link opens.
    const t = paused ? Math.ceil(player.t * 1000) / 1000 : null;
    return writeLink(this.data, { ...this.values, t });
  }

  /**
   * @param {Values} changes
   * @param {{replay?: boolean}} options `replay` starts the new run from its beginning.
   */
  async change(changes, { replay = false } = {}) {
    const { player } = this;
    this.values = { ...this.values, ...changes };
    this.#replayNext ||= replay;
    player.setSpeed(this.values.speed);
    if (player.run && "mode" in changes) player.load(player.run, this.lanes);
    this.notify();
    await this.#catchUp();
  }

  /** A new question is worth watching, so a finished run gives way to it playing. @param {string} preset */
  choosePreset(preset) {
    this.#asked = ""; // own words change under one name
    return this.change(
      { preset, ...PRESET_LENGTHS },
      { replay: this.player.finished && this.autoplays },
    );
  }

  get autoplays() {
    return this.values.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  }

  /** @param {Picked | null} picked */
  pick(picked) {
    if (!picked && !this.picked) return;
    this.picked = picked;
    this.notify();
  }

  /** One request at a time, always for the newest settings, so a fast drag leaves no backlog. */
  async #catchUp() {
    if (this.#asking) return;
    this.#asking = true;
    try {
      while (this.#asked !== JSON.stringify(this.settings)) {
        const { settings } = this;
        this.#asked = JSON.stringify(settings);
        const preset = this.data.presets[settings.preset];
        const timeline = await this.host.simulate(settings);
        if (this.picked && this.picked.index >= timeline.written.length) this.picked = null;
        this.player.load({ settings, preset, timeline }, this.lanes);
      }
      if (this.#replayNext) this.player.replay();
    } finally {
      this.#asking = this.#replayNext = false;
    }
  }
}
