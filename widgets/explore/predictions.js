// A student's own predictions, kept in this browser to be copied out and handed in.

import {
  changeDetector,
  copy,
  find,
  findAll,
  make,
  onClicks,
  setShown,
  setText,
} from "#widgets/dom.js";
import { quizOf } from "#widgets/state/quiz.js";
import { say } from "#widgets/state/words.js";
import { stored } from "#widgets/storage.js";

/** @typedef {{question: string, guess: string, answer?: string}} Made */

/** @param {Made} made */
const resultOf = ({ guess, answer }) =>
  say(`predictions.${!answer ? "picked" : answer === guess ? "right" : "wrong"}`, {
    guess,
    answer: `${answer}`,
  });

/** @param {HTMLElement} root @param {Scene} scene */
export function connectPredictions(root, scene) {
  const kept = stored(
    "localStorage",
    `predictions:${location.pathname}`,
    /** @type {Made[]} */ ([]),
  );
  const [section, list] = [find(root, "predictions"), find(root, "predictions-list")];
  const copiers = findAll(root, "[data-copies-predictions]");
  const cameOut = changeDetector();

  function show() {
    const all = kept.get();
    setShown(section, all.length > 0);
    list.replaceChildren(
      ...all.map((made) => make("li", "", made.question, make("b", "", resultOf(made)))),
    );
    const isOffered = all.length > 0 && !scene.values.predict && scene.prediction.guess !== null;
    setShown(find(root, "banner-predictions"), isOffered);
    for (const copier of copiers) setText(copier, say("predictions.copy"));
  }

  /** The first prediction for a question stands. */
  function note() {
    const [quiz, { guess }, all] = [quizOf(scene), scene.prediction, kept.get()];
    if (!quiz || guess === null || all.some(({ question }) => question === quiz.question)) return;
    const { question, choices, answer, departed } = quiz;
    const told = answer === null || departed ? {} : { answer: choices[answer] };
    kept.set([...all, { question, guess: choices[guess], ...told }]);
  }

  for (const copier of copiers) {
    copier.addEventListener("click", () => {
      const lines = kept.get().map((made, i) => `${i + 1}. ${made.question}\n${resultOf(made)}`);
      const copied = copy([say("predictions.title"), ...lines].join("\n\n"));
      setText(copier, say(copied ? "predictions.copied" : "explore.sweep.blocked"));
    });
  }
  onClicks(section, {
    "predictions-forget": () => {
      kept.set([]);
      show();
    },
  });
  scene.onChange(() => {
    const { values, prediction } = scene;
    if (!cameOut(values.predict, prediction)) return;
    if (!values.predict) note();
    show();
  });
}
