// The words above the scene: a lesson, a situation, a teacher's question or a recording.

import { lessonFrom, openStory } from "tl/scene/actions.js";
import { button, changeDetector, find, make, refill, setShown, setText } from "tl/scene/dom.js";
import { duration } from "tl/scene/format.js";
import { storyValues } from "tl/scene/link.js";
import { carrierOf } from "tl/scene/moment.js";

/** @typedef {import("tl/scene/scene.js").Scene} Scene */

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

/** @param {Scene} scene @param {StoryKind} kind */
function departsFromStory({ data, values }, kind) {
  const told = storyValues(data, kind, values[kind]);
  return Object.keys(data.settings).some((name) => told[name] !== values[name]);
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
  const [storyChanged, stateChanged] = [changeDetector(), changeDetector()];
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

  /** @param {Story} lesson */
  const choices = (lesson) =>
    (lesson.choices ?? []).map((choice) => {
      const element = button("choice", choice, () => {
        guess = choice;
        scene.notify();
      });
      element.ariaPressed = String(guess === choice);
      return element;
    });

  /** @param {Story} story @param {StoryKind} kind @param {boolean} departs */
  function explain(story, kind, departs) {
    const verdict =
      guess === story.answer
        ? "As you predicted: "
        : guess
          ? `You predicted “${guess}”. The answer: `
          : "";
    const next = lessonFrom(scene, 1);
    words.replaceChildren(
      ...(story.answer ? [verdict, make("b", "", `${story.answer}. `)] : []),
      story.why,
      ...(story.explore ? [" ", make("i", "", story.explore)] : []),
    );
    const again = () =>
      scene.open({ ...storyValues(scene.data, kind, scene.values[kind]), predict: false });
    refill(actions, [
      ...(departs ? [button("quiet", "Back to the run that this describes", again)] : []),
      ...(next ? [button("", "Next lesson", () => openStory(scene, "lesson", next))] : []),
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
  scene.onChange(() => setShown(banner, root.hasAttribute("data-told")));

  return ({ run: now, ghost, finished, veiled, playing }) => {
    const { story, values } = scene;
    if (veiled && finished && !playing && played) scene.change({ predict: false });
    played = veiled && !finished;
    const kind = values.lesson === "none" ? "situation" : "lesson";
    if (storyChanged(story, values.question)) guess = null;
    if (!stateChanged(story, values.question, veiled, guess, now, ghost) || banner.hidden) return;
    if (now.recording && !veiled) return describe(now, now.recording, ghost);

    const names = Object.keys(scene.data.stories.lesson);
    const place = `Lesson ${names.indexOf(values.lesson) + 1} of ${names.length}: ${story?.title}`;
    setText(kicker, story?.question ? place : story ? "" : "Predict, then run");
    setText(heading, values.question ?? story?.question ?? story?.title ?? "What will happen?");
    words.replaceChildren();
    if (veiled)
      refill(actions, [
        ...(story ? choices(story) : []),
        button("primary", "Run it", run),
        close(),
      ]);
    else if (story) explain(story, kind, departsFromStory(scene, kind));
    else refill(actions, [close()]);
  };
}
