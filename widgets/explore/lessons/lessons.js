import { find, findAll } from "#widgets/dom.js";
import { openLesson } from "#widgets/state/detours.js";
import { LESSON_KINDS } from "#widgets/state/link.js";

/** The menus of lessons and of situations.
 * @param {HTMLElement} drawer @param {Scene} scene */
export function connectLessons(drawer, scene) {
  for (const kind of LESSON_KINDS) {
    for (const entry of findAll(drawer, `[data-${kind}]`)) {
      const name = `${entry.dataset[kind]}`;
      entry.addEventListener("click", async () => {
        await openLesson(scene, kind, name);
        find(document, "banner").scrollIntoView({ block: "nearest" });
      });
      scene.onChange(() => {
        entry.ariaCurrent = String(name === scene.values[kind]);
      });
    }
  }
}
