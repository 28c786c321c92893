// The live host: timelines, and all else that needs Python, come from the Panel session.

import { connectOwnWords, ownWordsInLink } from "tl/hosts/own-words.js";
import { openSession } from "tl/hosts/session.js";
import { find, make } from "tl/scene/dom.js";
import { mount, pageParts } from "tl/scene/mount.js";

const { root, data } = pageParts();
const ask = openSession(root);

async function start() {
  await ownWordsInLink(root, data, ask);
  const scene = mount(root, data, { simulate: (settings) => ask("simulate", settings) });
  connectOwnWords(root, scene, ask);

  find(root, "download").addEventListener("click", async () => {
    const page = await ask("export", { query: scene.query, words: location.hash.slice(1) });
    const link = make("a", "");
    link.href = URL.createObjectURL(new Blob([page], { type: "text/html" }));
    link.download = "index.html";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

start();
