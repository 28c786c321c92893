import { changeDetector, findAll } from "#widgets/dom.js";
import { fitFrame, playInView, reportHeight } from "#widgets/embed/frame.js";
import { connectShare } from "#widgets/embed/share.js";
import { drawerView } from "#widgets/explore/drawer.js";
import { addressKeeper, readAddress, recall } from "#widgets/page/address.js";
import { pageData } from "#widgets/page/arriving.js";
import { Frames } from "#widgets/playback/clock.js";
import { LANES } from "#widgets/playback/run.js";
import { Pointing } from "#widgets/plots/pointing.js";
import { opensWithTheQuestion } from "#widgets/state/figure.js";
import { Scene } from "#widgets/state/scene.js";
import { say, useWords } from "#widgets/text/words.js";
import { bannerView } from "#widgets/views/banner/banner.js";
import { connectControls } from "#widgets/views/controls/controls.js";
import { connectKeys } from "#widgets/views/controls/keys.js";
import { connectLayout } from "#widgets/views/layout.js";
import { showFailures, showNotice } from "#widgets/views/notices.js";
import { fitProjector } from "#widgets/views/projector.js";
import { modelView } from "#widgets/views/stage/model.js";
import { numbersView } from "#widgets/views/stage/numbers.js";
import { paneView } from "#widgets/views/stage/pane.js";
import { promptView } from "#widgets/views/stage/prompt.js";
import { termsView } from "#widgets/views/terms.js";
import { captionView } from "#widgets/views/transport/caption.js";
import { transportView } from "#widgets/views/transport/transport.js";

export const root = /** @type {HTMLElement} */ (document.getElementById("scene"));

/** @type {SceneData} */
export const data = await pageData("scene-data");
useWords(data.words);

/** @typedef {(plots: Plot[], scene: Scene, pointing: Pointing) => View} PlotsView */
/** A page loads the scripts of the plots that it shows, and no others.
 * @type {{group: PlotGroup, parts: Values["show"], load: () => Promise<PlotsView>}[]} */
const PLOTS = [
  {
    group: "grid",
    parts: ["model"],
    load: async () => (await import("#widgets/plots/grid/grid.js")).gridView,
  },
  {
    group: "lanes",
    parts: ["lanes"],
    load: async () => (await import("#widgets/plots/lanes/lanes.js")).lanesView,
  },
  {
    group: "time",
    parts: ["arrivals", "waterfall"],
    load: async () => (await import("#widgets/plots/time/time_plots.js")).timePlotsView,
  },
];

/** Draws the views, each time that the scene changes and for as long as it plays. */
class Drawing {
  /** @type {View[]} */
  views = [];
  /** @type {Plot[]} */
  #plots = [];
  /** @type {Map<PlotGroup, Promise<void>>} */
  #plotViews = new Map();
  #scene;

  /** @param {Scene} scene */
  constructor(scene) {
    this.#scene = scene;
    this.pointing = new Pointing(scene);
    this.frames = new Frames(
      () => {
        scene.player.tick();
        this.#draw();
      },
      () => {
        for (const plot of this.#plots) plot.paint();
      },
    );
    scene.onChange(this.frames.now);
  }

  /** @param {PlotGroup} group */
  embed = async (group) => {
    const [{ Plot }] = await Promise.all([
      import("#widgets/plots/plot.js"),
      this.#scene.host.bokeh(),
    ]);
    const places = findAll(root, `[data-plot=${group}]`);
    const made = await Plot.embed(places, data, group, this.frames.now);
    this.#plots.push(...made);
    return made;
  };

  /** Loads the plots that are shown and not yet there. A lesson may bring one in later. */
  loadPlots() {
    const { show } = this.#scene.values;
    for (const plots of PLOTS) {
      const isShown = plots.parts.some((part) => show.includes(part));
      if (isShown && !this.#plotViews.has(plots.group))
        this.#plotViews.set(plots.group, this.#addPlots(plots));
    }
    return Promise.all(this.#plotViews.values());
  }

  /** @param {(typeof PLOTS)[number]} plots */
  async #addPlots({ group, load }) {
    const [view, made] = await Promise.all([load(), this.embed(group)]);
    this.views.push(view(made, this.#scene, this.pointing));
    this.frames.now();
  }

  #draw() {
    const { player, outcomeHidden, comparison, picked } = this.#scene;
    const played = player.frame();
    if (!played) return;
    const frame = {
      ...played,
      outcomeHidden,
      comparison: outcomeHidden ? null : comparison,
      picked,
      standsMs: this.frames.intervalMs,
    };
    for (const view of this.views) view(frame);
    if (frame.playing) this.frames.soon();
  }
}

/** @param {Scene} scene @param {Values} linked What the page opened on. */
function autoplay(scene, linked) {
  if (!scene.autoplays || linked.t !== null || !scene.player.finished) return;
  if (opensWithTheQuestion(linked)) scene.player.introduce();
  else scene.player.replay();
}

/** @param {Scene} scene @param {Drawing} drawing @param {() => Promise<unknown>} drawerBuilt */
async function start(scene, drawing, drawerBuilt) {
  const isFramed = window !== parent;
  const linked = scene.values;
  const firstRun = scene.start(recall(data));
  delete document.documentElement.dataset.unread;
  if (isFramed) {
    fitFrame(root);
    reportHeight(root, scene);
  }
  // If the first run fails, that shows as a notice, and the next change tries again.
  await Promise.all([drawing.loadPlots(), firstRun.catch((error) => void Promise.reject(error))]);
  const showChanged = changeDetector();
  scene.onChange(() => showChanged(scene.values.show) && drawing.loadPlots());
  drawing.loadPlots();
  if (!isFramed) scene.onChange(addressKeeper(scene));
  playInView(root, scene.player, () => autoplay(scene, linked));
  await drawerBuilt();
  drawing.frames.now();
  requestAnimationFrame(() =>
    requestAnimationFrame(() => root.toggleAttribute("data-ready", true)),
  );
}

/** Brings the scene's markup to life. The host computes, and draws nothing.
 * @param {Host} host @param {string} figure The keys that a snippet gives. */
export function mount(host, figure = "") {
  showFailures(root);
  const { values, problems } = readAddress(data, figure);
  if (problems.length)
    showNotice(root, "link", say("notice.link", { problems: problems.join(" ") }));
  const scene = new Scene(data, host, values, matchMedia("(prefers-reduced-motion: reduce)"));
  const drawing = new Drawing(scene);
  for (const connect of [connectControls, connectLayout, fitProjector, connectKeys, connectShare])
    connect(root, scene);
  const drawer = drawerView(root, scene, drawing.embed);
  drawing.views.push(
    bannerView(root, scene),
    numbersView(root, scene),
    promptView(root),
    modelView(root),
    ...LANES.map((lane) => paneView(root, lane, drawing.pointing)),
    transportView(root, scene),
    captionView(root, scene),
    termsView(root),
    drawer.view,
  );
  start(scene, drawing, drawer.built);
  return scene;
}
