import { changeDetector, find, make, onClicks, setText } from "#widgets/dom.js";
import { canStop, restart, stop, togglePlay } from "#widgets/state/actions.js";
import { instant } from "#widgets/state/format.js";
import { outcome } from "#widgets/state/outcome.js";

/** @param {ReturnType<typeof outcome>[number]} part */
const asNode = (part) =>
  typeof part === "string" ? part : make("b", `in-${part.role}`, part.text);
const HIDDEN = "The outcome is hidden. Predict, then run it.";

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function transportView(root, scene) {
  const { player } = scene;
  const [eventLine, plan] = [find(root, "event"), find(root, "plan")];
  /** @type {HTMLSelectElement} */
  const speed = find(root, "speed");
  const stopButton = find(root, "stop");
  onClicks(root, {
    play: () => togglePlay(scene),
    step: () => player.step(1),
    restart: () => restart(scene),
    stop: () => stop(scene),
  });
  speed.addEventListener("change", () => scene.change({ speed: Number(speed.value) }));

  scene.onChange(() => {
    setText(find(root, "play-label"), player.playing ? "Pause" : "Play");
    root.toggleAttribute("data-playing", player.playing);
    speed.value = String(scene.values.speed);
    // A link may ask for a speed that the menu lacks.
    if (!speed.value) {
      speed.add(new Option(`${scene.values.speed}×`, String(scene.values.speed), false, true));
    }
  });

  const [runChanged, stoppableChanged] = [changeDetector(), changeDetector()];
  return ({ run, lanes, moment, event, outcomeHidden }) => {
    // Not `disabled`, which would drop the keyboard's place when the run ends.
    if (stoppableChanged(canStop(scene))) stopButton.ariaDisabled = String(!canStop(scene));
    setText(eventLine, event && `${instant(moment.t)}: ${event}`);
    if (!runChanged(run, lanes, outcomeHidden)) return;
    const said = outcomeHidden ? [HIDDEN] : outcome(run, lanes);
    plan.replaceChildren(...said.map(asNode));
  };
}
