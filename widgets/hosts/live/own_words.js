// The reader's own prompt and reply. They live in the address's fragment, which has room for them.

import { find, onClicks, setText } from "#widgets/dom.js";
import { root } from "#widgets/page/mount.js";
import { readPin } from "#widgets/state/link.js";
import { say } from "#widgets/text/words.js";
import { showNotice } from "#widgets/views/notices.js";

/** Adds a text to the menu of presets.
 * @param {SceneData} data @param {string} name @param {string} title */
export function offer(data, name, title) {
  /** @type {HTMLSelectElement} */
  const menu = find(root, "preset");
  menu.querySelector(`[value="${name}"]`)?.remove();
  menu.add(new Option(title, name), 0);
  data.settings.preset.choices = [...new Set([name, ...data.settings.preset.choices])];
}

/** @param {string} name @returns {HTMLTextAreaElement} */
const box = (name) => find(root, `own-${name}`);

/** Has the words in the boxes cut into tokens.
 * @param {SceneData} data @param {Ask} ask @param {UserInput} input */
async function cut(data, ask, input) {
  const words = { prompt: box("prompt").value, reply: box("reply").value };
  data.presets.own = await ask("cut", words);
  input.words = words;
  offer(data, "own", data.presets.own.title);
}

/** @param {SceneData} data @param {Ask} ask @param {UserInput} input */
export async function ownWordsInLink(data, ask, input) {
  const words = new URLSearchParams(location.hash.slice(1));
  if (!words.has("reply")) return;
  for (const name of ["prompt", "reply"]) box(name).value = words.get(name) ?? "";
  await cut(data, ask, input).catch(({ message }) =>
    showNotice(root, "words", say("notice.link_words", { problem: message })),
  );
}

/** Whether the run, or the one that is pinned, has the reader's own words.
 * @param {SceneData} data @param {Values} values */
export const usesOwnWords = (data, { preset, pin }) =>
  [preset, pin && readPin(data, pin)?.preset].includes("own");

/** The words are in the address only while a run uses them. Those that came in a link and could not
 * be cut stay, so that they are not lost.
 * @param {SceneData} data @param {Values} values @param {UserInput} input */
export function fragmentFor(data, values, { words }) {
  if (!words) return location.hash;
  return usesOwnWords(data, values) ? `#${new URLSearchParams(words)}` : "";
}

/** @param {Scene} scene @param {Ask} ask @param {UserInput} input */
export function connectOwnWords(scene, ask, input) {
  const status = find(root, "own-status");
  async function use() {
    setText(status, say("notice.cutting"));
    try {
      await cut(scene.data, ask, input);
    } catch (error) {
      return setText(status, /** @type {Error} */ (error).message);
    }
    setText(status, "");
    /** @type {HTMLDialogElement} */ (find(root, "words-dialog")).close();
    scene.choosePreset("own", { brought: true });
  }
  onClicks(root, { "own-use": use });
}
