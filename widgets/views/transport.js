import { changeDetector, find, make, setText } from "#widgets/dom.js";
import { canStop, restart, stop, togglePlay } from "#widgets/state/actions.js";
import { instant } from "#widgets/state/format.js";
import { outcome } from "#widgets/state/outcome.js";

/** @param {HTMLElement} root @param {import("#widgets/state/scene.js").Scene} scene @returns {View} */
export function transportView(root, scene) {
  const { player } = scene;
  const [playLabel, eventLine, plan] = ["play-label", "event", "plan"].map((name) =>
    find(root, name),
  );
  /** @type {HTMLSelectElement} */
  const speed = find(root, "speed");
  find(root, "play").addEventListener("click", () => togglePlay(scene));
  find(root, "step").addEventListener("click", () => player.step(1));
  find(root, "restart").addEventListener("click", () => restart(scene));
  const stopButton = find(root, "stop");
  stopButton.addEventListener("click", () => stop(scene));
  speed.addEventListener("change", () => scene.change({ speed: Number(speed.value) }));

  scene.onChange(() => {
    setText(playLabel, player.playing ? "Pause" : "Play");
    root.toggleAttribute("data-playing", player.playing);
    speed.value = String(scene.values.speed);
    // A link may ask for a speed that the menu lacks.
    if (!speed.value) {
      speed.add(new Option(`${scene.values.speed}×`, String(scene.values.speed), false, true));
    }
  });

  const runChanged = changeDetector();
  const stoppableChanged = changeDetector();
  return ({ run, lanes, moment, event, outcomeHidden }) => {
    // Not `disabled`, which would drop the keyboard's place when the run ends.
    if (stoppableChanged(canStop(scene))) stopButton.ariaDisabled = String(!canStop(scene));
    setText(eventLine, event && `${instant(moment.t)}: ${event}`);
    if (!runChanged(run, lanes, outcomeHidden)) return;
    plan.replaceChildren(
      ...(outcomeHidden
        ? ["The outcome is hidden. Predict, then run it."]
        : outcome(run, lanes)
      ).map((part) => (typeof part === "string" ? part : make("b", `in-${part.role}`, part.text))),
    );
  };
}
