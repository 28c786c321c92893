// What Share hands out. `widgets/embed/snippet.py` and `qr.py` do the same for the commands.

import { isFile } from "#widgets/state/brought.js";
import { hasFewParts, isBare, isFigure } from "#widgets/state/figure.js";
import { keysOf, startingFrom, writeLink } from "#widgets/state/link.js";

/** The names that the bands' cells go by, as in `widgets/embed/heights.py`.
 * @param {SceneData} data @param {Values} values */
function shownIn(data, values) {
  const { show, controls, view, preset, mode } = values;
  const inUse = Object.values(keysOf(data)).filter((key) => values[key.name] !== key.default);
  const kinds = mode === "compare" ? ["few", "both"] : ["few"];
  return new Set([
    ...(hasFewParts(values)
      ? kinds.flatMap((kind) => show.map((part) => `${kind}:${part}`))
      : show),
    ...(isBare(values) && !hasFewParts(values) ? show.map((part) => `many:${part}`) : []),
    ...controls,
    ...inUse.map(({ name }) => `on:${name}`),
    `${isBare(values) ? "bare" : "drawer"}:${view}`,
    data.recordings[preset] && "recording",
    isBare(values) && show.length > 0 && view !== "none" && "view-and-parts",
    (controls.includes("transport") || controls.includes("mode")) &&
      !controls.includes("more") &&
      "unfolded",
  ]);
}

/** The heights that a frame needs for what is shown: wide, and narrow.
 * @param {SceneData} data @param {Values} values */
export function frameHeights(data, values) {
  const { bands, least } = data.embed;
  const shown = shownIn(data, values);
  return [0, 1].map((layout) =>
    bands.reduce((sum, { cells, heights, per_row }) => {
      const present = cells.filter((cell) => cell.some((name) => shown.has(name))).length;
      return sum + Math.ceil(present / per_row[layout]) * heights[layout];
    }, least[layout]),
  );
}

/** The address of a file, with keys that give these values whatever the file's own defaults are.
 * @param {SceneData} data @param {Values} values @param {string} address */
export function figureSrc(data, values, address) {
  const exported = isFile(values.preset) ? { ...values, preset: "file" } : values;
  return `${address}#${writeLink(startingFrom(data), exported).slice(1) || data.embed.plain_keys}`;
}

/** @param {SceneData} data @param {Values} values @param {string} src */
export function snippet(data, values, src) {
  const [wide, narrow] = frameHeights(data, values);
  const scheme = values.theme === "auto" ? "" : `color-scheme:${values.theme};`;
  const shown = isFigure(values) ? [...values.show, values.view] : [];
  const names = shown.flatMap((name) => data.embed.names[name] ?? []).join(", ");
  const title = names ? `${data.embed.title}: ${names}` : data.embed.title;
  const holes = { src, title, scheme, wide, narrow };
  return data.embed.snippet.replace(/\$\{(\w+)\}/g, (_, name) =>
    `${Reflect.get(holes, name)}`
      .replaceAll("&", "&amp;")
      .replace(/[<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`),
  );
}

/** Whether other people's devices can open an address.
 * @param {string} address */
export function isPublic(address) {
  const { protocol, hostname } = new URL(address);
  const local = /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
  return /^https?:$/.test(protocol) && !local.test(hostname);
}
