import { find, findAll, setText } from "tl/scene/dom.js";
import { frameHeights } from "tl/scene/embedding.js";

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Whether other people's devices can open an address. @param {URL} url */
export const isPublic = ({ protocol, hostname }) =>
  /^https?:$/.test(protocol) &&
  !/^((.*\.)?localhost\.?|127\..*|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** A link to the present state. @param {import("tl/scene/scene.js").Scene} scene */
export function linkOf(scene) {
  const url = new URL(location.href);
  url.search = scene.query;
  if (scene.values.preset !== "own") url.hash = "";
  return url;
}

/** @param {HTMLElement} root @param {import("tl/scene/scene.js").Scene} scene */
export function connectShare(root, scene) {
  const { embed } = scene.data;
  /** @type {HTMLTextAreaElement[]} */
  const [link, snippet] = [find(root, "share-link"), find(root, "share-snippet")];
  const status = find(root, "share-status");

  find(root, "share-button").addEventListener("click", () => {
    const url = linkOf(scene);
    const [wide, narrow] = frameHeights(scene.data, scene.values);
    // The live app's download has this state built in; a file on disk has no address yet.
    const query = find(root, "download") ? "" : url.search;
    const hosted = !find(root, "download") && url.protocol !== "file:";
    const fields = { src: escaped(hosted ? url.href : embed.default_src + query), wide, narrow };
    link.value = url.href;
    snippet.value = embed.snippet.replace(/\$\{(\w+)\}/g, (_, name) => Reflect.get(fields, name));
    find(root, "share-local").hidden = isPublic(url);
    find(root, "share-upload").hidden = hosted;
    setText(status, "");
  });

  for (const button of findAll(root, "[data-copies]")) {
    button.addEventListener("click", () => {
      (button.dataset.copies === "link" ? link : snippet).select();
      // The Clipboard API is refused in a sandboxed frame, and missing over plain http.
      const copied = document.execCommand("copy");
      setText(
        status,
        copied ? `The ${button.dataset.copies} is copied.` : "Selected: copy it now.",
      );
    });
  }
}
