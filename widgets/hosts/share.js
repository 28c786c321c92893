import { copy, find, findAll, setText } from "#widgets/dom.js";
import { frameHeights } from "#widgets/hosts/embedding.js";
import { readLink, writeLink } from "#widgets/state/link.js";

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** Whether other people's devices can open an address. @param {URL} url */
const isPublic = ({ protocol, hostname }) =>
  /^https?:$/.test(protocol) &&
  !/^((.*\.)?localhost\.?|127\..*|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** A link to the present state. @param {import("#widgets/state/scene.js").Scene} scene */
function linkOf(scene) {
  const url = new URL(location.href);
  url.search = scene.query;
  if (scene.values.preset !== "own") url.hash = "";
  return url;
}

/** @param {HTMLElement} root @param {import("#widgets/state/scene.js").Scene} scene */
function connectPhone(root, scene) {
  const holder = find(root, "phone-code");
  const [address, note] = [find(root, "phone-address"), find(root, "phone-note")];
  find(root, "phone-button").addEventListener("click", async () => {
    const link = linkOf(scene);
    // A phone wants the same run, in its own type size.
    link.search = writeLink(scene.data, {
      ...readLink(scene.data, link.search).values,
      projector: false,
    });
    holder.replaceChildren();
    setText(address, "");
    try {
      const code = await scene.host.code(link, scene.values.lesson);
      holder.append(
        Object.assign(new Image(), { src: code.image, alt: "A QR code for this address" }),
      );
      setText(address, code.url);
      const exact = new URL(code.url).search === link.search;
      setText(note, exact ? "" : "This opens the page as it starts, without your changes.");
    } catch (error) {
      setText(note, /** @type {Error} */ (error).message);
    }
  });
}

/** @param {HTMLElement} root @param {import("#widgets/state/scene.js").Scene} scene */
export function connectShare(root, scene) {
  connectPhone(root, scene);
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
      const box = button.dataset.copies === "link" ? link : snippet;
      box.select();
      const copied = copy(box.value);
      setText(
        status,
        copied ? `The ${button.dataset.copies} is copied.` : "Selected: copy it now.",
      );
    });
  }
}
