import { toggleStall } from "tl/views/controls.js";

/** @param {HTMLElement} root @param {import("tl/scene/scene.js").Scene} scene */
export function connectKeys(root, scene) {
  const { player } = scene;
  const speeds = /** @type {Quantity} */ (scene.data.display.speed).stops;
  /** @param {number | undefined} speed */
  const setSpeed = (speed) => speed && scene.change({ speed });
  const faster = () => setSpeed(speeds.find((speed) => speed > scene.values.speed));
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => player.toggle(),
    arrowright: () => player.step(1),
    arrowleft: () => player.step(-1),
    r: () => player.restart(),
    s: () => toggleStall(scene),
    "+": faster,
    "=": faster,
    "-": () => setSpeed(speeds.findLast((speed) => speed < scene.values.speed)),
    escape: () => scene.pick(null),
  };

  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase();
    const target = /** @type {Element} */ (event.target);
    const taken =
      event.defaultPrevented ||
      event.ctrlKey ||
      event.metaKey ||
      event.altKey ||
      root.querySelector("dialog:modal") ||
      target.matches("select, textarea, input[type=text]") ||
      (key === " " && target.matches("button, summary, input[type=radio], input[type=checkbox]")) ||
      (key?.startsWith("arrow") && target.matches("input"));
    if (taken || !Object.hasOwn(actions, key)) return;
    event.preventDefault();
    actions[key]();
  });
}
