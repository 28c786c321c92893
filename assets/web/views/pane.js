import { changeDetector, find, make, setShown, setText } from "tl/scene/dom.js";
import { tokensIn } from "tl/scene/moment.js";
import { pieceOf } from "tl/scene/tokens.js";
import { showStopwatch } from "tl/views/hud.js";

const BLOCK_TOKENS = 200;

/** The delivered text, a span for each token. Only what changes is touched. */
class Transcript {
  /** @type {HTMLElement[]} */
  spans = [];
  #element;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.#element = element;
  }

  clear() {
    this.spans = [];
    this.#element.replaceChildren();
  }

  /** @param {Run} run @param {number} tokens @param {string} lastText */
  show(run, tokens, lastText) {
    const { spans } = this;
    if (tokens === 0 && spans.length) return this.clear();
    while (spans.length > tokens) {
      const span = /** @type {HTMLElement} */ (spans.pop());
      (span.previousSibling ? span : span.parentElement)?.remove();
    }
    if (spans.length && spans.length < tokens) {
      setText(spans[spans.length - 1], pieceOf(run, spans.length - 1));
    }
    while (spans.length < tokens) this.#append(run);
    if (!tokens) return;
    setText(spans[tokens - 1], lastText);
    const { pieces } = run.preset;
    const last = (tokens - 1) % pieces.length;
    const coming = pieces
      .slice(last, last + 8)
      .join("")
      .slice(lastText.length);
    const rest = /^[!-\u2e7f]*/.exec(coming)?.[0] ?? "";
    const block = /** @type {HTMLElement} */ (spans[tokens - 1].parentElement);
    if (block.dataset.rest !== rest) block.dataset.rest = rest;
  }

  /** Text goes in blocks, so that a new token lays out one block and not the whole reply. @param {Run} run */
  #append(run) {
    const index = this.spans.length;
    let block = this.#element.lastElementChild;
    const repeats = index % run.preset.pieces.length === 0;
    const lineEnded = index > 0 && pieceOf(run, index - 1).endsWith("\n");
    if (!block || repeats || (lineEnded && block.childElementCount > BLOCK_TOKENS)) {
      block = this.#element.appendChild(make("div", repeats ? "pass" : ""));
    }
    const span = make("span", index % 2 ? "odd" : "", pieceOf(run, index));
    span.dataset.token = String(index);
    this.spans.push(block.appendChild(span));
  }
}

/**
 * How far the last packet's characters have come: the tokens begun, and the text of the last.
 * @param {Run} run
 * @param {Lane} lane
 * @param {LaneMoment} moment
 * @returns {[number, string]}
 */
function painted(run, lane, { landed, revealed }) {
  const end = tokensIn(lane, landed);
  if (end === 0) return [0, ""];
  if (revealed < 1) {
    const start = tokensIn(lane, landed - 1);
    // Spreading splits by character, so an emoji is never cut in half.
    const pieces = Array.from({ length: end - start }, (_, i) => [...pieceOf(run, start + i)]);
    let left = Math.max(1, Math.ceil(revealed * pieces.flat().length));
    for (const [offset, characters] of pieces.entries()) {
      if (left <= characters.length)
        return [start + offset + 1, characters.slice(0, left).join("")];
      left -= characters.length;
    }
  }
  return [end, pieceOf(run, end - 1)];
}

/**
 * @param {HTMLElement} root
 * @param {LaneName} name
 * @param {import("tl/views/pointing.js").Pointing} pointing
 * @returns {View}
 */
export function paneView(root, name, pointing) {
  const [pane, text, first, total, empty] = ["pane", "text", "first", "total", "empty"].map(
    (part) => find(root, `${name}-${part}`),
  );
  const scroller = /** @type {HTMLElement} */ (text.parentElement);
  const transcript = new Transcript(text);
  const presetChanged = changeDetector();
  /** @type {HTMLElement | undefined} */
  let lit;

  pointing.follow(text, ({ target }) => {
    const token = /** @type {HTMLElement} */ (target).dataset.token;
    return token === undefined ? null : Number(token);
  });

  /** Scrolls the pane alone; `scrollIntoView` would move the page too. @param {HTMLElement} span */
  const bringIntoView = (span) => {
    const [box, frame] = [span.getBoundingClientRect(), scroller.getBoundingClientRect()];
    if (box.bottom < frame.top + 8 || box.top > frame.bottom - 8) {
      scroller.scrollTop += box.top - frame.top - frame.height / 2 + box.height / 2;
    }
  };

  return ({ run, moment, picked }) => {
    const lane = run.timeline[name];
    const { landed } = moment[name];
    const done = landed === lane.landed.length;
    if (presetChanged(run.preset)) {
      transcript.clear();
      text.lang = run.preset.language;
      text.classList.toggle("code", /\n {2}/.test(run.preset.pieces.join("")));
    }
    transcript.show(run, ...painted(run, lane, moment[name]));
    setShown(empty, landed === 0);
    pane.classList.toggle("typing", landed > 0 && !done);
    showStopwatch(first, moment.t, lane.figures.ttft_ms, landed > 0);
    showStopwatch(total, moment.t, lane.figures.total_ms, done);

    const span = picked ? transcript.spans[picked.index] : undefined;
    if (span === lit) return;
    lit?.classList.remove("picked");
    span?.classList.add("picked");
    if (span) bringIntoView(span);
    else if (!scroller.matches(":hover")) scroller.scrollTop = 0; // reversed: 0 is the newest line
    lit = span;
  };
}
