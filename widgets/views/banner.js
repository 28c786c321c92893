// The words above the scene: a lesson, a situation, a teacher's question or a recording.

import * as dom from "#widgets/dom.js";
import { lessonFrom, openLesson } from "#widgets/state/actions.js";
import { duration } from "#widgets/state/format.js";
import { lessonValues } from "#widgets/state/link.js";
import { missesOf } from "#widgets/state/run.js";

/** Keeps numbers with their units.
 * @param {string} text */
const unbroken = (text) => text.replace(/(\d) (m?s)\b/g, "$1\u00a0$2");

/** How far the sliders' run lies from the recording.
 * @param {Run} real @param {Run} fitted */
function fitError(real, fitted) {
  const { tokens_displayed: shown } = fitted.timeline.metrics.streaming;
  if (!shown || !real.timeline.metrics.streaming.packets) return "The simulation shows no text.";
  const simulated = fitted.timeline.tokens.streaming_ms.slice(0, shown);
  const { misses, typical } = missesOf(real.timeline.tokens.streaming_ms, simulated);
  const [first, last] = [misses[0], misses[misses.length - 1]].map(
    (miss) => `${duration(Math.abs(miss))} ${miss < 0 ? "early" : "late"}`,
  );
  return `The sliders put the first text ${first} and the last ${last}, and miss a typical event by ${duration(typical)} (root mean square). Other settings may fit as well.`;
}

/** The values of the run that the open lesson describes.
 * @param {Scene} scene */
function describedValues({ data, values }) {
  const kind = values.lesson === "none" ? "situation" : "lesson";
  return lessonValues(data, kind, values[kind]);
}

/** @param {Scene} scene @param {Frame} frame @param {string | null} guess */
function wordsFor({ data, values, lesson }, { run, comparison, outcomeHidden }, guess) {
  const blank = { verdict: "", answer: "", why: "", fit: "", explore: "" };
  if (run.recording && !outcomeHidden) {
    const { origin: kicker, title: heading, finding } = run.recording;
    const fit = comparison ? ` ${unbroken(fitError(run, comparison))}` : "";
    return { ...blank, kicker, heading, why: unbroken(finding), fit };
  }
  const names = Object.keys(data.lessons.lesson);
  const place = `Lesson ${names.indexOf(values.lesson) + 1} of ${names.length}: ${lesson?.title}`;
  const kicker = lesson?.question ? place : lesson ? "" : "Predict, then run";
  const heading = values.question ?? lesson?.question ?? lesson?.title ?? "What will happen?";
  if (outcomeHidden || !lesson) return { ...blank, kicker, heading };
  const missed = guess ? `You predicted “${guess}”. The answer: ` : "";
  const verdict = guess === lesson.answer ? "As you predicted: " : missed;
  const answer = lesson.answer ? `${lesson.answer}. ` : "";
  const explore = lesson.explore ? ` ${lesson.explore}` : "";
  return { ...blank, kicker, heading, verdict, answer, why: lesson.why, explore };
}

/** Which of the banner's buttons show.
 * @param {Scene} scene @param {Frame} frame */
function buttonsFor(scene, { run, outcomeHidden }) {
  const [{ data, values, lesson }, described] = [scene, describedValues(scene)];
  const replays = outcomeHidden ? undefined : run.recording;
  const explains = !outcomeHidden && !replays && lesson;
  const departs = Object.values(data.settings).some(({ name }) => described[name] !== values[name]);
  const [back, next] = [explains && departs, explains && lessonFrom(scene, 1)];
  return { run: outcomeHidden, back, next, fitting: replays?.fit, close: !replays };
}

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function bannerView(root, scene) {
  const banner = dom.find(root, "banner");
  const [lessonChanged, stateChanged] = [dom.changeDetector(), dom.changeDetector()];
  /** @type {string | null} */
  let guess = null;
  // The outcome shows once the run has played to its end, and not because it opened finished.
  let played = false;

  dom.onClicks(banner, {
    "banner-run": () => {
      scene.player.replay();
      const stage = dom.find(root, "stage");
      if (stage.getBoundingClientRect().bottom > innerHeight)
        stage.scrollIntoView({ block: "nearest" });
    },
    "banner-back": () => scene.open({ ...describedValues(scene), predict: false }),
    "banner-next": () => openLesson(scene, "lesson", `${lessonFrom(scene, 1)}`),
    "banner-fitting": () => scene.change({ ...scene.recording?.fit, fit: true }),
    "banner-close": () =>
      scene.change({ lesson: "none", situation: "none", question: null, predict: false }),
  });
  /** @param {string} text */
  const choice = (text) => {
    const button = Object.assign(dom.make("button", "choice", text), {
      ariaPressed: `${guess === text}`,
    });
    button.addEventListener("click", () => {
      guess = text;
      scene.notify();
    });
    return button;
  };
  // Before any frame, so that the banner never pushes a painted scene down.
  scene.onChange(() => dom.setShown(banner, root.hasAttribute("data-banner")));

  return (frame) => {
    const [{ lesson, values }, { run, comparison, finished, outcomeHidden }] = [scene, frame];
    if (outcomeHidden && finished && !frame.playing && played) scene.change({ predict: false });
    played = outcomeHidden && !finished;
    if (lessonChanged(lesson, values.question)) guess = null;
    if (!stateChanged(lesson, values.question, outcomeHidden, guess, run, comparison)) return;
    const hadFocus = banner.contains(document.activeElement);
    dom.say(banner, "banner", wordsFor(scene, frame, guess));
    dom.refill(
      dom.find(banner, "banner-choices"),
      ((outcomeHidden && lesson?.choices) || []).map(choice),
    );
    for (const [name, shown] of Object.entries(buttonsFor(scene, frame)))
      dom.setShown(dom.find(banner, `banner-${name}`), Boolean(shown));
    dom.find(banner, "banner-fitting").classList.toggle("primary", !comparison);
    // The keyboard keeps its place when the button that it was on has gone.
    if (hadFocus && !banner.querySelector(":focus:not([hidden])"))
      dom.findAll(banner, "button:not([hidden])")[0]?.focus({ preventScroll: true });
  };
}
