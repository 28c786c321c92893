/** The element that carries `name` as its `data-ref` or `data-testid`.
 * @template {HTMLElement} [T=HTMLElement] @param {ParentNode} root @param {string} name */
export function find(root, name) {
  return /** @type {T} */ (root.querySelector(`[data-ref="${name}"], [data-testid="${name}"]`));
}

/** @template {HTMLElement} [T=HTMLElement] @param {ParentNode} root @param {string} selector */
export function findAll(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/** A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {string} className
 * @param {...(string | Node)} children */
export function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...children);
  return element;
}

/** Digits are all one width, so texts of one shape take the same space.
 * @param {string} text */
const shapeOf = (text) => text.replace(/\d/g, "0");

/** Writes only a change, so that a still frame costs no layout. A count that keeps its shape keeps
 * its node, which is cheaper. Any other text gets a new one, so that nothing is seen to shift.
 * @param {Node} node @param {string} text */
export function setText(node, text) {
  const before = node.textContent ?? "";
  if (before === text) return;
  const kept = shapeOf(before) === shapeOf(text) && node.childNodes.length === 1 && node.firstChild;
  (kept || node).textContent = text;
}

/** The elements under one prefix, by the rest of their names.
 * @param {ParentNode} root @param {string} prefix @returns {Record<string, HTMLElement>} */
export const parts = (root, prefix) =>
  new Proxy({}, { get: (_, name) => find(root, `${prefix}-${String(name)}`) });

/** `widgets/page/markup.py` gives a mark the same element.
 * @param {Sentence[number]} part */
function marked({ text, mark }) {
  if (!mark.startsWith("?")) return mark ? make("b", `in-${mark}`, text) : text;
  const term = make("button", "term", text);
  term.dataset.term = mark.slice(1);
  return term;
}

/** @type {WeakMap<HTMLElement, string>} */
const shapesShown = new WeakMap();

/** Writes only a change, as `setText` does.
 * @param {HTMLElement} element @param {Sentence} sentence */
export function setSentence(element, sentence) {
  const shape = sentence.map(({ text, mark }) => `${mark}:${shapeOf(text)}`).join();
  if (shapesShown.get(element) !== shape) element.replaceChildren(...sentence.map(marked));
  else for (const [index, { text }] of sentence.entries()) setText(element.childNodes[index], text);
  shapesShown.set(element, shape);
}

/** Fills the places that the markup has under one prefix.
 * @param {ParentNode} root @param {string} prefix @param {Record<string, string | Sentence>} texts */
export function fillIn(root, prefix, texts) {
  for (const [name, text] of Object.entries(texts)) {
    const sentence = typeof text === "string" ? [{ text, mark: "" }] : text;
    setSentence(find(root, `${prefix}-${name}`), sentence);
  }
}

/** A length that was measured in pixels at the usual size of type.
 * @param {number} pixels */
export const rem = (pixels) => `${pixels / 16}rem`;

/** @param {HTMLElement} element @param {Record<"left" | "top" | "width" | "height", number>} box */
export function placeAt({ style }, { left, top, width, height }) {
  Object.assign(style, { left: rem(left), top: rem(top), width: rem(width), height: rem(height) });
}

/** @param {ParentNode} root @param {Record<string, () => unknown>} actions */
export function onClicks(root, actions) {
  for (const [name, action] of Object.entries(actions))
    find(root, name).addEventListener("click", action);
}

/** A key with Shift may have an action of its own, as `ShiftHome`.
 * @param {HTMLElement} element @param {Record<string, () => unknown>} actions */
export function onKeys(element, actions) {
  element.addEventListener("keydown", (event) => {
    const action = (event.shiftKey && actions[`Shift${event.key}`]) || actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  });
}

/** @param {HTMLElement} element @param {boolean} shown */
export function setShown(element, shown) {
  element.toggleAttribute("hidden", !shown);
}

/** Returns a function that tells whether its arguments differ from those of its last call.
 * @returns {(...values: unknown[]) => boolean} */
export function changeDetector() {
  /** @type {unknown[] | null} */
  let last = null;
  return (...values) => {
    const changed =
      values.length !== last?.length || values.some((value, index) => value !== last?.[index]);
    last = values;
    return changed;
  };
}

/** Hands the reader a file.
 * @param {string} name @param {string} type @param {string} content */
export function download(name, type, content) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The Clipboard API is refused in a sandboxed frame, and missing over plain http.
 * @param {string} text */
export function copy(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  return copied;
}

/** Fills a box afresh, and keeps the keyboard's place among its buttons.
 * @param {HTMLElement} box @param {(Node | string)[]} children */
export function refill(box, children) {
  const place = findAll(box, "button").indexOf(/** @type {HTMLElement} */ (document.activeElement));
  box.replaceChildren(...children);
  const buttons = findAll(box, "button");
  if (place >= 0) (buttons[place] ?? buttons.at(-1))?.focus({ preventScroll: true });
}
