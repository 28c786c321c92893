// A recording or a saved reply, dropped on the live app or chosen from the footer.

import { find } from "#widgets/dom.js";
import { root } from "#widgets/page/mount.js";
import { isFile } from "#widgets/state/brought.js";
import { choosePreset } from "#widgets/state/detours.js";
import { say } from "#widgets/text/words.js";
import { clearNotice, Refusal, showNotice } from "#widgets/views/notices.js";

/** @param {File} file @returns {Promise<string>} */
const asBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*?(,|$)/, ""));
    reader.onerror = () => reject(new Refusal(say("notice.file_unread", { name: file.name })));
    reader.readAsDataURL(file);
  });

/** A link cannot hold a file, so after a reload the page says what is missing.
 * @param {SceneData} data */
export function missFile(data) {
  const preset = new URLSearchParams(location.search).get("preset") ?? "";
  if (data.recordings[preset] || !isFile(preset)) return;
  history.replaceState(history.state, "", location.pathname);
  showNotice(root, "file", say("notice.file_missing"));
}

/** @param {Scene} scene @param {Ask} ask */
export function connectFiles(scene, ask) {
  /** @type {HTMLInputElement} */
  const chooser = find(root, "file-chooser");
  const megabytes = Number(chooser.dataset.mostMegabytes);

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    if (file.size > megabytes * 1e6)
      throw new Refusal(say("notice.file_large", { name: file.name, megabytes }));
    const upload = { name: file.name, content: await asBase64(file) };
    /** @type {Record<string, Replay>} */
    const replies = await ask("open", upload);
    for (const reply of Object.values(replies)) reply.source = upload;
    clearNotice(root, "file");
    choosePreset(scene, Object.keys(replies)[0], replies);
  }

  find(root, "choose-file").addEventListener("click", () => chooser.click());
  chooser.addEventListener("change", () => {
    open(chooser.files?.[0]);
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
