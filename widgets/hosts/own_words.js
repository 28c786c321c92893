// The reader's own prompt and reply. They live in the address's fragment, which has room for them.

import { find, setText } from "#widgets/dom.js";
import { showNotice } from "#widgets/views/notices.js";

/** @typedef {import("#widgets/hosts/session.js").Ask} Ask */

const OWN = "own";

/** Adds a preset to the menu, or replaces it. @param {HTMLElement} root @param {SceneData} data @param {string} name @param {Preset} preset */
export function offer(root, data, name, preset) {
  /** @type {HTMLSelectElement} */
  const menu = find(root, "preset");
  menu.querySelector(`[value="${name}"]`)?.remove();
  menu.add(new Option(preset.title, name), 0);
  data.presets[name] = preset;
  /** @type {Choice} */ (data.settings.preset).choices[name] = preset.title;
}

/** @param {HTMLElement} root @param {string} name @returns {HTMLTextAreaElement} */
const box = (root, name) => find(root, `own-${name}`);

/** @param {HTMLElement} root @param {SceneData} data @param {Ask} ask */
export async function ownWordsInLink(root, data, ask) {
  const words = new URLSearchParams(location.hash.slice(1));
  if (!words.has("reply")) return;
  for (const name of ["prompt", "reply"]) box(root, name).value = words.get(name) ?? "";
  try {
    offer(root, data, OWN, await ask("cut", Object.fromEntries(words)));
  } catch (error) {
    showNotice(root, "words", `In this link, ${/** @type {Error} */ (error).message}`);
  }
}

/** @param {HTMLElement} root @param {import("#widgets/state/scene.js").Scene} scene @param {Ask} ask */
export function connectOwnWords(root, scene, ask) {
  const status = find(root, "own-status");
  /** @type {HTMLDialogElement} */
  const dialog = find(root, "words-dialog");
  find(root, "own-use").addEventListener("click", async () => {
    const words = { prompt: box(root, "prompt").value, reply: box(root, "reply").value };
    setText(status, "Cutting into tokens. The first time, this fetches the tokenizer…");
    try {
      offer(root, scene.data, OWN, await ask("cut", words));
    } catch (error) {
      return setText(status, /** @type {Error} */ (error).message);
    }
    history.replaceState(null, "", `${location.search}#${new URLSearchParams(words)}`);
    setText(status, "");
    dialog.close();
    scene.edition++;
    scene.choosePreset(OWN);
  });
}
