// The texts that a user brings to the page.

/** Whether a preset is a reply from the user's own file. An export calls any of them `file`.
 * @param {string} preset */
export const isFile = (preset) => /^(file|dropped)(_\d+)?$/.test(preset);

/** A dropped file is in this page alone, so no link leads to it.
 * @param {string} preset */
export const isDropped = (preset) => preset.startsWith("dropped");
