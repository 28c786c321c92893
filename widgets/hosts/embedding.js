// Good manners inside someone else's page.

import { find } from "#widgets/dom.js";
import { keysOf } from "#widgets/state/link.js";

const MOSTLY = 0.6;

/** The heights that a frame needs for what is shown: wide, and narrow. @param {SceneData} data @param {Values} values */
export function frameHeights(data, values) {
  const { embed, presets } = data;
  const inUse = Object.values(keysOf(data)).filter((key) => values[key.name] !== key.default);
  const shown = new Set([
    ...values.show,
    ...values.controls,
    ...inUse.map(({ name }) => `on:${name}`),
    presets[values.preset].recording && "recording",
  ]);
  return [0, 1].map((layout) =>
    embed.bands.reduce((sum, { cells, heights, per_row }) => {
      const present = cells.filter((cell) => cell.some((name) => shown.has(name))).length;
      return sum + Math.ceil(present / per_row[layout]) * heights[layout];
    }, embed.least[layout]),
  );
}

/**
 * Plays only while on screen. `whenSeen` runs once, when most of the action is in view.
 * @param {HTMLElement} root
 * @param {import("#widgets/state/player.js").Player} player
 * @param {() => void} whenSeen
 */
export function playInView(root, player, whenSeen) {
  const stage = find(root, "stage");
  const firstSight = new IntersectionObserver(
    (entries) => {
      // The second test is for a frame too short ever to show most of it.
      const seen = entries.some(
        (entry) =>
          entry.intersectionRatio >= MOSTLY ||
          (entry.intersectionRect.height > innerHeight * 0.4 &&
            entry.boundingClientRect.bottom > innerHeight),
      );
      if (!seen) return;
      firstSight.disconnect();
      whenSeen();
    },
    { threshold: [0.1, 0.2, 0.3, 0.4, 0.5, MOSTLY] },
  );
  firstSight.observe(stage.offsetHeight ? stage : root);

  let suspended = false;
  new IntersectionObserver((entries) => {
    const visible = entries[entries.length - 1].isIntersecting;
    if (!visible && player.playing) {
      suspended = true;
      player.pause();
    } else if (visible && suspended) {
      suspended = false;
      player.play();
    }
  }).observe(root);
}

/**
 * Tells the parent page how tall to make the frame. It never asks for less than the snippet
 * gives, so nothing in the post moves until the reader opens something.
 * @param {HTMLElement} root
 * @param {import("#widgets/state/scene.js").Scene} scene
 */
export function reportHeight(root, scene) {
  const column = find(root, "column");
  const report = () => {
    column.style.minHeight = "0";
    const content = Math.ceil(root.getBoundingClientRect().height);
    column.style.minHeight = "";
    const narrow = Number(innerWidth <= scene.data.embed.narrow_up_to);
    const planned = frameHeights(scene.data, scene.values)[narrow];
    parent.postMessage({ tokenLanesHeight: Math.max(content, planned) }, "*");
  };
  const sizes = new ResizeObserver(report);
  for (const part of [...root.children, ...column.children]) sizes.observe(part);
  // Again on coming into view, in case the parent's script was not yet listening.
  new IntersectionObserver(report).observe(root);
}
