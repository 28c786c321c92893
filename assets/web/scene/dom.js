/**
 * The element that carries `name` as its `data-ref` or `data-testid`.
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} name
 */
export function find(root, name) {
  return /** @type {T} */ (root.querySelector(`[data-ref="${name}"], [data-testid="${name}"]`));
}

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 */
export function findAll(root, selector) {
  return /** @type {T[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {...(string | Node)} children
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Writes only a change, so that a still frame costs no layout.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {HTMLElement} element @param {boolean} shown */
export function setShown(element, shown) {
  element.toggleAttribute("hidden", !shown);
}

/**
 * Returns a function that tells whether its arguments differ from those of its last call.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[] | null} */
  let last = null;
  return (...values) => {
    const changed = !last || values.some((value, index) => value !== last?.[index]);
    last = values;
    return changed;
  };
}
