import { button, changeDetector, find, make } from "#widgets/dom.js";
import { openLesson } from "#widgets/state/actions.js";

/** @typedef {import("#widgets/explore/drawer.js").Builder} Builder */

/** @param {HTMLElement} list @param {import("#widgets/state/scene.js").Scene} scene @param {LessonKind} kind @returns {View} */
function menu(list, scene, kind) {
  let group = "";
  const entries = Object.entries(scene.data.lessons[kind]).map(([name, lesson], index) => {
    if (lesson.group && lesson.group !== group) list.append(make("h3", "", lesson.group));
    group = lesson.group ?? "";
    const title = kind === "lesson" ? `${index + 1}. ${lesson.title}` : lesson.title;
    const entry = button("entry", title, async () => {
      await openLesson(scene, kind, name);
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
