// What a lesson or a teacher's own question asks, and whether its answer is true of the run on show.

import { settingsOf } from "#widgets/playback/run.js";
import {
  lessonValues,
  PRESET_LENGTHS,
  readSettings,
  writePin,
  writeRun,
} from "#widgets/state/link.js";

/** The `answer` key. It is packed so that nobody reads it off the projector's address bar, and it
 * holds the run's settings, since the answer is true of those alone.
 * @param {SceneData} data @param {Values} values @param {number | null} answer @param {string} why */
export function packAnswer(data, values, answer, why) {
  const bytes = new TextEncoder().encode([answer, writePin(data, values), why].join("\n"));
  const base64 = btoa(String.fromCharCode(...bytes));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {SceneData} data @param {string} packed */
function unpackAnswer(data, packed) {
  const binary = atob(packed.replaceAll("-", "+").replaceAll("_", "/"));
  const text = new TextDecoder().decode(Uint8Array.from(binary, (sign) => sign.charCodeAt(0)));
  const [place, run = "", why = ""] = text.split("\n");
  const described = readSettings(data, run);
  return { described, answer: /^\d$/.test(place) ? Number(place) : null, why };
}

/** @param {Scene} scene @param {Changes} described */
function departs({ data, values }, described) {
  const [theirs, ours] = [{ ...values, ...described }, values].map((each) =>
    JSON.stringify([each.preset, settingsOf(data, each)]),
  );
  return theirs !== ours;
}

/** The run that the open lesson, situation or step describes, and its explanation. Python has
 * worked that out for own words too, where it still holds for them.
 * @param {Scene} scene */
export function explanationOf(scene) {
  const { data, values, lesson, lessonKind: kind = "lesson" } = scene;
  const plain = lessonValues(data, kind, values[kind]);
  const forOwnWords = data.presets[values.preset]?.explanations?.[`${kind}.${values[kind]}`];
  const described = forOwnWords ? { ...plain, ...PRESET_LENGTHS, preset: values.preset } : plain;
  return { described, why: forOwnWords ?? lesson?.why ?? "", departed: departs(scene, described) };
}

/** @param {Scene} scene */
const isOwn = ({ values, lesson }) => Boolean(values.choices || values.answer || !lesson);

/** @param {Scene} scene @returns {Quiz | undefined} */
export function quizOf(scene) {
  const { data, values, lesson } = scene;
  const question = values.question ?? lesson?.question;
  if (!question) return undefined;
  if (lesson && !isOwn(scene))
    return {
      question,
      choices: lesson.choices ?? [],
      answer: lesson.answer,
      ...explanationOf(scene),
    };
  const lines = (values.choices ?? "").split("\n").map((line) => line.trim());
  const choices = lines.filter(Boolean).slice(0, data.most_choices);
  const { described, answer, why } = unpackAnswer(data, values.answer ?? "");
  const told = described ? { answer, why } : { answer: null, why: "" };
  if (told.answer !== null && told.answer >= choices.length) told.answer = null;
  const departed = Boolean(described && departs(scene, described));
  return { question, choices, described, departed, ...told };
}

/** The link that puts the open question on another screen, with its own run and without its answer.
 * @param {Scene} scene @param {Quiz} quiz */
export function keysToAsk(scene, { described }) {
  const { lesson, question, choices, pin, reader, mode, speed, fit } = scene.values;
  if (!isOwn(scene)) {
    const preset = described?.preset === "own" && { preset: "own" };
    return `${new URLSearchParams({ lesson, ...(question && { question }), ...preset })}`;
  }
  const run = described ?? readSettings(scene.data, writePin(scene.data, scene.values));
  const asked = { question, choices, predict: true, pin, reader, mode, speed, fit };
  return `${writeRun(scene.data, { ...run, ...asked })}`;
}
