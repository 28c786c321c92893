import { find, findAll } from "#widgets/dom.js";
import * as act from "#widgets/state/actions.js";
import { advance, retreat } from "#widgets/state/clicker.js";
import { close } from "#widgets/state/detours.js";

/** @param {KeyboardEvent} event */
const isShortcut = ({ ctrlKey, metaKey, altKey }) => ctrlKey || metaKey || altKey;

/** Clickers send Page Down and Page Up, or arrows, and B or a full stop for "blank the screen".
 * They are heard first, whatever has the focus. Only what is being typed keeps its own keys.
 * @param {HTMLElement} root @param {Scene} scene */
function connectClicker(root, scene) {
  /** @type {HTMLDialogElement} */
  const code = find(root, "phone-dialog");
  const showCode = () => find(root, "phone-button").click();
  /** @type {Record<string, (scene: Scene) => unknown>} */
  const actions = {
    pagedown: advance,
    arrowright: advance,
    pageup: retreat,
    arrowleft: retreat,
    b: showCode,
    ".": showCode,
  };
  /** @param {KeyboardEvent} event */
  const hear = (event) => {
    const key = event.key?.toLowerCase();
    const target = /** @type {HTMLElement} */ (event.target);
    const isTyped =
      target.inputMode === "decimal"
        ? key === "."
        : target.matches(":is(textarea, input[type=text]):read-write") && !key.startsWith("page");
    if (!scene.values.projector || !actions[key] || isTyped || isShortcut(event) || event.shiftKey)
      return;
    event.preventDefault();
    event.stopPropagation();
    if (event.repeat) return;
    const hidesCode = code.open && actions[key] === showCode;
    // A number that was typed applies to the run that it was typed for.
    if (target.inputMode === "decimal") target.blur();
    for (const dialog of findAll(root, "dialog")) /** @type {HTMLDialogElement} */ (dialog).close();
    if (!hidesCode) actions[key](scene);
  };
  addEventListener("keydown", hear, { capture: true });
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectKeys(root, scene) {
  const { player } = scene;
  const speeds = scene.data.display.speed.stops;
  /** @param {number | undefined} speed */
  const setSpeed = (speed) => speed && scene.apply({ speed });
  const faster = () => setSpeed(speeds.find((speed) => speed > scene.values.speed));
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => act.togglePlay(scene),
    arrowright: () => player.step(1),
    arrowleft: () => player.step(-1),
    r: () => act.restart(scene),
    s: () => act.toggleStall(scene),
    x: () => act.stop(scene),
    "+": faster,
    "=": faster,
    "-": () => setSpeed(speeds.findLast((speed) => speed < scene.values.speed)),
    escape: () => (scene.lessonKind === "tour" && !scene.picked ? close(scene) : scene.pick(null)),
  };

  connectClicker(root, scene);
  document.addEventListener("keydown", (event) => {
    const key = event.key?.toLowerCase() ?? "";
    const target = /** @type {Element} */ (event.target);
    const taken =
      event.defaultPrevented ||
      isShortcut(event) ||
      scene.isVoting ||
      root.querySelector("dialog:modal") ||
      target.matches("select, textarea, input[type=text]") ||
      (key === " " && target.matches("button, input[type=radio]")) ||
      (key.startsWith("arrow") && target.matches("input"));
    if (taken || !actions[key]) return;
    event.preventDefault();
    actions[key]();
  });
}
