// A recording or a saved reply, dropped on the live app or chosen from the footer.

import { find } from "#widgets/dom.js";
import { offer } from "#widgets/hosts/own_words.js";
import { clearNotice, showNotice } from "#widgets/views/notices.js";

const FILE = "file";
// Within what the session's socket takes in one message.
const MOST_MEGABYTES = 10;

/** @param {File} file @returns {Promise<string>} */
const asBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?(,|$)/, ""));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });

/** A link cannot hold a file, so after a reload the page says what is missing. @param {HTMLElement} root @param {SceneData} data */
export function missFile(root, data) {
  if (data.presets[FILE] || new URLSearchParams(location.search).get("preset") !== FILE) return;
  history.replaceState(null, "", location.pathname);
  showNotice(
    root,
    "file",
    "This link was to a dropped file, which is not kept. Drop it on the page again.",
  );
}

/** @param {HTMLElement} root @param {import("#widgets/state/scene.js").Scene} scene @param {import("#widgets/hosts/session.js").Ask} ask */
export function connectFiles(root, scene, ask) {
  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    try {
      if (file.size > MOST_MEGABYTES * 1e6) {
        throw new Error(
          `${file.name} is over ${MOST_MEGABYTES} MB. Open it with tokenlanes replay.`,
        );
      }
      offer(
        root,
        scene.data,
        FILE,
        await ask("open", { name: file.name, content: await asBase64(file) }),
      );
    } catch (error) {
      return showNotice(root, "file", /** @type {Error} */ (error).message);
    }
    clearNotice(root, "file");
    scene.edition++;
    scene.choosePreset(FILE);
  }

  /** @type {HTMLInputElement} */
  const chooser = find(root, "file-chooser");
  find(root, "choose-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", async () => {
    await open(chooser.files?.[0]);
    chooser.value = "";
  });
  for (const type of /** @type {const} */ (["dragover", "drop"])) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") open(event.dataTransfer.files[0]);
    });
  }
}
