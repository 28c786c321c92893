// The address as the page's state, and typed text as settings.

import { say } from "#widgets/text/words.js";

/** Naming a preset sets both lengths, whatever defaults an export has built in. */
export const PRESET_LENGTHS = { prompt_tokens: null, reply_tokens: null };
/** Where a link names several kinds, the last of them holds.
 * @type {LessonKind[]} */
export const LESSON_KINDS = ["lesson", "situation", "tour"];
export const NO_LESSON = Object.fromEntries(LESSON_KINDS.map((kind) => [kind, "none"]));
export const NO_QUESTION = { question: null, choices: null, answer: null, predict: false };
// A lesson starts from the plain defaults of these, and leaves the page's look alone.
const LESSON_KEYS = [
  ...LESSON_KINDS,
  ...Object.keys(NO_QUESTION),
  "pin",
  "reader",
  "view",
  "fit",
  "speed",
  "mode",
  "t",
  "step",
  "stop_once",
];
// These say how the page looks, and not what it shows, so Reset leaves them alone.
const LOOK_KEYS = [
  "lang",
  "theme",
  "show",
  "controls",
  "projector",
  "plan",
  "autoplay",
  "loop",
  "view",
  "axis_ms",
];
// Added by the sites on which links are shared, so no fault of the link's author.
const TRACKING = /^(utm_.*|.*clid|ref|source|si)$/;

/** @param {SceneData} data @returns {Record<string, Setting>} */
export const keysOf = (data) => ({ ...data.settings, ...data.display });

/** @param {Setting[]} settings @param {"default" | "page_default"} which @returns {Values} */
const valuesOf = (settings, which) =>
  Object.assign({}, ...settings.map((each) => ({ [each.name]: each[which] })));

/** The settings of a run, such as `preset:long,seed:2`; undefined if they are not allowed.
 * @param {SceneData} data @param {string} pin */
export function readSettings(data, pin) {
  const settings = Object.values(data.settings);
  const values = valuesOf(settings, "default");
  const pairs = pin
    .toLowerCase()
    .split(",")
    .map((pair) => pair.trim().split(":"));
  for (const [name, typed] of new Map(pairs.map(([name, ...typed]) => [name, typed]))) {
    const setting = settings.find((each) => each.name === name);
    const value = setting && readValue(data, setting, typed.join(":"));
    if (value === undefined) return undefined;
    Object.assign(values, { [name]: value });
  }
  return values;
}

/** A recording cannot be pinned.
 * @param {SceneData} data @param {string} pin */
export function readPin(data, pin) {
  const values = readSettings(data, pin);
  return values && Object.hasOwn(data.presets, values.preset) ? values : undefined;
}

/** @param {SceneData} data @param {Values} values */
export const writePin = (data, values) =>
  Object.values(data.settings)
    .filter(({ name, default: plain }) => name === "preset" || values[name] !== plain)
    .map((setting) => `${setting.name}:${asText(setting, values[setting.name])}`)
    .join(",");

/** The value that typed text stands for, or undefined if it is not allowed.
 * @param {SceneData} data @param {Setting} setting @param {string} typed */
export function readValue(data, setting, typed) {
  const text = typed.trim().toLowerCase();
  switch (setting.kind) {
    case "text": {
      const isWellFormed = new RegExp(`^(?:${setting.pattern ?? "[^]*"})$`).test(typed.trim());
      const fits = isWellFormed && (setting.name !== "pin" || !text || readPin(data, text));
      return fits && [...text].length <= setting.longest ? typed.trim() || null : undefined;
    }
    case "choice":
      return setting.choices.includes(text) ? text : undefined;
    case "switch":
      return Object.hasOwn(setting.words, text) ? setting.words[text] : undefined;
    case "names": {
      const given = text.replaceAll("-", "_").split(/[,\s]+/);
      if (!given.every((name) => ["", "all", "none", ...setting.names].includes(name))) return;
      return setting.names.filter((name) => given.includes(name) || given.includes("all"));
    }
    case "order": {
      const given = text.split(/[,\s]+/).filter((name) => name && name !== "none");
      return given.every((name) => setting.names.includes(name)) ? [...new Set(given)] : undefined;
    }
    case "quantity": {
      if (!new RegExp(`^(?:${data.number_pattern})$`).test(text)) return undefined;
      const value = Number(text.replaceAll(",", "")) + 0;
      const [low, high] = setting.bounds;
      const fits = value >= low && value <= high && (!setting.whole || Number.isInteger(value));
      return fits ? value : undefined;
    }
  }
}

/** @param {Setting} setting @param {unknown} value */
function asText(setting, value) {
  if (setting.kind === "switch") return value ? "on" : "off";
  return Array.isArray(value) ? value.join(",") || "none" : String(value ?? "");
}

/** @param {string} text */
const shortened = (text) => (text.length > 40 ? `${[...text].slice(0, 40).join("")}…` : text);

/** What a setting allows: the kind of rule, and the holes of its words.
 * @param {Setting} setting @returns {[string, Holes]} */
function ruleOf(setting) {
  switch (setting.kind) {
    case "text":
      if (setting.pattern) return ["packed", {}];
      return [setting.name === "pin" ? "pin" : "text", { longest: setting.longest }];
    case "choice":
      return ["choice", { names: setting.choices.join(", ") }];
    case "switch":
      return ["switch", {}];
    case "names":
    case "order":
      return [setting.kind, { names: setting.names.join(", ") }];
    case "quantity":
      return [
        setting.whole ? "whole" : "number",
        { low: setting.bounds[0], high: setting.bounds[1] },
      ];
  }
}

/** @param {Setting} setting @param {string} typed @param {string} name What the reader calls it. */
export function refusal(setting, typed, name = setting.name) {
  const [rule, holes] = ruleOf(setting);
  return say(`notice.refused.${rule}`, { ...holes, name, typed: shortened(typed) });
}

/** All that opening a lesson, a situation or a step of the tour sets.
 * @param {SceneData} data @param {LessonKind} kind @param {string} name */
export function lessonValues(data, kind, name) {
  const keys = keysOf(data);
  const reset = [...Object.values(data.settings), ...LESSON_KEYS.map((key) => keys[key])];
  return { ...valuesOf(reset, "default"), [kind]: name, ...data.lessons[kind][name]?.values };
}

/** @param {Values} values @returns {Changes} */
export const withoutLook = (values) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => !LOOK_KEYS.includes(name)));

/** @param {Values} values */
export const lessonKindOf = (values) => LESSON_KINDS.findLast((kind) => values[kind] !== "none");

/** @param {SceneData} data @param {Values} values @returns {Lesson | undefined} */
export function lessonOf(data, values) {
  const kind = lessonKindOf(values);
  return kind && data.lessons[kind][values[kind]];
}

/** The values of the keys that `wanted` has.
 * @param {Values} values @param {Changes} wanted @returns {Changes} */
export const picked = (values, wanted) =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name in wanted));

/** What a lesson sets that the next lesson would not set back, such as `show` or `axis_ms`.
 * @param {SceneData} data @param {Lesson | undefined} lesson @returns {Changes} */
export const borrowedBy = (data, lesson) =>
  Object.fromEntries(
    Object.entries(lesson?.values ?? {}).filter(
      ([name]) => name in data.display && !LESSON_KEYS.includes(name),
    ),
  );

/** For a page that opens on a lesson: what it would have in the place of those.
 * @param {SceneData} data @param {Values} values @returns {Changes} */
export function lentByLink(data, values) {
  const borrowed = Object.entries(borrowedBy(data, lessonOf(data, values)));
  return Object.fromEntries(
    borrowed.map(([name, ofTheLesson]) => {
      const key = keysOf(data)[name];
      const isOverruled = asText(key, values[key.name]) !== asText(key, ofTheLesson);
      return [name, isOverruled ? values[key.name] : key.page_default];
    }),
  );
}

/** What holds where a link is silent, given what it does say.
 * @param {SceneData} data @param {Changes} given @returns {Values} */
function baseline(data, given) {
  const pageDefaults = valuesOf(Object.values(keysOf(data)), "page_default");
  /** @param {Key} name */
  const brings = (name) =>
    given[name] && given[name] !== "none" && given[name] !== pageDefaults[name];
  return Object.assign(
    { ...pageDefaults },
    ...LESSON_KINDS.filter(brings).map((kind) => lessonValues(data, kind, `${given[kind]}`)),
    brings("question") && { predict: true },
    given.preset && PRESET_LENGTHS,
  );
}

/** What is good in a link applies, and what is not is named.
 * @param {SceneData} data @param {string} query */
export function readLink(data, query) {
  const keys = keysOf(data);
  /** @type {Changes} */
  const given = {};
  const problems = [];
  for (const [typedName, typed] of new URLSearchParams(query)) {
    const name = typedName.trim().toLowerCase().replaceAll("-", "_");
    if (Object.hasOwn(keys, name)) {
      const value = readValue(data, keys[name], typed);
      if (value === undefined) problems.push(refusal(keys[name], typed));
      else Object.assign(given, { [name]: value });
    } else if (!TRACKING.test(name))
      problems.push(say("notice.unknown_key", { name: shortened(typedName) }));
  }
  return { values: { ...baseline(data, given), ...given }, problems };
}

/** The run and the question of a link that starts from the plain defaults, without its look.
 * @param {SceneData} data @param {string} query @returns {Changes} */
export function readRun(data, query) {
  const { values } = readLink(startingFrom(data), query);
  const names = Object.keys(lessonValues(data, "lesson", values.lesson));
  return Object.fromEntries(names.map((name) => [name, Reflect.get(values, name)]));
}

/** What `readRun` turns into these values. It names the preset, whose default differs by language.
 * @param {SceneData} data @param {Changes} values */
export function writeRun(data, values) {
  const plain = startingFrom(data);
  const keys = new URLSearchParams(writeLink(plain, { ...readLink(plain, "").values, ...values }));
  keys.set("preset", `${values.preset}`);
  return keys;
}

/** The page's data, as if an export's flags had made these values its defaults.
 * @param {SceneData} data @param {Changes} values What they leave out is the plain default.
 * @returns {SceneData} */
export function startingFrom(data, values = {}) {
  /** @param {Record<string, Setting>} group @returns {Foreign} */
  const moved = (group) =>
    Object.fromEntries(
      Object.values(group).map((key) => {
        const page_default = key.name in values ? values[key.name] : key.default;
        return [key.name, { ...key, page_default }];
      }),
    );
  return { ...data, settings: moved(data.settings), display: moved(data.display) };
}

/** The shortest query that `readLink` turns into these values.
 * @param {SceneData} data @param {Values} values */
export function writeLink(data, values) {
  const { lesson, situation, tour, question } = values;
  let base = baseline(data, { lesson, situation, tour, question });
  const lengthsFreed =
    (!values.prompt_tokens && base.prompt_tokens) || (!values.reply_tokens && base.reply_tokens);
  if (values.preset !== base.preset || lengthsFreed)
    base = { ...base, ...PRESET_LENGTHS, preset: "" };
  for (const kind of LESSON_KINDS) {
    if (values[kind] !== "none") base[kind] = `${data.display[kind].page_default}`;
  }
  const changed = Object.values(keysOf(data))
    .filter(({ name, kind }) => values[name] !== null || kind === "text")
    .map((key) => [key.name, asText(key, values[key.name]), asText(key, base[key.name])])
    .filter(([, text, usual]) => text !== usual)
    .map(([name, text]) => [name, text]);
  return changed.length
    ? `?${new URLSearchParams(changed)}`.replace(/%2C|%3A/g, decodeURIComponent)
    : "";
}
