import { openStory } from "tl/scene/actions.js";
import { button, changeDetector, find, make } from "tl/scene/dom.js";

/** @typedef {import("tl/drawer/drawer.js").Builder} Builder */

/** @param {HTMLElement} list @param {import("tl/scene/scene.js").Scene} scene @param {StoryKind} kind @returns {View} */
function menu(list, scene, kind) {
  let group = "";
  const entries = Object.entries(scene.data.stories[kind]).map(([name, story], index) => {
    if (story.group && story.group !== group) list.append(make("h3", "", story.group));
    group = story.group ?? "";
    const title = kind === "lesson" ? `${index + 1}. ${story.title}` : story.title;
    const entry = button("entry", title, async () => {
      await openStory(scene, kind, name);
      find(document, "banner").scrollIntoView({ block: "nearest" });
    });
    return /** @type {const} */ ([name, list.appendChild(entry)]);
  });
  const changed = changeDetector();
  return () => {
    if (!changed(scene.values[kind])) return;
    for (const [name, entry] of entries) entry.ariaCurrent = String(name === scene.values[kind]);
  };
}

/** @type {Builder} */
export const situationsView = (drawer, scene) =>
  menu(find(drawer, "situation-list"), scene, "situation");

/** @type {Builder} */
export function lessonsView(drawer, scene) {
  /** @type {HTMLInputElement} */
  const question = find(drawer, "own-question");
  const ask = () => {
    const text = question.value.trim() || null;
    scene.open({ question: text, predict: true, lesson: "none", situation: "none", view: "none" });
  };
  find(drawer, "ask").addEventListener("click", ask);
  question.addEventListener("keydown", ({ key }) => key === "Enter" && ask());
  return menu(find(drawer, "lesson-list"), scene, "lesson");
}
