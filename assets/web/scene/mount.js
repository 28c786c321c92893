import { gridView } from "tl/plots/grid.js";
import { lanesView } from "tl/plots/lanes.js";
import { Plot } from "tl/plots/plot.js";
import { waterfallView } from "tl/plots/waterfall.js";
import { frameRequester } from "tl/scene/clock.js";
import { find } from "tl/scene/dom.js";
import { playInView, reportHeight } from "tl/scene/embedding.js";
import { addressKeeper, readLink } from "tl/scene/link.js";
import { LANES } from "tl/scene/moment.js";
import { Scene } from "tl/scene/scene.js";
import { connectControls } from "tl/views/controls.js";
import { connectDialogs } from "tl/views/dialogs.js";
import { hudView } from "tl/views/hud.js";
import { connectKeys } from "tl/views/keys.js";
import { milestonesView } from "tl/views/milestones.js";
import { modelView } from "tl/views/model.js";
import { showNotice } from "tl/views/notices.js";
import { paneView } from "tl/views/pane.js";
import { Pointing } from "tl/views/pointing.js";
import { connectShare } from "tl/views/share.js";
import { tokenCardView } from "tl/views/token-card.js";
import { transportView } from "tl/views/transport.js";

const PLOT_VIEWS = { grid: gridView, lanes: lanesView, waterfall: waterfallView };

/** BokehJS comes last in the page, so the words are there before it. */
const bokehLoaded = () =>
  new Promise((resolve) => {
    if (document.readyState !== "loading") resolve(null);
    else document.addEventListener("DOMContentLoaded", resolve);
  });

/** The scene's markup and its data, as `widgets/page.py` wrote them. */
export const pageParts = () => ({
  root: /** @type {HTMLElement} */ (document.getElementById("scene")),
  /** @type {SceneData} */
  data: JSON.parse(document.getElementById("scene-data")?.textContent ?? ""),
});

/**
 * Brings the scene's markup to life. The host supplies timelines, and nothing else.
 * @param {HTMLElement} root
 * @param {SceneData} data
 * @param {Host} host
 */
export function mount(root, data, host) {
  const { values, problems } = readLink(data, location.search);
  if (problems.length) {
    showNotice(root, "link", `In this link, ${problems.join(" ")} The rest of it applies.`);
  }
  const scene = new Scene(data, host, values);
  const pointing = new Pointing(scene);
  /** @type {Plot[]} */
  const plots = [];
  const views = [
    hudView(root),
    modelView(root),
    ...LANES.map((lane) => paneView(root, lane, pointing)),
    transportView(root, scene),
    milestonesView(root),
    tokenCardView(root),
  ];

  const requestFrame = frameRequester(
    () => {
      const frame = scene.player.frame();
      if (!frame) return;
      for (const view of views) view({ ...frame, picked: scene.picked });
      if (frame.playing) requestFrame();
    },
    () => {
      for (const plot of plots) plot.paint();
    },
  );
  scene.onChange(requestFrame);
  connectControls(root, scene);
  connectKeys(root, scene);
  connectShare(root, scene);
  connectDialogs(root);

  const embedPlots = async () => {
    await bokehLoaded();
    const embedding = Object.entries(PLOT_VIEWS).map(async ([name, view]) => {
      const plot = await Plot.embed(find(root, name), data.figures[name], requestFrame);
      plots.push(plot);
      views.push(view(plot, scene, pointing));
    });
    await Promise.all(embedding);
  };

  const framed = window !== parent;
  root.toggleAttribute("data-framed", framed);
  const start = async () => {
    const firstRun = scene.change({});
    delete document.documentElement.dataset.unread;
    if (framed) reportHeight(root, scene);
    await Promise.all([firstRun, embedPlots()]);
    if (!framed) scene.onChange(addressKeeper(() => scene.query));
    const { player } = scene;
    playInView(root, player, () => {
      if (scene.autoplays && values.t === null && player.finished) player.replay();
    });
    requestFrame();
    requestAnimationFrame(() =>
      requestAnimationFrame(() => root.toggleAttribute("data-ready", true)),
    );
  };
  start();
  return scene;
}
