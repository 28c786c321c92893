// Good manners inside someone else's page.

import { find } from "#widgets/dom.js";
import { frameHeights } from "#widgets/embed/sharing.js";

const MOSTLY = 0.6;

/** The second test is for a frame too short ever to show most of it.
 * @param {IntersectionObserverEntry} entry */
const isSeen = ({ intersectionRatio, intersectionRect, boundingClientRect }) =>
  intersectionRatio >= MOSTLY ||
  (intersectionRect.height > innerHeight * 0.4 && boundingClientRect.bottom > innerHeight);

/** Plays only while on screen. `whenSeen` runs once, when most of the action is in view.
 * @param {HTMLElement} root @param {Scene["player"]} player @param {() => void} whenSeen */
export function playInView(root, player, whenSeen) {
  const stage = find(root, "stage");
  const threshold = [0.1, 0.2, 0.3, 0.4, 0.5, MOSTLY];
  /** @param {IntersectionObserverEntry[]} entries */
  const look = (entries) => {
    if (!entries.some(isSeen)) return;
    firstSight.disconnect();
    whenSeen();
  };
  const firstSight = new IntersectionObserver(look, { threshold });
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

/** A snippet's height was worked out when it was made, so the page makes do with what it is given.
 * @param {HTMLElement} root */
export function fitFrame(root) {
  const fit = () => {
    root.toggleAttribute("data-tight", false);
    root.toggleAttribute("data-tight", document.documentElement.scrollHeight > innerHeight);
  };
  addEventListener("resize", fit);
  fit();
}

/** Tells the parent page how tall to make the frame. It never asks for less than the snippet gives,
 * so nothing in the post moves until the reader opens something.
 * @param {HTMLElement} root @param {Scene} scene */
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
