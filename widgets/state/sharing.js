// What Share hands out. `widgets/hosts/embedding.py` and `qr.py` do the same for the commands.

import { keysOf } from "#widgets/state/link.js";

/** The heights that a frame needs for what is shown: wide, and narrow.
 * @param {SceneData} data @param {Values} values */
export function frameHeights(data, values) {
  const { embed, recordings } = data;
  const inUse = Object.values(keysOf(data)).filter((key) => values[key.name] !== key.default);
  const shown = new Set([
    ...values.show,
    ...values.controls,
    ...inUse.map(({ name }) => `on:${name}`),
    recordings[values.preset] && "recording",
  ]);
  return [0, 1].map((layout) =>
    embed.bands.reduce((sum, { cells, heights, per_row }) => {
      const present = cells.filter((cell) => cell.some((name) => shown.has(name))).length;
      return sum + Math.ceil(present / per_row[layout]) * heights[layout];
    }, embed.least[layout]),
  );
}

/** @param {SceneData} data @param {Values} values @param {string} address */
export function snippet(data, values, address) {
  const [wide, narrow] = frameHeights(data, values);
  const src = address.replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  const holes = { src, wide, narrow };
  return data.embed.snippet.replace(/\$\{(\w+)\}/g, (_, name) => Reflect.get(holes, name));
}

/** Whether other people's devices can open an address.
 * @param {string} address */
export function isPublic(address) {
  const { protocol, hostname } = new URL(address);
  const local = /^((.*\.)?localhost\.?|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;
  return /^https?:$/.test(protocol) && !local.test(hostname);
}
