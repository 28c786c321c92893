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
import { writePin } from "#widgets/state/link.js";
import { quizOf } from "#widgets/state/quiz.js";
import { stored } from "#widgets/storage.js";
import { say } from "#widgets/text/words.js";

/** @typedef {{about: string, question: string, guess: string, answer?: string, vote?: string}} Made */

/** The same words may be asked about another run.
 * @param {Scene} scene @param {Quiz} quiz */
const subjectOf = ({ data, values }, { question, choices, described }) =>
  [question, ...choices, writePin(data, { ...values, ...described })].join("\n");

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
  const section = find(root, "predictions");
  const list = find(root, "predictions-list");
  const copiers = findAll(root, "[data-copies-predictions]");
  const changed = changeDetector();

  function show() {
    const all = kept.get();
    setShown(section, all.length > 0);
    list.replaceChildren(
      ...all.map((made) => make("li", "", made.question, make("b", "", resultOf(made)))),
    );
    const quiz = !scene.outcomeHidden && quizOf(scene);
    const isOffered = Boolean(quiz && all.some(({ about }) => about === subjectOf(scene, quiz)));
    setShown(find(root, "banner-predictions"), isOffered);
    for (const copier of copiers) setText(copier, say("predictions.copy"));
  }

  /** The first prediction for a question stands, though it may change while its vote is open.
   * @param {Quiz} quiz @param {number | null} place @param {string} [vote] */
  function note(quiz, place, vote) {
    const all = kept.get();
    const about = subjectOf(scene, quiz);
    const { question, choices, answer, departed } = quiz;
    let made = all.find((each) => each.about === about);
    if (place !== null && !made) {
      made = { about, question, vote, guess: choices[place] };
      all.push(made);
    }
    if (!made) return;
    if (place !== null && vote && vote === made.vote) made.guess = choices[place];
    if (!vote && answer !== null && !departed) made.answer = choices[answer];
    kept.set(all);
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
    const { question } = scene;
    if (!changed(question, scene.openings)) return;
    const quiz = quizOf(scene);
    if (quiz && scene.isVoting) note(quiz, question.guess, `${question.vote}`);
    else if (quiz && !scene.outcomeHidden) note(quiz, question.guess);
    show();
  });
}
