// The live host: timelines, and all else that needs Python, come from the Panel session.

import { download, find } from "#widgets/dom.js";
import { connectFiles, missFile } from "#widgets/hosts/dropped_file.js";
import { mount, pageData } from "#widgets/hosts/mount.js";
import { connectOwnWords, ownWordsInLink } from "#widgets/hosts/own_words.js";
import { openSession } from "#widgets/hosts/session.js";

const root = /** @type {HTMLElement} */ (document.getElementById("scene"));
/** @type {SceneData} */
const data = pageData("scene-data");
const ask = openSession(root);

async function start() {
  missFile(root, data);
  await ownWordsInLink(root, data, ask);
  const scene = mount(root, data, {
    simulate: (settings) => ask("simulate", settings),
    figures: (settings, changes) => ask("figures", { settings, changes }),
    candidates: () => ask("candidates", {}),
    code: (link) => ask("qr", { url: link.href }),
  });
  connectOwnWords(root, scene, ask);
  connectFiles(root, scene, ask);
  // A pasted link that differs only in its own words does not load the page by itself.
  window.addEventListener("hashchange", () => location.reload());
  find(root, "download").addEventListener("click", async () => {
    download("index.html", "text/html", await ask("export", { query: scene.query }));
  });
}

start();
