// The address as the page's state, and typed text as settings.

/** Naming a preset sets both lengths, whatever defaults an export has built in. */
export const PRESET_LENGTHS = { prompt_tokens: null, reply_tokens: null };
const LENGTHS = Object.keys(PRESET_LENGTHS);

/** @param {SceneData} data @returns {Record<string, Setting>} */
const keysOf = (data) => ({ ...data.settings, ...data.display });

/** @param {SceneData} data @returns {Values} */
export const defaultsOf = (data) =>
  Object.fromEntries(Object.values(keysOf(data)).map((key) => [key.name, key.default]));

/**
 * The value that typed text stands for, or undefined if it is not allowed.
 * @param {SceneData} data
 * @param {Setting} setting
 * @param {string} typed
 */
export function readValue(data, setting, typed) {
  const text = typed.trim().toLowerCase();
  if (setting.kind === "choice") return Object.hasOwn(setting.choices, text) ? text : undefined;
  if (setting.kind === "switch") {
    return Object.hasOwn(setting.words, text) ? setting.words[text] : undefined;
  }
  if (setting.kind === "names") {
    const given = text.replaceAll("-", "_").split(/[,\s]+/);
    if (!given.every((name) => ["", "all", "none", ...setting.names].includes(name))) return;
    return setting.names.filter((name) => given.includes(name) || given.includes("all"));
  }
  if (!new RegExp(`^(?:${data.number_pattern})$`).test(text)) return undefined;
  const value = Number(text.replaceAll(",", "")) + 0;
  const [low, high] = setting.limits;
  const fits = value >= low && value <= high && (!setting.whole || Number.isInteger(value));
  return fits ? value : undefined;
}

/** @param {string} text */
const shortened = (text) => (text.length > 40 ? `${text.slice(0, 40)}…` : text);

/** @param {Setting} setting @param {string} typed */
export const refusal = (setting, typed) =>
  `${setting.name} cannot be “${shortened(typed)}”: it must be ${setting.allowed}.`;

// Added by the sites on which links are shared, so no fault of the link's author.
const TRACKING = /^(utm_.*|.*clid|ref|source|si)$/;

/**
 * What is good in a link applies, and what is not is named.
 * @param {SceneData} data
 * @param {string} query
 */
export function readLink(data, query) {
  const keys = keysOf(data);
  /** @type {Values} */
  const values = {};
  const problems = [];
  for (const [typedName, typed] of new URLSearchParams(query)) {
    const name = typedName.trim().toLowerCase().replaceAll("-", "_");
    if (Object.hasOwn(keys, name)) {
      const value = readValue(data, keys[name], typed);
      if (value === undefined) problems.push(refusal(keys[name], typed));
      else values[name] = value;
    } else if (!TRACKING.test(name)) problems.push(`“${shortened(typedName)}” is not a setting.`);
  }
  return {
    values: { ...defaultsOf(data), ...(values.preset && PRESET_LENGTHS), ...values },
    problems,
  };
}

/** @param {Setting} setting @param {Values[string]} value */
function asText(setting, value) {
  if (setting.kind === "switch") return value ? "on" : "off";
  return setting.kind === "names" ? value.join(",") || "none" : String(value);
}

/** The query that gives these values: only those that are not defaults. @param {SceneData} data @param {Values} values */
export function writeLink(data, values) {
  const defaults = defaultsOf(data);
  const namesPreset =
    values.preset !== defaults.preset ||
    LENGTHS.some((name) => values[name] === null && defaults[name] !== null);
  if (namesPreset) Object.assign(defaults, PRESET_LENGTHS, { preset: null });
  const changed = Object.values(keysOf(data))
    .filter(({ name }) => values[name] !== null && `${values[name]}` !== `${defaults[name]}`)
    .map((key) => [key.name, asText(key, values[key.name])]);
  return changed.length ? `?${new URLSearchParams(changed)}`.replaceAll("%2C", ",") : "";
}

/**
 * Returns a function that keeps the address up to date, within browsers' limits on how often.
 * @param {() => string} query
 */
export function addressKeeper(query) {
  let resting = false;
  const keep = () => {
    if (resting || query() === location.search) return;
    history.replaceState(null, "", location.pathname + query() + location.hash);
    resting = true;
    setTimeout(() => {
      resting = false;
      keep();
    }, 120);
  };
  return keep;
}
