import { drawerView } from "tl/drawer/drawer.js";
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
import { bannerView } from "tl/views/banner.js";
import { connectControls } from "tl/views/controls.js";
import { connectDialogs } from "tl/views/dialogs.js";
import { hudView } from "tl/views/hud.js";
import { connectKeys } from "tl/views/keys.js";
import { connectLayout } from "tl/views/layout.js";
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
export const pageLoaded = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(null);
  else document.addEventListener("DOMContentLoaded", resolve);
});

/** The JSON that `widgets/page.py` wrote into the page. @param {string} id */
export const pageData = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "");

/**
 * Brings the scene's markup to life. The host computes, and draws nothing.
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
  const { player } = scene;
  const pointing = new Pointing(scene);
  /** @type {Plot[]} */
  const plots = [];

  const draw = () => {
    const played = player.frame();
    if (!played) return;
    const veiled = scene.values.predict;
    const frame = { ...played, veiled, picked: scene.picked, ghost: veiled ? null : scene.ghost };
    for (const view of views) view(frame);
    if (frame.playing) requestFrame();
  };
  const requestFrame = frameRequester(draw, () => {
    for (const plot of plots) plot.paint();
  });

  /** @param {string} name */
  const embed = async (name) => {
    await pageLoaded;
    const plot = await Plot.embed(find(root, name), data.figures[name], requestFrame);
    plots.push(plot);
    requestFrame();
    return plot;
  };

  scene.onChange(requestFrame);
  connectControls(root, scene);
  connectLayout(root, scene);
  connectKeys(root, scene);
  connectShare(root, scene);
  connectDialogs(root);
  const views = [
    bannerView(root, scene),
    hudView(root),
    modelView(root),
    ...LANES.map((lane) => paneView(root, lane, pointing)),
    transportView(root, scene),
    milestonesView(root),
    tokenCardView(root, scene),
    drawerView(root, scene, () => embed("curves")),
  ];

  const start = async () => {
    const framed = window !== parent;
    root.toggleAttribute("data-framed", framed);
    const firstRun = scene.change({});
    delete document.documentElement.dataset.unread;
    if (framed) reportHeight(root, scene);
    const embedding = Object.entries(PLOT_VIEWS).map(async ([name, view]) => {
      views.push(view(await embed(name), scene, pointing));
    });
    await Promise.all([firstRun, ...embedding]);
    if (!framed) scene.onChange(addressKeeper(() => scene.query));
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
