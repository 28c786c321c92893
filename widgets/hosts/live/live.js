// The live host: timelines, and all else that needs Python, come from the Panel session.

import { connectBuilder } from "#widgets/hosts/live/builder.js";
import { connectFiles, missFile } from "#widgets/hosts/live/dropped_file.js";
import { connectOwnWords, fragmentFor, ownWordsInLink } from "#widgets/hosts/live/own_words.js";
import { openSession } from "#widgets/hosts/live/session.js";
import { pageData, pageLoaded } from "#widgets/page/arriving.js";
import { data, mount } from "#widgets/page/mount.js";
import { startingFrom, writeLink } from "#widgets/state/link.js";

const { ask, askNow } = openSession();
/** Each request carries what the user has brought, so a lost session loses none of it.
 * @param {Settings} settings */
const runRequest = (settings) => ({ settings, words: data.presets[settings.preset].source });

/** @param {Scene} scene */
const exportRequest = ({ linked }) => ({
  query: writeLink(startingFrom(data, { lang: `${data.display.lang.page_default}` }), linked),
  words: data.presets.own?.source,
  file: data.recordings[linked.preset]?.source,
});

async function start() {
  missFile(data);
  const publicHost = await pageData("public-host");
  await ownWordsInLink(data, ask);
  const scene = mount({
    simulate: (settings, signal) => ask("simulate", runRequest(settings), signal),
    metrics: (settings, points, signal) =>
      ask("metrics", { ...runRequest(settings), points }, signal),
    bokeh: () => pageLoaded,
    odds: () => ask("odds", {}),
    publicAddress: publicHost && location.href.replace(location.hostname, publicHost),
    whyNoCode: "share.code_local",
    fragment: (values) => fragmentFor(data, values),
  });
  connectOwnWords(scene, askNow);
  connectFiles(scene, askNow);
  connectBuilder(scene, () => askNow("export", exportRequest(scene)));
  // A pasted link that differs only in its own words does not load the page by itself.
  window.addEventListener("hashchange", () => location.reload());
}

start();
