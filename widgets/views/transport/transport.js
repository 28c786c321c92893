import { changeDetector, find, onClicks, setText } from "#widgets/dom.js";
import { canStop, restart, stop, togglePlay } from "#widgets/state/actions.js";
import { say } from "#widgets/text/words.js";

/** @param {HTMLElement} root @param {Scene} scene @returns {View} */
export function transportView(root, scene) {
  const { player } = scene;
  /** @type {HTMLSelectElement} */
  const speed = find(root, "speed");
  const stopButton = find(root, "stop");
  const playLabel = find(root, "play-label");
  onClicks(root, {
    play: () => togglePlay(scene),
    step: () => player.step(1),
    restart: () => restart(scene),
    stop: () => stop(scene),
  });
  speed.addEventListener("change", () => scene.apply({ speed: Number(speed.value) }));

  scene.onChange(() => {
    setText(playLabel, say(player.playing ? "transport.pause" : "transport.play"));
    root.toggleAttribute("data-playing", player.playing);
    const number = scene.values.speed;
    speed.value = String(number);
    // A link may ask for a speed that the menu lacks.
    if (!speed.value)
      speed.add(new Option(say("format.times", { number }), String(number), false, true));
  });

  const stoppableChanged = changeDetector();
  return () => {
    // Not `disabled`, which would drop the keyboard's place when the run ends.
    if (stoppableChanged(canStop(scene))) stopButton.ariaDisabled = String(!canStop(scene));
  };
}
