// Share's figure builder. Its preview is the very snippet, on the very file that Download gives.

import { download, find, findAll, onClicks, setText } from "#widgets/dom.js";
import { offerSnippet } from "#widgets/embed/share.js";
import { figureSrc, snippet } from "#widgets/embed/sharing.js";
import { root } from "#widgets/page/mount.js";
import { isFile, usesOwnWords } from "#widgets/state/brought.js";
import { keysOf, LESSON_KINDS, readLink, readValue } from "#widgets/state/link.js";
import { say } from "#widgets/text/words.js";

const CHOSEN = /** @type {const} */ (["show", "controls", "view", "theme", "loop"]);
const NOT_THE_RUN = ["question", "predict", "t", "step", "view", "loop"];

/** @param {HTMLFormElement} form @param {Values} values */
function fillForm(form, values) {
  for (const field of /** @type {HTMLInputElement[]} */ (findAll(form, "[name]"))) {
    const value = Reflect.get(values, field.name);
    if (field.type !== "checkbox") field.value = value;
    else field.checked = Array.isArray(value) ? value.includes(field.value) : value;
  }
  for (const others of form.querySelectorAll("details")) {
    const ticked = others.querySelector("label:has(:checked)");
    const list = findAll(others, "div")[0];
    others.open = Boolean(ticked);
    if (ticked instanceof HTMLElement) list.scrollTop = ticked.offsetTop;
  }
}

/** @param {HTMLFormElement} form @param {SceneData} data @returns {Changes} */
function readForm(form, data) {
  const fields = new FormData(form);
  const keys = keysOf(data);
  return Object.fromEntries(
    CHOSEN.map((name) => [name, readValue(data, keys[name], fields.getAll(name).join()) ?? false]),
  );
}

/** A ready-made figure has the page's run, but not its lesson or its paused moment.
 * @param {Scene} scene @param {Values} shared @param {string} keys None, for the page as it is.
 * @returns {Values} */
function startOf({ data, lesson }, shared, keys) {
  if (!keys) return shared;
  const ready = readLink(data, keys).values;
  const names = [...new URLSearchParams(keys).keys(), ...LESSON_KINDS, ...NOT_THE_RUN];
  const own = names.map((name) => [name, Reflect.get(ready, name)]);
  return { ...shared, ...Object.fromEntries(own), ...(lesson && { pin: null }) };
}

/** Where the file is to go. One that holds the user's own text gets a folder of its own, so that
 * another download never takes its place.
 * @param {SceneData} data @param {Values} values */
function placeOfFile(data, values) {
  const ownWords = usesOwnWords(data, values) && data.presets.own;
  const brought = [ownWords, isFile(values.preset) && data.recordings[values.preset]].filter(
    Boolean,
  );
  if (!brought.length) return data.embed.default_src;
  const hash = [...JSON.stringify(brought)].reduce(
    (sum, sign) => (Math.imul(sum, 31) + sign.charCodeAt(0)) >>> 0,
    0,
  );
  return data.embed.default_src.replace(/\/(?=[^/]*$)/, `-${hash.toString(36)}/`);
}

/** Returns a function that shows a snippet at the chosen width, shrunk if it has to be. */
function preview() {
  const space = find(root, "preview-box");
  const sheet = find(root, "preview");
  const widths = find(root, "preview-widths");
  const fit = () => {
    const { value } = /** @type {HTMLInputElement} */ (widths.querySelector(":checked"));
    sheet.style.width = `${value}px`;
    sheet.style.scale = String(Math.min(1, space.clientWidth / Number(value)));
  };
  widths.addEventListener("change", fit);
  new ResizeObserver(fit).observe(space);
  return (/** @type {string} */ markup) => {
    sheet.innerHTML = markup;
    fit();
  };
}

/** @param {Scene} scene @param {() => Promise<string>} exportFile */
export function connectBuilder(scene, exportFile) {
  const { data } = scene;
  /** @type {HTMLFormElement} */
  const form = find(root, "builder");
  /** @type {HTMLSelectElement} */
  const start = find(form, "builder-start");
  /** @type {HTMLDialogElement} */
  const dialog = find(root, "share-dialog");
  const status = find(root, "share-status");
  const showPreview = preview();
  let shared = scene.linked;
  let file = "";
  let isChosen = false;

  function update() {
    const chosen = { ...startOf(scene, shared, start.value), ...readForm(form, data) };
    // A paused moment would keep a loop from starting.
    const values = chosen.loop ? { ...chosen, t: null, step: null } : chosen;
    offerSnippet(root, data, values, placeOfFile(data, values));
    showPreview(file && dialog.open ? snippet(data, values, figureSrc(data, values, file)) : "");
  }
  /** @param {Error} error */
  const explain = ({ message }) => setText(status, message);

  async function open() {
    shared = { ...scene.linked, projector: false };
    // What was chosen stays, since the dialog has to be closed to move a slider.
    if (!isChosen) fillForm(form, shared);
    update();
    const html = await exportFile();
    URL.revokeObjectURL(file);
    file = URL.createObjectURL(new Blob([html], { type: "text/html" }));
    update();
  }

  async function save() {
    setText(status, say("share.preparing"));
    download("index.html", "text/html", await exportFile());
    setText(status, say("share.downloaded"));
  }

  start.addEventListener("change", () => {
    const { theme = shared.theme } = readForm(form, data);
    fillForm(form, { ...startOf(scene, shared, start.value), theme });
  });
  form.addEventListener("change", () => {
    isChosen = true;
    if (file) setText(status, "");
    update();
  });
  dialog.addEventListener("close", () => {
    URL.revokeObjectURL(file);
    file = "";
    showPreview("");
  });
  onClicks(root, {
    "share-button": () => open().catch(explain),
    download: () => save().catch(explain),
  });
}
