// The address as the page's state, and typed text as settings.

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
  const values = defaultsOf(data);
  const problems = [];
  for (const [typedName, typed] of new URLSearchParams(query)) {
    const name = typedName.trim().toLowerCase().replaceAll("-", "_");
    if (Object.hasOwn(keys, name)) {
      const value = readValue(data, keys[name], typed);
      if (value === undefined) problems.push(refusal(keys[name], typed));
      else values[name] = value;
    } else if (!TRACKING.test(name)) problems.push(`“${shortened(typedName)}” is not a setting.`);
  }
  return { values, problems };
}

/** The query that gives these values: only those that are not defaults. @param {SceneData} data @param {Values} values */
export function writeLink(data, values) {
  const changed = Object.values(keysOf(data))
    .filter((key) => values[key.name] !== key.default && values[key.name] !== null)
    .map((key) => [key.name, String(values[key.name])]);
  return changed.length ? `?${new URLSearchParams(changed)}` : "";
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
