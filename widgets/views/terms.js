// A term of art explains itself to a mouse, a finger or the keyboard.

import { clamp } from "#sim/numbers.js";
import { find, setShown, setText } from "#widgets/dom.js";
import { say } from "#widgets/text/words.js";

const MARGIN = 8;

/** @param {HTMLElement} root @returns {View} */
export function termsView(root) {
  const tip = find(root, "term-tip");
  /** @type {HTMLElement | null} */
  let explained = null;

  /** @param {HTMLElement | null} term */
  function explain(term) {
    if (term === explained) return;
    explained = term;
    setShown(tip, Boolean(term));
    if (!term) return;
    setText(tip, say(`term.${term.dataset.term}`));
    term.setAttribute("aria-describedby", tip.id);
    const { left, top, bottom } = term.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = tip;
    const y = bottom + height + 2 * MARGIN < innerHeight ? bottom + MARGIN : top - MARGIN - height;
    tip.style.translate = `${clamp(left - MARGIN, MARGIN, root.clientWidth - width - MARGIN)}px ${y}px`;
  }

  // Not mouseover, which a resting mouse also sends, and which would undo a tap.
  for (const type of ["pointermove", "focusin", "click"])
    document.addEventListener(type, ({ target }) =>
      explain(/** @type {Element} */ (target).closest(".term")),
    );
  for (const type of ["scroll", "focusout"]) document.addEventListener(type, () => explain(null));
  document.body.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !explained) return;
    event.preventDefault();
    explain(null);
  });
  // The narration moves on, and takes its terms with it.
  return () => explained?.isConnected || explain(null);
}
