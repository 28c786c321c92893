// A teacher's own question, as a link or as a lesson file.

import { download, find, findAll, onClicks, setShown, setText } from "#widgets/dom.js";
import { isFile } from "#widgets/state/brought.js";
import { ask } from "#widgets/state/detours.js";
import { packAnswer } from "#widgets/state/quiz.js";
import { isRevisited, stored } from "#widgets/storage.js";
import { say } from "#widgets/text/words.js";

const FEWEST_ROWS = 3;

/** @param {HTMLElement} part */
const inputsOf = (part) => /** @type {HTMLInputElement[]} */ (findAll(part, "input"));

/** @param {HTMLInputElement} input */
const stateOf = ({ value, checked }) => ({ value, checked });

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

/** Whether a text is another one corrected: the two share at least half of it, at their ends.
 * @param {string} text @param {string} earlier */
function isCorrectionOf(text, earlier) {
  /** @param {string[]} one @param {string[]} other */
  const shared = (one, other) => [...one, "end"].findIndex((sign, place) => sign !== other[place]);
  const atTheStart = shared([...text], [...earlier]);
  const atTheEnd = shared([...text].reverse(), [...earlier].reverse());
  return 2 * (atTheStart + atTheEnd) >= earlier.length;
}

/** The mark on the right choice and the explanation, which belong to the question that was asked.
 * They leave the form when another is typed, and come back with their own. */
class Answer {
  /** @type {HTMLInputElement | undefined} */
  #marked;
  #question = "";
  /** @type {{marked: HTMLInputElement | undefined, why: string} | null} */
  #setAside = null;
  #marks;
  /** @type {HTMLInputElement} */
  #why;

  /** @param {HTMLElement} form */
  constructor(form) {
    this.#marks = findAll(form, ".option").map((row) => inputsOf(row)[0]);
    this.#why = find(form, "own-why");
    for (const mark of this.#marks)
      mark.addEventListener("click", () => this.#mark(mark === this.#marked ? undefined : mark));
    /** @type {HTMLInputElement} */
    const box = find(form, "own-question");
    box.addEventListener("input", () => this.#follow(box.value.trim()));
  }

  /** @param {string} question */
  belongTo(question) {
    this.#question = question;
    this.#setAside = null;
  }

  /** @param {HTMLInputElement | undefined} mark */
  #mark(mark) {
    this.#marked = mark;
    for (const each of this.#marks) each.checked = each === mark;
  }

  /** @param {string} typed */
  #follow(typed) {
    const isTheSame = isCorrectionOf(typed, this.#question);
    if (!isTheSame && !this.#setAside) {
      this.#setAside = { marked: this.#marked, why: this.#why.value };
      this.#mark(undefined);
      this.#why.value = "";
    } else if (isTheSame && this.#setAside) {
      this.#mark(this.#marked ?? this.#setAside.marked);
      this.#why.value ||= this.#setAside.why;
      this.#setAside = null;
    }
  }
}

/** There is always an empty row after the last choice.
 * @param {HTMLElement} form */
function showEnoughRows(form) {
  const rows = findAll(form, ".option");
  const last = rows.findLastIndex((row) => inputsOf(row)[1].value);
  for (const [place, row] of rows.entries()) setShown(row, place < Math.max(FEWEST_ROWS, last + 2));
}

/** What is typed and marked outlasts a reload.
 * @param {HTMLElement} form */
function keepTheDraft(form) {
  const inputs = inputsOf(form);
  const draft = stored("sessionStorage", `ask:${location.pathname}`, inputs.map(stateOf));
  const keep = () => draft.set(inputs.map(stateOf));
  if (isRevisited()) {
    const kept = draft.get();
    for (const [place, input] of inputs.entries()) {
      input.value = kept[place]?.value ?? input.value;
      if (kept[place]?.checked) input.click();
    }
  }
  keep();
  for (const event of ["input", "click"]) form.addEventListener(event, keep);
}

/** @param {HTMLElement} drawer @param {Scene} scene */
export function connectAsk(drawer, scene) {
  const form = find(drawer, "ask-form");
  const status = find(drawer, "ask-status");
  const typedAnswer = new Answer(form);
  keepTheDraft(form);
  typedAnswer.belongTo(scene.values.question ?? "");
  showEnoughRows(form);
  /** @param {string | false | undefined} fault */
  const refuses = (fault) => {
    setText(status, fault ? say(`ask.${fault}`) : "");
    return fault;
  };

  function askIt() {
    const { question, choices, answer, why, fault } = readForm(form);
    if (refuses(fault)) return;
    const told = answer !== null || why ? packAnswer(scene.data, scene.values, answer, why) : null;
    typedAnswer.belongTo(question);
    ask(scene, { question, choices: choices.join("\n") || null, answer: told });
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
  onClicks(form, { ask: askIt, "ask-file": save });
  form.addEventListener("keydown", ({ key, target, isComposing }) => {
    if (key === "Enter" && !isComposing && target instanceof HTMLInputElement) askIt();
  });
  form.addEventListener("input", () => {
    showEnoughRows(form);
    refuses(false);
  });
}
