// The catalogue of words, `assets/words/en.toml`, whose head explains its forms.

const MARKED = /\[([^\]]+)\]\((\??\w+)\)/;

/** @type {SceneData["words"]} */
let catalogue = {};
/** @type {Intl.PluralRules} */
let plurals;
/** @type {Intl.ListFormat} */
let lists;
/** @type {Map<string, Intl.NumberFormat>} */
const numberStyles = new Map();
/** @type {Map<string, Sentence>} */
const parsed = new Map();

/** @param {SceneData["words"]} words */
export function useWords(words) {
  catalogue = words;
  plurals = new Intl.PluralRules(language());
  lists = new Intl.ListFormat(language(), { type: "unit" });
  numberStyles.clear();
}

const language = () => String(catalogue.language);

/** Returns a function that writes numbers as the catalogue's language does.
 * @param {Intl.NumberFormatOptions} options */
export function numberStyle(options) {
  const key = JSON.stringify(options);
  return (/** @type {number} */ value) => {
    const style =
      numberStyles.get(key) ??
      new Intl.NumberFormat(language(), { ...options, numberingSystem: "latn" });
    numberStyles.set(key, style);
    return style.format(value);
  };
}

export const number = numberStyle({ maximumFractionDigits: 4 });

/** What the language writes between thousands, and before a fraction. */
export function numberSigns() {
  const [, group = "", decimal = "."] = /2(\D?)345(\D)/.exec(number(12345.6)) ?? [];
  return { group, decimal };
}

/** A number that was typed as the language writes it, in the form that a link has. A point that
 * groups no thousands stays a decimal point, since a phone's keypad may offer no other.
 * @param {string} typed */
export function inLinkForm(typed) {
  const { group, decimal } = numberSigns();
  const text = typed.trim();
  const between = new RegExp(`[${group}\\s]`, "g");
  const grouped = new RegExp(`^[1-9]\\d{0,2}(${between.source}\\d{3})+([${decimal}]\\d*)?$`);
  return (grouped.test(text) ? text.replace(between, "") : text).replace(decimal, ".");
}

/** @param {string[]} items */
export const listed = (items) => lists.format(items);

/** Whether the catalogue has words that only some things have.
 * @param {string} key */
export const has = (key) => Object.hasOwn(catalogue, key);

/** @param {string} template @returns {Sentence} */
const stretchesOf = (template) =>
  template
    .split(MARKED)
    .flatMap((text, index, all) =>
      text && index % 3 < 2 ? [{ text, mark: index % 3 ? all[index + 1] : "" }] : [],
    );

/** Holes are filled last, so what fills them stays text.
 * @param {string} template @param {Holes} holes @returns {Sentence} */
function parts(template, holes) {
  /** @param {string} _ @param {string} name */
  const fill = (_, name) =>
    typeof holes[name] === "number" ? number(holes[name]) : `${holes[name]}`;
  const stretches = parsed.get(template) ?? stretchesOf(template);
  parsed.set(template, stretches);
  return stretches.map(({ text, mark }) => ({ text: text.replace(/\{(\w+)\}/g, fill), mark }));
}

/** @param {string} key @param {Holes} holes */
function templates(key, holes) {
  const entry = catalogue[key];
  if (!entry) throw new Error(key);
  if (typeof entry === "string") return [entry];
  if (Array.isArray(entry)) return entry;
  return [entry[plurals.select(Number(holes.count))] ?? entry.other];
}

/** @param {Sentence} sentence */
export const plain = (sentence) => sentence.map(({ text }) => text).join("");

/** Words with their marks.
 * @param {string} key @param {Holes} holes */
export const sentence = (key, holes = {}) => parts(templates(key, holes)[0], holes);

/** Words as plain text.
 * @param {string} key @param {Holes} holes */
export const say = (key, holes = {}) => plain(sentence(key, holes));

/** A label's wordings, from longest to shortest.
 * @param {string} key @param {Holes} holes */
export const wordings = (key, holes = {}) =>
  templates(key, holes).map((template) => plain(parts(template, holes)));

/** Text that is in no catalogue, such as the user's own.
 * @param {string} text @returns {Sentence} */
export const verbatim = (text, mark = "") => [{ text, mark }];

/** One sentence after another, leaving out those that are false or empty.
 * @param {(Sentence | false | null | undefined)[]} sentences @returns {Sentence} */
export const joined = (...sentences) =>
  sentences.flatMap((each) => (each && plain(each) ? [...verbatim(" "), ...each] : [])).slice(1);
