import { make, setText } from "#widgets/dom.js";
import { pieceOf } from "#widgets/playback/tokens.js";

const BLOCK_TOKENS = 200;

/** The delivered text, a span for each token. Only what changes is touched. */
export class Transcript {
  /** @type {HTMLElement[]} */
  spans = [];
  #element;
  #caret = make("i", "caret");

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  clear() {
    this.spans = [];
    this.#element.replaceChildren();
  }

  /** @param {{pieces: string[]}} text @param {number} tokens @param {string} lastText */
  show(text, tokens, lastText) {
    const { spans } = this;
    if (tokens === 0 && spans.length) return this.clear();
    while (spans.length > tokens) {
      const span = /** @type {HTMLElement} */ (spans.pop());
      (span.previousSibling ? span : span.parentElement)?.remove();
    }
    if (spans.length && spans.length < tokens) {
      setText(spans[spans.length - 1], pieceOf(text, spans.length - 1));
    }
    while (spans.length < tokens) this.#append(text);
    if (!tokens) return;
    const last = spans[tokens - 1];
    if (last.textContent === lastText && last.nextSibling === this.#caret) return;
    setText(last, lastText);
    const start = (tokens - 1) % text.pieces.length;
    const coming = text.pieces
      .slice(start, start + 8)
      .join("")
      .slice(lastText.length);
    this.#caret.dataset.rest = /^[!-\u2e7f]*/.exec(coming)?.[0] ?? "";
    last.after(this.#caret);
  }

  /** Text goes in blocks, so that a new token lays out one block and not the whole reply.
   * @param {{pieces: string[]}} text */
  #append(text) {
    const index = this.spans.length;
    let block = this.#element.lastElementChild;
    const repeats = index % text.pieces.length === 0;
    const lineEnded = index > 0 && pieceOf(text, index - 1).endsWith("\n");
    if (!block || repeats || (lineEnded && block.childElementCount > BLOCK_TOKENS)) {
      block = this.#element.appendChild(make("div", repeats ? "pass" : ""));
    }
    const span = make("span", index % 2 ? "odd" : "", pieceOf(text, index));
    span.dataset.token = String(index);
    this.spans.push(block.appendChild(span));
  }
}
