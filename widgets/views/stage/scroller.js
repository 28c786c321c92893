// Keeps the right part of a reply in view: its newest line while it grows, its beginning at rest,
// or a marked token. It scrolls the pane alone; `scrollIntoView` would move the page too.

export class Scroller {
  #box;
  #follows = false;
  /** @type {Map<string, HTMLElement | undefined>} */
  #marked = new Map();

  /** @param {HTMLElement} text */
  constructor(text) {
    this.#box = /** @type {HTMLElement} */ (text.parentElement);
    // This comes after layout and only with a new line, so following costs no layout of its own.
    const sizes = new ResizeObserver(() => this.#settle());
    for (const element of [text, this.#box]) sizes.observe(element);
    this.#box.addEventListener("scroll", () => this.#showMore());
  }

  /** @param {boolean} follows */
  follow(follows) {
    if (follows === this.#follows) return;
    this.#follows = follows;
    this.#settle();
  }

  /** Returns a function that moves a mark to one span.
   * @param {string} className */
  marker(className) {
    return (/** @type {HTMLElement | undefined} */ span) => {
      if (span === this.#marked.get(className)) return;
      this.#marked.get(className)?.classList.remove(className);
      span?.classList.add(className);
      this.#marked.set(className, span);
      if (span || !this.#box.matches(":hover")) this.#settle();
    };
  }

  #settle() {
    const box = this.#box;
    const span = [...this.#marked.values()].findLast((each) => each?.isConnected);
    if (span) {
      const mark = span.getBoundingClientRect();
      const frame = box.getBoundingClientRect();
      const line = Number.parseFloat(getComputedStyle(box).lineHeight);
      const lines = Math.round(
        (box.scrollTop + mark.top - frame.top - (frame.height - line) / 2) / line,
      );
      if (mark.top < frame.top - 2 || mark.bottom > frame.bottom + 2) box.scrollTop = lines * line;
    } else box.scrollTop = this.#follows ? box.scrollHeight : 0;
    this.#showMore();
  }

  #showMore() {
    const { classList, scrollTop, scrollHeight, clientHeight } = this.#box;
    classList.toggle("goes-on", scrollHeight - scrollTop - clientHeight > 4);
    this.#box.closest(".reply")?.classList.toggle("scrolled", scrollTop > 4);
  }
}
