// The reader's own prompt and reply. They live in the address's fragment, which has space for them.

import { find, onClicks, setText } from "#widgets/dom.js";
import { root } from "#widgets/page/mount.js";
import { install, usesOwnWords } from "#widgets/state/brought.js";
import { choosePreset } from "#widgets/state/detours.js";
import { say } from "#widgets/text/words.js";
import { showNotice } from "#widgets/views/notices.js";

/** @param {string} name @returns {HTMLTextAreaElement} */
const box = (name) => find(root, `own-${name}`);

/** The words in the boxes, cut into tokens.
 * @param {Ask} ask @returns {Promise<BroughtTexts>} */
async function cut(ask) {
  const source = { prompt: box("prompt").value, reply: box("reply").value };
  return { own: { ...(await ask("cut", source)), source } };
}

/** @param {URLSearchParams} words */
function fillBoxes(words) {
  for (const name of ["prompt", "reply"]) box(name).value = words.get(name) ?? "";
}

/** @param {SceneData} data @param {Ask} ask */
export async function ownWordsInLink(data, ask) {
  const words = new URLSearchParams(location.hash.slice(1));
  if (!words.has("reply")) return;
  fillBoxes(words);
  await cut(ask).then(
    (texts) => install(data, texts),
    ({ message }) => showNotice(root, "words", say("notice.link_words", { problem: message })),
  );
}

/** The words are in the address only while a run uses them. Those that came in a link and could not
 * be cut stay, so that they are not lost.
 * @param {SceneData} data @param {Values} values */
export function fragmentFor(data, values) {
  const words = data.presets.own?.source;
  if (!words) return location.hash;
  return usesOwnWords(data, values) ? `#${new URLSearchParams(words)}` : "";
}

/** @param {Scene} scene @param {Ask} ask */
export function connectOwnWords(scene, ask) {
  const status = find(root, "own-status");
  const kept = scene.data.presets.own?.source;
  if (kept && !box("reply").value) fillBoxes(new URLSearchParams(kept));
  async function use() {
    setText(status, say("notice.cutting"));
    const texts = await cut(ask).catch(({ message }) => setText(status, message));
    if (!texts) return;
    setText(status, "");
    /** @type {HTMLDialogElement} */ (find(root, "words-dialog")).close();
    choosePreset(scene, "own", texts);
  }
  onClicks(root, { "own-use": use });
}
