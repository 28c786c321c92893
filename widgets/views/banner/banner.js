// The banner above the scene: its choices and its buttons.

import * as dom from "#widgets/dom.js";
import { recordingOf } from "#widgets/playback/run.js";
import { close, neighbour, showsARecordingAlone } from "#widgets/state/detours.js";
import { explanationOf, quizOf } from "#widgets/state/quiz.js";
import { say } from "#widgets/text/words.js";
import { wordsFor } from "#widgets/views/banner/banner_words.js";
import { findingsView } from "#widgets/views/banner/findings.js";

/** @param {Scene} scene */
const runDescribed = (scene) => quizOf(scene) ?? (scene.lesson && explanationOf(scene));

/** Which of the banner's buttons show.
 * @param {Scene} scene @param {Frame} frame */
function buttonsFor(scene, { run, outcomeHidden }) {
  const { data, values, lesson, room } = scene;
  const explains = !outcomeHidden && lesson;
  const next = explains && neighbour(scene, 1);
  const tours = explains && scene.lessonKind === "tour";
  const hasSliders = values.controls.some(
    (name) => name === "more" || (name !== "preset" && name in data.settings),
  );
  const canClose = scene.beforeDetour || !showsARecordingAlone(scene);
  return {
    run: outcomeHidden && !scene.isVoting && !room?.tallies,
    back: !outcomeHidden && !tours && runDescribed(scene)?.departed,
    fitting: !outcomeHidden && hasSliders && recordingOf(run)?.fit,
    previous: tours && neighbour(scene, -1),
    next,
    done: tours && !next,
    // A phone that has lost the room must not be held for ever.
    close: scene.isVoting ? room?.teacher || !room?.connected : canClose,
  };
}

/** A post is not scrolled until its reader has come into the frame.
 * @param {Element | null} element */
function bringIntoView(element) {
  if (window === parent || document.hasFocus())
    requestAnimationFrame(() => element?.scrollIntoView({ block: "nearest" }));
}

/** @param {HTMLElement} root @param {Scene} scene @param {HTMLElement} banner */
function connectButtons(root, scene, banner) {
  dom.onClicks(banner, {
    "banner-run": () => {
      scene.player.replay();
      const stage = dom.find(root, "stage");
      if (stage.getBoundingClientRect().bottom > innerHeight)
        stage.scrollIntoView({ block: "nearest" });
    },
    "banner-back": () =>
      scene.apply({ ...runDescribed(scene)?.described, predict: false }, { clock: "opens" }),
    "banner-previous": () => neighbour(scene, -1)?.(),
    "banner-next": () => neighbour(scene, 1)?.(),
    "banner-done": () => close(scene),
    "banner-fitting": () => scene.apply({ ...scene.recording?.fit, fit: true }),
    "banner-close": () => {
      if (scene.isVoting) scene.room?.withdraw();
      return close(scene);
    },
  });
}

/** Returns a function that shows the choices. They keep their elements, so that a finger that is
 * on its way to one never lands on nothing.
 * @param {HTMLElement} banner @param {Scene} scene */
function choicesView(banner, scene) {
  const box = dom.find(banner, "banner-choices");
  const textsChanged = dom.changeDetector();
  /** @param {string} text @param {number} place */
  const choice = (text, place) => {
    const button = dom.make("button", "choice", text);
    button.dataset.testid = "choice";
    button.addEventListener("click", () => {
      if (scene.isVoting) scene.room?.pick(place);
      else scene.tell({ type: "picked", choice: place });
    });
    return button;
  };
  return () => {
    const { room, question, outcomeHidden } = scene;
    const texts = (outcomeHidden && !room?.tallies && quizOf(scene)?.choices) || [];
    if (textsChanged(...texts)) dom.refill(box, texts.map(choice));
    for (const [place, button] of dom.findAll(box, "button").entries()) {
      button.ariaPressed = `${place === question.guess}`;
      // Not `disabled`, which would drop the keyboard's place.
      button.ariaDisabled = `${scene.isVoting ? Boolean(room?.teacher) : question.stage !== "asking"}`;
    }
  };
}

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function bannerView(root, scene) {
  const banner = dom.find(root, "banner");
  const subjectChanged = dom.changeDetector();
  const stateChanged = dom.changeDetector();
  const showChoices = choicesView(banner, scene);
  const showFindings = findingsView(banner, scene);
  let changes = 0;
  let stageDrawn = scene.question.stage;

  connectButtons(root, scene, banner);
  // Before any frame, so that the banner never pushes a painted scene down.
  scene.onChange(() => {
    const shown = root.hasAttribute("data-banner");
    if (!shown && banner.contains(document.activeElement))
      dom.find(root, "play").focus({ preventScroll: true });
    dom.setShown(banner, shown);
    changes++;
  });

  return (frame) => {
    const { lesson, question } = scene;
    if (stageDrawn === "running" && question.stage === "revealed") bringIntoView(banner);
    stageDrawn = question.stage;
    // On a small screen, the part that a step of the tour brings in may lie out of sight.
    if (subjectChanged(lesson) && scene.lessonKind === "tour")
      bringIntoView(root.querySelector(`[data-part=${lesson?.parts?.at(-1) ?? "controls"}]`));
    if (!stateChanged(banner.hidden || changes, question)) return;
    // The button that starts the tour goes away with the first step, and hands the keyboard on.
    const hadFocus = document.activeElement?.closest("[data-testid=banner], [data-ref=tour]");
    // The words that a slider has made untrue leave their space, so that it stays under the finger.
    const keepsHeight = !frame.outcomeHidden && quizOf(scene)?.departed;
    banner.style.minHeight = keepsHeight ? `${banner.getBoundingClientRect().height}px` : "";
    dom.fillIn(banner, "banner", wordsFor(scene, frame));
    showChoices();
    showFindings(frame);
    for (const [name, shown] of Object.entries(buttonsFor(scene, frame)))
      dom.setShown(dom.find(banner, `banner-${name}`), Boolean(shown));
    const next = dom.find(banner, "banner-next");
    dom.setText(next, say(scene.lessonKind === "tour" ? "banner.next_step" : "banner.next_lesson"));
    dom.find(banner, "banner-fitting").classList.toggle("primary", !frame.comparison);
    // The keyboard keeps its place when the button that it was on has gone.
    if (hadFocus && !banner.querySelector(":focus:not([hidden])"))
      dom
        .findAll(banner, "button:is(.primary, [data-ref=banner-close]):not([hidden])")[0]
        ?.focus({ preventScroll: true });
  };
}
