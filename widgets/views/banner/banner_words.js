// What the banner says of a lesson, a situation, the tour, a teacher's question or a recording.

import { displayTimes, missesOf, recordingOf } from "#widgets/playback/run.js";
import { seriesOf } from "#widgets/state/detours.js";
import { explanationOf, quizOf } from "#widgets/state/quiz.js";
import { duration, unbroken } from "#widgets/text/format.js";
import { joined, say, sentence, verbatim } from "#widgets/text/words.js";

/** How far the sliders' run lies from the recording, in the lane in which it is drawn.
 * @param {Run} real @param {Run} fitted @param {LaneName} lane */
function fitError(real, fitted, lane) {
  const { tokens_displayed: shown } = fitted.timeline.metrics[lane];
  if (!shown || !real.timeline.metrics[lane].packets) return say("banner.no_fit");
  const simulated = displayTimes(fitted, lane).slice(0, shown);
  const { misses, typical } = missesOf(displayTimes(real, lane), simulated);
  const [first, last] = [misses[0], misses[misses.length - 1]].map((miss) =>
    say(miss < 0 ? "banner.early" : "banner.late", { time: duration(Math.abs(miss)) }),
  );
  return say("banner.fit", { first, last, typical: duration(typical) });
}

/** @param {Scene} scene */
function kickerOf(scene) {
  const { values, lesson, lessonKind: kind } = scene;
  if (!kind || !lesson) return say("banner.predict");
  if (kind === "situation") return "";
  const names = seriesOf(scene, kind);
  const place = { number: names.indexOf(values[kind]) + 1, count: names.length };
  const key = lesson.title === lesson.question ? "banner.untitled" : `banner.${kind}`;
  return say(key, { ...place, title: lesson.title });
}

/** @param {Quiz} quiz @param {number | null} guess */
function verdictOf({ choices, answer }, guess) {
  const picked = { guess: choices[guess ?? -1] };
  if (answer === null) return picked.guess ? sentence("banner.picked", picked) : [];
  const verdict = guess === null ? "answer" : guess === answer ? "right" : "wrong";
  return sentence(`banner.${verdict}`, { ...picked, answer: choices[answer].replace(/\.$/, "") });
}

/** An answer and its numbers are true of one run, so they are not told of another. A situation
 * invites changes, and its words stay, in a paler voice.
 * @param {Scene} scene @param {Quiz | undefined} quiz */
function explained(scene, quiz) {
  const explore = verbatim(scene.lesson?.explore ?? "", "aside");
  if (quiz?.departed) return joined(sentence("banner.departed"), explore);
  if (quiz) return joined(verdictOf(quiz, scene.question.guess), verbatim(quiz.why), explore);
  const { why, departed } = explanationOf(scene);
  return joined(verbatim(why, departed && scene.lessonKind !== "tour" ? "past" : ""), explore);
}

/** @param {Scene} scene @param {Frame} frame */
export function wordsFor(scene, { run, lanes, comparison, outcomeHidden }) {
  const quiz = quizOf(scene);
  const heading = quiz?.question ?? scene.lesson?.title ?? say("banner.question");
  const asked = { kicker: kickerOf(scene), heading };
  const isClosed =
    scene.question.stage === "running" && !scene.question.vote && quiz?.choices.length;
  if (isClosed) return { heading, kicker: say("banner.picks_closed"), words: [] };
  if (outcomeHidden) return { ...asked, words: [] };
  const recording = recordingOf(run);
  if (!recording || quiz?.why) return { ...asked, words: explained(scene, quiz) };
  const { origin, title, summary, is_pair } = recording;
  const fit = comparison && verbatim(unbroken(fitError(run, comparison, lanes[0])), "ink");
  const words = joined(
    quiz && explained(scene, quiz),
    verbatim(unbroken(summary), is_pair ? "ink" : ""),
    fit,
  );
  return { kicker: origin, heading: quiz?.question ?? title, words };
}
