import { copy, fillIn, find, findAll, setText } from "#widgets/dom.js";
import { figureSrc, isPublic, snippet } from "#widgets/embed/sharing.js";
import { isDropped } from "#widgets/state/brought.js";
import { writeLink } from "#widgets/state/link.js";
import { say, sentence } from "#widgets/text/words.js";

/** A link to the present state, for somebody else's screen.
 * @param {Scene} scene */
function linkOf({ data, host, linked, values }) {
  const url = new URL((!isPublic(location.href) && host.publicAddress) || location.href);
  url.search = writeLink(data, { ...linked, projector: false });
  url.hash = host.fragment(values);
  return url;
}

/** @param {HTMLElement} root @param {Scene} scene */
function connectPhone(root, scene) {
  /** @type {HTMLImageElement} */
  const image = find(root, "phone-code");
  find(root, "phone-button").addEventListener("click", async () => {
    const { href } = linkOf(scene);
    const { asImage, MOST_BYTES, qrCode } = await import("#widgets/embed/qr.js");
    const code = isPublic(href) && qrCode(href);
    image.hidden = !code;
    if (code) image.src = asImage(code);
    const reason = isPublic(href) ? "share.code_long" : scene.host.whyNoCode;
    fillIn(root, "phone", {
      address: code ? href : "",
      note: code ? "" : say(reason, { most: MOST_BYTES }),
    });
  });
}

/** @param {HTMLElement} root @param {SceneData} data @param {Values} values
 * @param {string} address Of the file. If that is only a path, the reader has yet to put it there. */
export function offerSnippet(root, data, values, address) {
  /** @type {HTMLTextAreaElement} */
  const markup = find(root, "share-snippet");
  markup.value = snippet(data, values, figureSrc(data, values, address));
  const place = URL.canParse(address) ? "" : sentence("share.place", { src: address });
  fillIn(root, "share", { place });
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectShare(root, scene) {
  connectPhone(root, scene);
  /** @type {HTMLTextAreaElement} */
  const link = find(root, "share-link");
  /** @type {HTMLTextAreaElement} */
  const markup = find(root, "share-snippet");
  const status = find(root, "share-status");

  find(root, "share-button").addEventListener("click", () => {
    const { data, linked } = scene;
    const { href, origin, pathname, protocol } = linkOf(scene);
    link.value = href;
    const isHosted = protocol.startsWith("http");
    offerSnippet(
      root,
      data,
      { ...linked, projector: false },
      isHosted ? origin + pathname : data.embed.default_src,
    );
    find(root, "share-dropped").hidden = !isDropped(linked.preset);
    find(root, "share-local").hidden = isPublic(href);
    if (isPublic(href)) find(root, "phone-button").hidden = false;
    setText(status, "");
  });

  for (const button of findAll(root, "[data-copies]")) {
    button.addEventListener("click", () => {
      const box = button.dataset.copies === "link" ? link : markup;
      box.select();
      setText(
        status,
        say(copy(box.value) ? `share.copied.${button.dataset.copies}` : "share.selected"),
      );
    });
  }
}
