import { findAll } from "#widgets/dom.js";
import { fitFrame, playInView, reportHeight } from "#widgets/embed/frame.js";
import { connectShare } from "#widgets/embed/share.js";
import { drawerView } from "#widgets/explore/drawer.js";
import { addressKeeper, readAddress, resume } from "#widgets/page/address.js";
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
import { questionView } from "#widgets/views/stage/prompt.js";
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

/** Brings the scene's markup to life. The host computes, and draws nothing.
 * @param {Host} host @param {string} figure The keys that a snippet gives. */
export function mount(host, figure = "") {
  showFailures(root);
  const { values, problems } = readAddress(data, figure);
  if (problems.length)
    showNotice(root, "link", say("notice.link", { problems: problems.join(" ") }));
  const scene = new Scene(data, host, values, matchMedia("(prefers-reduced-motion: reduce)"));
  resume(scene);
  const pointing = new Pointing(scene);
  /** @type {Plot[]} */
  const plots = [];

  const draw = () => {
    const played = scene.player.frame();
    if (!played) return;
    const outcomeHidden = scene.values.predict;
    const comparison = outcomeHidden ? null : scene.comparison;
    const frame = {
      ...played,
      outcomeHidden,
      comparison,
      picked: scene.picked,
      standsMs: frames.intervalMs,
    };
    for (const view of views) view(frame);
    if (frame.playing) frames.soon();
  };
  const frames = new Frames(draw, () => {
    for (const plot of plots) plot.paint();
  });

  /** @param {PlotGroup} group */
  const embed = async (group) => {
    const [{ Plot }] = await Promise.all([import("#widgets/plots/plot.js"), host.bokeh()]);
    const made = await Plot.embed(findAll(root, `[data-plot=${group}]`), data, group, frames.now);
    plots.push(...made);
    return made;
  };

  scene.onChange(frames.now);
  for (const connect of [connectControls, connectLayout, fitProjector, connectKeys, connectShare])
    connect(root, scene);
  const drawer = drawerView(root, scene, embed);
  const views = [
    bannerView(root, scene),
    numbersView(root, scene),
    questionView(root),
    modelView(root),
    ...LANES.map((lane) => paneView(root, lane, pointing)),
    transportView(root, scene),
    captionView(root, scene),
    termsView(root),
    drawer.view,
  ];

  const start = async () => {
    const framed = window !== parent;
    const firstRun = scene.start();
    delete document.documentElement.dataset.unread;
    if (framed) {
      fitFrame(root);
      reportHeight(root, scene);
    }
    await Promise.all([
      ...PLOTS.filter(({ parts }) => parts.some((part) => values.show.includes(part))).map(
        async ({ group, load }) => {
          const [view, made] = await Promise.all([load(), embed(group)]);
          views.push(view(made, scene, pointing));
        },
      ),
      // If the first run fails, that shows as a notice, and the next change tries again.
      firstRun.catch((error) => void Promise.reject(error)),
    ]);
    if (!framed) scene.onChange(addressKeeper(scene));
    playInView(root, scene.player, () => {
      if (!scene.autoplays || values.t !== null || !scene.player.finished) return;
      if (opensWithTheQuestion(values)) scene.player.introduce();
      else scene.player.replay();
    });
    await drawer.built();
    frames.now();
    requestAnimationFrame(() =>
      requestAnimationFrame(() => root.toggleAttribute("data-ready", true)),
    );
  };
  start();
  return scene;
}
