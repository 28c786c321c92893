// The Explore drawer. Each view is built when it is first opened.

import { find, findAll, setShown, setText } from "#widgets/dom.js";
import { contextView } from "#widgets/explore/context.js";
import { conversationView } from "#widgets/explore/conversation.js";
import { insideView } from "#widgets/explore/inside.js";
import { lessonsView, situationsView } from "#widgets/explore/lessons.js";
import { oddsView } from "#widgets/explore/odds.js";
import { sweepView } from "#widgets/explore/sweep.js";
import { wireView } from "#widgets/explore/wire.js";
import { wordsView } from "#widgets/explore/words.js";

/** @typedef {import("#widgets/state/scene.js").Scene} Scene */
/** @typedef {{curves(): Promise<import("#widgets/plots/canvas.js").Plot>, candidates(): Promise<Candidates>}} Shared */
/** @typedef {(panel: HTMLElement, scene: Scene, shared: Shared) => View | Promise<View>} Builder */

/** @type {Record<string, Builder>} */
const BUILDERS = {
  lessons: lessonsView,
  situations: situationsView,
  sweep: sweepView,
  inside: insideView,
  odds: oddsView,
  words: wordsView,
  context: contextView,
  conversation: conversationView,
  wire: wireView,
};
const MENUS = ["lessons", "situations"];
const NEED_NO_RUN = [...MENUS, "odds", "words"];

/** @template T @param {() => T} create */
function once(create) {
  /** @type {T | undefined} */
  let made;
  return () => {
    made ??= create();
    return made;
  };
}

/** @param {HTMLElement} root @param {Scene} scene @param {Shared["curves"]} embedCurves @returns {View} */
export function drawerView(root, scene, embedCurves) {
  const [drawer, opener, excuse] = ["drawer", "explore", "drawer-excuse"].map((name) =>
    find(root, name),
  );
  const shared = { curves: once(embedCurves), candidates: once(() => scene.host.candidates()) };
  const tabs = findAll(drawer, "[data-view]");
  const parts = findAll(drawer, "[data-for]");
  /** @type {Map<string, View | null>} */
  const views = new Map();
  let last = MENUS[0];
  let shown = scene.values.view;

  opener.addEventListener("click", () =>
    scene.change({ view: scene.values.view === "none" ? last : "none" }),
  );
  find(drawer, "drawer-close").addEventListener("click", () => {
    scene.change({ view: "none" });
    opener.focus();
  });
  for (const tab of tabs)
    tab.addEventListener("click", () => scene.change({ view: tab.dataset.view }));

  const whyNot = () => {
    const { view, predict } = scene.values;
    if (predict && !MENUS.includes(view)) return "This opens once the run has been played.";
    const simulated = !scene.recording || NEED_NO_RUN.includes(view);
    return simulated
      ? ""
      : "This view needs a simulated preset. A recording does not tell these things.";
  };

  scene.onChange(() => {
    const { view, predict } = scene.values;
    const open = view !== "none" && (!predict || !scene.lesson || MENUS.includes(view));
    setShown(drawer, open);
    opener.ariaExpanded = String(open);
    if (open) last = view;
    setText(excuse, whyNot());
    for (const tab of tabs) tab.ariaPressed = String(tab.dataset.view === view);
    for (const part of parts)
      setShown(part, !whyNot() && `${part.dataset.for}`.split(" ").includes(view));
    // On a narrow screen the drawer lies below the scene, where its opening would go unseen.
    const below = shown === "none" && open && !scene.lesson && drawer.offsetTop > 0;
    if (below) drawer.scrollIntoView({ block: window === parent ? "start" : "nearest" });
    shown = view;
  });

  return (frame) => {
    const { view } = scene.values;
    if (drawer.hidden || whyNot()) return;
    if (views.has(view)) return views.get(view)?.(frame);
    views.set(view, null);
    Promise.resolve(BUILDERS[view](drawer, scene, shared)).then((built) => {
      views.set(view, built);
      scene.notify();
    });
  };
}
