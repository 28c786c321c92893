// The static host: one file, no server. Timelines come from the closed form.

import { timelineOf } from "#sim/closed_form/engine.js";
import { make } from "#widgets/dom.js";
import { readAddress } from "#widgets/page/address.js";
import { pageData, textOf } from "#widgets/page/arriving.js";
import { data, mount, root } from "#widgets/page/mount.js";
import { useWords } from "#widgets/text/words.js";

/** @type {Promise<unknown> | undefined} */
let bokeh;

/** @type {Host} */
const host = {
  simulate: async (settings) => timelineOf(settings, data),
  metrics: async (settings, points) =>
    points.map((point) => timelineOf({ ...settings, ...point }, data).metrics),
  async odds({ withReplies }) {
    const first = await pageData("odds");
    if (!withReplies) return first;
    const { replies, texts } = await pageData("reply-odds");
    return { ...first, replies, texts: { ...first.texts, ...texts } };
  },
  bokeh() {
    bokeh ??= textOf("bokeh").then((source) => document.head.append(make("script", "", source)));
    return bokeh;
  },
  publicAddress: await pageData("published"),
  whyNoCode: "share.no_code",
  fragment: () => location.hash,
};

/** A fragment with no key in it is only an anchor.
 * @param {string} address */
const figureIn = (address) => /#(.*=.*)/.exec(address)?.[1] ?? "";

/** The file's markup is in one language, and the others travel near its end.
 * @param {string} lang */
async function translate(lang) {
  if (lang === data.display.lang.page_default) return;
  const { title, markup, data: parts } = await pageData(`language-${lang}`);
  const styles = root.querySelectorAll("style");
  root.innerHTML = markup;
  root.append(...styles);
  Object.assign(data, parts);
  useWords(data.words);
  document.title = title;
  document.documentElement.lang = String(data.words.language);
}

const figure = figureIn(location.href);
await translate(readAddress({ ...data }, figure).values.lang);
export const scene = mount(host, figure);

// An address that differs only in its figure does not load the page by itself.
addEventListener("hashchange", ({ oldURL, newURL }) => {
  if (figureIn(oldURL) !== figureIn(newURL)) location.reload();
});
