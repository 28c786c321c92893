// The page is used while it is still arriving, so a figure waits only for the parts that it needs.

import { unpack } from "#widgets/playback/run.js";

export const pageLoaded = new Promise((resolve) => {
  if (document.readyState !== "loading") resolve(null);
  else document.addEventListener("DOMContentLoaded", resolve);
});

/** The text of an element, once the parser has gone past its end.
 * @param {string} id @returns {Promise<string>} */
export const textOf = (id) =>
  new Promise((resolve) => {
    const look = () => {
      const element = document.getElementById(id);
      if (!element?.nextSibling) return;
      parser.disconnect();
      resolve(element.textContent);
    };
    const parser = new MutationObserver(look);
    parser.observe(document.body, { childList: true });
    look();
  });

/** @param {string} id */
export const pageData = async (id) => unpack(await textOf(id));
