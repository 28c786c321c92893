// The words above the scene: a lesson, a situation, a teacher's question or a recording.

import { button, changeDetector, find, make, refill, setShown, setText } from "#widgets/dom.js";
import { lessonFrom, openLesson } from "#widgets/state/actions.js";
import { duration } from "#widgets/state/format.js";
import { lessonValues } from "#widgets/state/link.js";
import { carrierOf } from "#widgets/state/moment.js";

/** @typedef {import("#widgets/state/scene.js").Scene} Scene */

/** Keeps numbers with their units. @param {string} text */
const unbroken = (text) => text.replace(/(\d) (m?s)\b/g, "$1\u00a0$2");

/** How far the sliders' run lies from the recording. @param {Run} real @param {Run} fitted */
function fitError(real, fitted) {
  const [seen, simulated] = [real, fitted].map((run) => run.paints.streaming);
  if (!seen.at.length || !simulated.at.length) return "The simulation shows no text.";
  // An event is not a token, so each is set against the token as far through the reply.
  const [events, tokens] = [seen.at.length, (simulated.last_token.at(-1) ?? 0) + 1];
  const misses = seen.at.map((t, index) => {
    const token = events > 1 ? Math.round((index * (tokens - 1)) / (events - 1)) : tokens - 1;
    return simulated.at[carrierOf(simulated, token)] - t;
  });
  const typical = Math.sqrt(misses.reduce((sum, miss) => sum + miss * miss, 0) / events);
  const [first, last] = [misses[0], misses[events - 1]].map(
    (miss) => `${duration(Math.abs(miss))} ${miss < 0 ? "early" : "late"}`,
  );
  return `The sliders put the first text ${first} and the last ${last}, and miss a typical event by ${duration(typical)} (root mean square). Other settings may fit as well.`;
}

/** @param {Scene} scene @param {LessonKind} kind */
function departsFromLesson({ data, values }, kind) {
  const described = lessonValues(data, kind, values[kind]);
  return Object.keys(data.settings).some((name) => described[name] !== values[name]);
}

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function bannerView(root, scene) {
  const [banner, kicker, heading, words, actions] = [
    "",
    "-kicker",
    "-heading",
    "-words",
    "-actions",
  ].map((part) => find(root, `banner${part}`));
  const [lessonChanged, stateChanged] = [changeDetector(), changeDetector()];
  /** @type {string | null} */
  let guess = null;
  // The veil lifts when a run ends under it, and not on a run that had ended before it fell.
  let played = false;

  const run = () => {
    scene.player.replay();
    const stage = find(root, "stage");
    if (stage.getBoundingClientRect().bottom > innerHeight)
      stage.scrollIntoView({ block: "nearest" });
  };
  const close = () =>
    button("quiet", "Close", () =>
      scene.change({ lesson: "none", situation: "none", question: null, predict: false }),
    );

  /** @param {Lesson} lesson */
  const choices = (lesson) =>
    (lesson.choices ?? []).map((choice) => {
      const element = button("choice", choice, () => {
        guess = choice;
        scene.notify();
      });
      element.ariaPressed = String(guess === choice);
      return element;
    });

  /** @param {Lesson} lesson @param {LessonKind} kind @param {boolean} departs */
  function explain(lesson, kind, departs) {
    const verdict =
      guess === lesson.answer
        ? "As you predicted: "
        : guess
          ? `You predicted “${guess}”. The answer: `
          : "";
    const next = lessonFrom(scene, 1);
    words.replaceChildren(
      ...(lesson.answer ? [verdict, make("b", "", `${lesson.answer}. `)] : []),
      lesson.why,
      ...(lesson.explore ? [" ", make("i", "", lesson.explore)] : []),
    );
    const again = () =>
      scene.open({ ...lessonValues(scene.data, kind, scene.values[kind]), predict: false });
    refill(actions, [
      ...(departs ? [button("quiet", "Back to the run that this describes", again)] : []),
      ...(next ? [button("", "Next lesson", () => openLesson(scene, "lesson", next))] : []),
      close(),
    ]);
  }

  /** @param {Run} real @param {Recording} recording @param {Run | null} fitted */
  function describe(real, recording, fitted) {
    setText(kicker, recording.origin);
    setText(heading, real.preset.title);
    words.replaceChildren(
      unbroken(recording.finding),
      ...(fitted ? [" ", make("b", "", unbroken(fitError(real, fitted)))] : []),
    );
    const fit = button(fitted ? "" : "primary", "Fit the sliders", () =>
      scene.change({ ...recording.fit, fit: true }),
    );
    refill(actions, recording.fit ? [fit] : []);
  }

  // Before any frame, so that the banner never pushes a painted scene down.
  scene.onChange(() => setShown(banner, root.hasAttribute("data-banner")));

  return ({ run: now, ghost, finished, outcomeHidden, playing }) => {
    const { lesson, values } = scene;
    if (outcomeHidden && finished && !playing && played) scene.change({ predict: false });
    played = outcomeHidden && !finished;
    const kind = values.lesson === "none" ? "situation" : "lesson";
    if (lessonChanged(lesson, values.question)) guess = null;
    if (!stateChanged(lesson, values.question, outcomeHidden, guess, now, ghost) || banner.hidden)
      return;
    if (now.recording && !outcomeHidden) return describe(now, now.recording, ghost);

    const names = Object.keys(scene.data.lessons.lesson);
    const place = `Lesson ${names.indexOf(values.lesson) + 1} of ${names.length}: ${lesson?.title}`;
    setText(kicker, lesson?.question ? place : lesson ? "" : "Predict, then run");
    setText(heading, values.question ?? lesson?.question ?? lesson?.title ?? "What will happen?");
    words.replaceChildren();
    if (outcomeHidden)
      refill(actions, [
        ...(lesson ? choices(lesson) : []),
        button("primary", "Run it", run),
        close(),
      ]);
    else if (lesson) explain(lesson, kind, departsFromLesson(scene, kind));
    else refill(actions, [close()]);
  };
}
