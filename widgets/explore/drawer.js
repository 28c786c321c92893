// The Explore drawer. Each view is built when it is first opened.

import { find, findAll, onClicks, setShown, setText } from "#widgets/dom.js";
import { connectAsk } from "#widgets/explore/lessons/ask.js";
import { connectLessons } from "#widgets/explore/lessons/lessons.js";
import { connectPredictions } from "#widgets/explore/lessons/predictions.js";
import { isBare, isFigure } from "#widgets/state/figure.js";
import { say } from "#widgets/text/words.js";

/** A view's script is loaded when it is first opened. The menus need none.
 * @type {Partial<Record<Values["view"], () => Promise<Builder>>>} */
const BUILDERS = {
  sweep: async () => (await import("#widgets/explore/curves/sweep.js")).sweepView,
  inside: async () => (await import("#widgets/explore/odds/inside.js")).insideView,
  odds: async () => (await import("#widgets/explore/odds/odds.js")).oddsView,
  words: async () => (await import("#widgets/explore/words.js")).wordsView,
  context: async () => (await import("#widgets/explore/context.js")).contextView,
  conversation: async () =>
    (await import("#widgets/explore/curves/conversation.js")).conversationView,
  wire: async () => (await import("#widgets/explore/wire.js")).wireView,
};
const NEED_NO_RUN = ["odds", "words"];
const FRAME_GROWS_WITHIN_MS = 1000;

/** @param {Scene} scene */
function whyNotShown({ values: { view }, outcomeHidden, recording }) {
  if (!BUILDERS[view]) return "";
  if (outcomeHidden) return say("explore.after_the_run");
  if (!recording || NEED_NO_RUN.includes(view)) return "";
  return say("explore.needs_simulation");
}

/** On a narrow screen the drawer lies below the scene, where its opening would go unseen.
 * @param {HTMLElement} drawer */
function bringIntoView(drawer) {
  const scroll = () => drawer.scrollIntoView({ block: window === parent ? "start" : "nearest" });
  scroll();
  // A frame that grows to hold the drawer does so a moment later, and then the post has to scroll.
  addEventListener("resize", scroll, { signal: AbortSignal.timeout(FRAME_GROWS_WITHIN_MS) });
}

/** Returns a function that puts the drawer in its place, and tells whether that is inline: right under
 * a lesson's words, where a phone shows it. In a figure, it stands among the parts.
 * @param {HTMLElement} root @param {HTMLElement} drawer */
function placer(root, drawer) {
  const home = drawer.previousElementSibling;
  /** @param {boolean} followsLesson @param {Values} values */
  return (followsLesson, values) => {
    const inline = followsLesson && window === parent && matchMedia("(width < 68rem)").matches;
    const usual = isFigure(values) ? find(root, "timeline") : home;
    const above = inline ? find(root, "banner") : usual;
    if (drawer.previousElementSibling !== above) above?.after(drawer);
    return drawer.classList.toggle("inline", inline);
  };
}

/** A bare view has only the controls that its figure names.
 * @param {HTMLElement[]} extras @param {Values} values */
function showExtras(extras, values) {
  const named = new Set(/** @type {string[]} */ (values.controls));
  for (const extra of extras)
    setShown(extra, !isBare(values) || named.has(`${extra.dataset.extra}`));
}

/** Which of the drawer's tabs and parts show.
 * @param {HTMLElement} root @param {Scene} scene @param {HTMLElement} drawer */
function connectTabs(root, scene, drawer) {
  const opener = find(root, "explore");
  const excuseLine = find(drawer, "drawer-excuse");
  const [tabs, groups, parts, extras] = ["views", "group", "for", "extra"].map((name) =>
    findAll(drawer, `[data-${name}]`),
  );
  const place = placer(root, drawer);
  /** @type {Values["view"]} */
  let last = "lessons";
  let shown = scene.values.view !== "none";
  // A lesson's own view waits for its run, unless the reader has asked for the drawer meanwhile.
  let askedDuring = -1;

  onClicks(root, {
    explore: () => {
      askedDuring = scene.openings;
      return scene.apply({
        view: shown ? "none" : scene.values.view === "none" ? last : scene.values.view,
      });
    },
    "drawer-close": () => {
      scene.apply({ view: "none" });
      opener.focus();
    },
  });
  for (const tab of tabs) {
    const view = /** @type {Values["view"]} */ (tab.dataset.views?.split(" ")[0]);
    tab.addEventListener("click", () => {
      askedDuring = scene.openings;
      scene.apply({ view });
    });
  }

  scene.onChange(() => {
    const { view } = scene.values;
    const excuse = whyNotShown(scene);
    showExtras(extras, scene.values);
    // A view that a lesson or a situation brings does not take the reader away from its words.
    const isBrought = view === scene.lesson?.values.view && askedDuring !== scene.openings;
    const open = view !== "none" && !(isBrought && scene.outcomeHidden) && !scene.isVoting;
    const wasShown = shown;
    const isInline = place(open && isBrought && scene.lessonKind === "lesson", scene.values);
    shown = open && !isInline;
    setShown(drawer, open);
    drawer.dataset.view = view;
    opener.ariaExpanded = String(shown);
    if (open) last = view;
    setText(excuseLine, excuse);
    const holdsView = (names = "") => names.split(" ").includes(view);
    for (const tab of tabs) tab.ariaPressed = String(holdsView(tab.dataset.views));
    for (const group of groups) setShown(group, holdsView(group.dataset.group));
    for (const part of parts) setShown(part, !excuse && holdsView(part.dataset.for));
    if (!wasShown && shown && !isBrought && drawer.offsetTop > 0) bringIntoView(drawer);
  });
}

/** `built` resolves when the view that is open has been built, or has failed.
 * @param {HTMLElement} root @param {Scene} scene @param {Parameters<Builder>[2]} embed
 * @returns {{view: View, built: () => Promise<unknown>}} */
export function drawerView(root, scene, embed) {
  const drawer = find(root, "drawer");
  /** @type {Map<string, View | "failed">} */
  const views = new Map();
  /** @type {Map<string, Promise<void>>} */
  const builds = new Map();
  connectLessons(drawer, scene);
  connectAsk(drawer, scene);
  connectPredictions(root, scene);
  connectTabs(root, scene, drawer);
  // A view that failed is tried again when it is next opened.
  scene.onChange(() => {
    for (const [name, view] of views)
      if (view === "failed" && name !== scene.values.view)
        for (const map of [views, builds]) map.delete(name);
  });

  /** @param {Values["view"]} name @param {() => Promise<Builder>} load */
  async function build(name, load) {
    try {
      const builder = await load();
      views.set(name, await builder(drawer, scene, embed));
    } catch (error) {
      views.set(name, "failed");
      Promise.reject(error); // it shows as a notice
    }
    scene.notify();
  }

  async function built() {
    const name = scene.values.view;
    const load = BUILDERS[name];
    if (load && !whyNotShown(scene) && !builds.has(name)) builds.set(name, build(name, load));
    await builds.get(name);
  }

  /** @type {View} */
  function view(frame) {
    const name = scene.values.view;
    if (!BUILDERS[name] || whyNotShown(scene)) return;
    const open = views.get(name);
    if (!builds.has(name)) built();
    else if (typeof open === "function") open(frame);
  }
  return { view, built };
}
