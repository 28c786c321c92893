// A teacher's own question as a lesson file, which `lesson_files.py` reads.

import { readSettings, writePin, writeRun } from "#widgets/state/link.js";

/** JSON's strings are TOML's too, except that TOML forbids a bare delete sign.
 * @param {string | string[]} value */
const inToml = (value) => JSON.stringify(value).replaceAll("\x7f", "\\u007f");

/** A lesson's `why` is a template, and a teacher's words stay text in it.
 * @param {string} text */
const asTemplate = (text) => text.replace(/\{(?=[{%#])/g, "{{ '{' }}");

/** @param {SceneData} data @param {Values} values
 * @param {Pick<Quiz, "question" | "choices" | "answer" | "why">} quiz */
export function lessonFile(data, values, { question, choices, answer, why }) {
  const { preset, reader, mode, speed } = values;
  const text = data.presets[preset]?.brought ? data.presets[preset] : null;
  const own = text ? "own" : preset;
  const pin = values.pin?.replace(`preset:${preset}`, `preset:${own}`) ?? null;
  const run = {
    ...readSettings(data, writePin(data, values)),
    preset: own,
    pin,
    reader,
    mode,
    speed,
  };
  const fields = {
    title: question,
    question,
    ...(answer !== null && { choices, answer: choices[answer] }),
    link: decodeURIComponent(`${writeRun(data, run)}`),
    why: asTemplate(why),
    ...(text && { prompt: text.prompt, reply: text.pieces.join("") }),
  };
  const words = question
    .normalize("NFD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .match(/[a-z0-9]+/g);
  return {
    name: `${
      words
        ?.slice(0, 5)
        .join("-")
        .replace(/^[\d-]+/, "") || "lesson"
    }.toml`,
    content: Object.entries(fields)
      .map(([name, value]) => `${name} = ${inToml(value)}\n`)
      .join(""),
  };
}
