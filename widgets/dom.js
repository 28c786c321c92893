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

/** Writes only a change, so that a still frame costs no layout.
 * @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** The elements under one prefix, by the rest of their names.
 * @param {ParentNode} root @param {string} prefix @returns {Record<string, HTMLElement>} */
export const parts = (root, prefix) =>
  new Proxy({}, { get: (_, name) => find(root, `${prefix}-${String(name)}`) });

/** Fills the holes that the markup has under one prefix.
 * @param {ParentNode} root @param {string} prefix @param {Record<string, string>} texts */
export function say(root, prefix, texts) {
  for (const [name, text] of Object.entries(texts)) setText(find(root, `${prefix}-${name}`), text);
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
    const changed = !last || values.some((value, index) => value !== last?.[index]);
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
