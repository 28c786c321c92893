// A teacher's own question, as a link or as a lesson file.

import { download, find, findAll, onClicks, setShown, setText } from "#widgets/dom.js";
import { isFile } from "#widgets/state/brought.js";
import { NO_LESSON } from "#widgets/state/link.js";
import { packAnswer } from "#widgets/state/quiz.js";
import { say } from "#widgets/text/words.js";

const FEWEST_ROWS = 3;

/** @param {HTMLElement} row */
const inputsOf = (row) => /** @type {HTMLInputElement[]} */ (findAll(row, "input"));

/** What the form holds, and the first thing that is wrong with it.
 * @param {HTMLElement} form */
function readForm(form) {
  const [question, why] = ["own-question", "own-why"].map((name) =>
    /** @type {HTMLInputElement} */ (find(form, name)).value.trim(),
  );
  const rows = findAll(form, ".option").map(inputsOf);
  const filled = rows.filter(([, text]) => text.value.trim());
  const choices = filled.map(([, text]) => text.value.trim());
  const place = filled.findIndex(([right]) => right.checked);
  const faults = {
    no_question: !question && (choices.length > 0 || why),
    one_choice: choices.length === 1,
    same_choices: new Set(choices).size < choices.length,
    empty_answer: choices.length > 0 && place < 0 && rows.some(([right]) => right.checked),
  };
  const fault = Object.entries(faults).find(([, is]) => is)?.[0];
  const answer = place < 0 ? null : place;
  return { question: question || say("banner.question"), choices, answer, why, fault };
}

/** @param {HTMLElement} drawer @param {Scene} scene */
export function connectAsk(drawer, scene) {
  const [form, status] = [find(drawer, "ask-form"), find(drawer, "ask-status")];
  const marks = findAll(form, ".option").map((row) => inputsOf(row)[0]);
  /** @type {HTMLInputElement | undefined} */
  let marked;
  let wasAsked = false;
  /** @param {HTMLInputElement} [mark] */
  function setMark(mark) {
    marked = mark;
    for (const each of marks) each.checked = each === mark;
  }
  /** @param {string | false | undefined} fault */
  const refuses = (fault) => {
    setText(status, fault ? say(`ask.${fault}`) : "");
    return fault;
  };

  function ask() {
    const { question, choices, answer, why, fault } = readForm(form);
    if (refuses(fault)) return;
    const told = answer !== null || why ? packAnswer(scene.data, scene.values, answer, why) : null;
    [scene.beforeLesson, wasAsked] = [null, true];
    const asked = { question, choices: choices.join("\n") || null, answer: told, predict: true };
    scene.open({ ...NO_LESSON, ...asked, view: "none" });
    find(document, "banner").scrollIntoView({ block: "nearest" });
  }

  async function save() {
    const quiz = readForm(form);
    const unmarked = quiz.choices.length > 0 && quiz.answer === null && "no_answer";
    if (refuses(quiz.fault || unmarked || (isFile(scene.values.preset) && "of_a_file"))) return;
    const { lessonFile } = await import("#widgets/course/lesson_file.js");
    const { name, content } = lessonFile(scene.data, scene.values, quiz);
    download(name, "application/toml", content);
    setText(status, say("ask.saved", { name }));
  }

  // A sandboxed frame may neither download nor submit a form.
  setShown(find(form, "ask-file"), window === parent);
  onClicks(form, { ask, "ask-file": save });
  form.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) ask();
  });
  for (const mark of marks)
    mark.addEventListener("click", () => setMark(mark === marked ? undefined : mark));
  // A new question must not inherit the last one's answer.
  find(form, "own-question").addEventListener("input", () => {
    if (!wasAsked) return;
    wasAsked = false;
    setMark();
    /** @type {HTMLInputElement} */ (find(form, "own-why")).value = "";
  });
  form.addEventListener("input", () => {
    const rows = findAll(form, ".option");
    const last = rows.findLastIndex((row) => inputsOf(row)[1].value);
    for (const [place, row] of rows.entries())
      setShown(row, place < Math.max(FEWEST_ROWS, last + 2));
    refuses(false);
  });
}
