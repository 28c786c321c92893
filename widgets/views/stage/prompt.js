// The prompt, wherever it shows. One that does not fit opens whole at a press.

import { changeDetector, find, findAll, onKeys, setShown, setText } from "#widgets/dom.js";
import { say } from "#widgets/text/words.js";

// The question is typed in this share of the time before Send.
const TYPING_SHARE = 0.7;

/** @param {HTMLElement} question */
function offerWhole(question) {
  const isCut = question.scrollHeight > question.clientHeight + 2;
  question.role = isCut ? "button" : null;
  question.title = isCut ? say("model.read_whole") : "";
  if (isCut) question.tabIndex = 0;
  else question.removeAttribute("tabindex");
}

/** @param {HTMLElement} root @returns {View} */
export function promptView(root) {
  const questions = findAll(root, ".question");
  const composers = findAll(root, ".composer");
  /** @type {HTMLDialogElement} */
  const dialog = find(root, "prompt-dialog");
  const sizes = new ResizeObserver(() => questions.forEach(offerWhole));
  for (const question of questions) {
    const open = () => question.role && dialog.showModal();
    question.addEventListener("click", open);
    onKeys(question, { Enter: open, " ": open });
  }
  const textChanged = changeDetector();
  const typedChanged = changeDetector();

  return ({ run: { text }, typed }) => {
    if (textChanged(text)) {
      sizes.disconnect(); // observing afresh reports each size once
      for (const element of [...questions, find(dialog, "whole-prompt")]) {
        setText(element, text.prompt);
        element.classList.toggle("has-lines", text.prompt.includes("\n"));
        element.lang = "language" in text ? text.language : "";
        sizes.observe(element);
      }
    }
    if (!typedChanged(typed)) return;
    root.toggleAttribute("data-asking", typed !== null);
    const characters = [...text.prompt];
    const soFar = characters.slice(0, Math.ceil(((typed ?? 0) / TYPING_SHARE) * characters.length));
    for (const composer of composers) {
      setShown(composer, typed !== null);
      setText(find(composer, "typed"), soFar.join(""));
      composer.classList.toggle("sending", soFar.length === characters.length);
    }
  };
}
