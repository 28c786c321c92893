import { find } from "#widgets/dom.js";
import { drawerView } from "#widgets/explore/drawer.js";
import { playInView, reportHeight } from "#widgets/hosts/embedding.js";
import { connectShare } from "#widgets/hosts/share.js";
import { Plot } from "#widgets/plots/canvas.js";
import { gridView } from "#widgets/plots/grid.js";
import { lanesView } from "#widgets/plots/lanes.js";
import { Pointing } from "#widgets/plots/pointing.js";
import { waterfallView } from "#widgets/plots/waterfall.js";
import { frameRequester } from "#widgets/state/clock.js";
import { addressKeeper, readLink } from "#widgets/state/link.js";
import { LANES } from "#widgets/state/moment.js";
import { Scene } from "#widgets/state/scene.js";
import { bannerView } from "#widgets/views/banner.js";
import { connectControls } from "#widgets/views/controls.js";
import { connectDialogs } from "#widgets/views/dialogs.js";
import { hudView } from "#widgets/views/hud.js";
import { connectKeys } from "#widgets/views/keys.js";
import { connectLayout } from "#widgets/views/layout.js";
import { milestonesView } from "#widgets/views/milestones.js";
import { modelView } from "#widgets/views/model.js";
import { showNotice } from "#widgets/views/notices.js";
import { paneView } from "#widgets/views/pane.js";
import { tokenCardView } from "#widgets/views/token_card.js";
import { transportView } from "#widgets/views/transport.js";

const PLOT_VIEWS = { grid: gridView, lanes: lanesView, waterfall: waterfallView };

/** BokehJS comes last in the page, so the words are there before it. */
export const pageLoaded = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(null);
  else document.addEventListener("DOMContentLoaded", resolve);
});

/** The JSON that `widgets/hosts/page.py` wrote into the page. @param {string} id */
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
    const outcomeHidden = scene.values.predict;
    const frame = {
      ...played,
      outcomeHidden,
      picked: scene.picked,
      ghost: outcomeHidden ? null : scene.ghost,
    };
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
