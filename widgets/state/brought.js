// The texts that a user brings to the page.

import { readPin } from "#widgets/state/link.js";

/** Whether a preset is a reply from the user's own file. An export calls any of them `file`.
 * @param {string} preset */
export const isFile = (preset) => /^(file|dropped)(_\d+)?$/.test(preset);

/** A dropped file is in this page alone, so no link leads to it.
 * @param {string} preset */
export const isDropped = (preset) => preset.startsWith("dropped");

/** The own words and the dropped replies that the page has, by the names of their presets.
 * @param {SceneData} data @returns {BroughtTexts} */
export const broughtTexts = ({ presets, recordings }) =>
  Object.fromEntries(
    Object.entries({ ...presets, ...recordings }).filter(([, text]) => text.source),
  );

/** Whether the run, or the one that is pinned, has the reader's own words.
 * @param {SceneData} data @param {Values} values */
export const usesOwnWords = (data, { preset, pin }) =>
  [preset, pin && readPin(data, pin)?.preset].includes("own");

/** Those that a run needs. A file's replies stay together.
 * @param {SceneData} data @param {Values} values @returns {BroughtTexts} */
export function textsUsedBy(data, values) {
  /** @param {string} name */
  const isUsed = (name) =>
    isDropped(name) ? isDropped(values.preset) : usesOwnWords(data, values);
  return Object.fromEntries(Object.entries(broughtTexts(data)).filter(([name]) => isUsed(name)));
}

/** Makes them presets of the page. A dropped file takes the place of the one before it.
 * @param {SceneData} data @param {BroughtTexts} texts */
export function install(data, texts) {
  const names = Object.keys(texts);
  const replaced = names.some(isDropped) ? Object.keys(data.recordings).filter(isDropped) : [];
  for (const name of replaced) delete data.recordings[name];
  for (const [name, text] of Object.entries(texts)) {
    if ("ids" in text) data.presets[name] = text;
    else data.recordings[name] = text;
  }
  const { preset } = data.settings;
  const others = preset.choices.filter((name) => !replaced.includes(name));
  preset.choices = [...new Set([...names, ...others])];
}
