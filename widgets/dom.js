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

/** @param {string} className @param {string} text @param {() => void} action */
export function button(className, text, action) {
  const element = make("button", className, text);
  element.addEventListener("click", action);
  return element;
}

/** Hands the reader a file. @param {string} name @param {string} type @param {string} content */
export function download(name, type, content) {
  const link = make("a", "");
  link.href = URL.createObjectURL(new Blob([content], { type }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The Clipboard API is refused in a sandboxed frame, and missing over plain http. @param {string} text */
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

/** Fills a box afresh, and keeps the keyboard's place among its buttons. @param {HTMLElement} box @param {(Node | string)[]} children */
export function refill(box, children) {
  const place = findAll(box, "button").indexOf(/** @type {HTMLElement} */ (document.activeElement));
  box.replaceChildren(...children);
  const buttons = findAll(box, "button");
  if (place >= 0) (buttons[place] ?? buttons.at(-1))?.focus({ preventScroll: true });
}
