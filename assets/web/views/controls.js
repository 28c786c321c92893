import { changeDetector, find, findAll, setShown, setText } from "tl/scene/dom.js";
import { connectSlider } from "tl/views/slider.js";

/** @typedef {import("tl/scene/scene.js").Scene} Scene */

/** Mid-run, a stall starts now. After the last token there is no now, so the run replays. @param {Scene} scene */
export function toggleStall(scene) {
  const { run, t, playing } = scene.player;
  if (scene.values.stall_ms > 0) return scene.change({ stall_ms: 0 });
  const stall = { stall_ms: scene.data.stall_switch_ms };
  if (!run || (t === 0 && !playing)) return scene.change(stall);
  const { written } = run.timeline;
  const [first, last] = [written[0], written[written.length - 1]];
  if (t >= last) return scene.change(stall, { replay: true });
  const share = t <= first ? 0 : (t - first) / (last - first);
  // Rounded so that a paused scene is inside the stall, and a playing one loses no sent token.
  const percent = (playing ? Math.ceil : Math.floor)(share * 1e6) / 1e4;
  return scene.change({ ...stall, stall_at_percent: percent });
}

/** The footer gives one line of help for the control under the pointer or in focus. @param {HTMLElement} root */
function connectHelp(root) {
  const line = find(root, "help");
  const resting = line.textContent ?? "";
  for (const type of ["pointerover", "focusin"]) {
    root.addEventListener(type, ({ target }) => {
      const control = /** @type {Element} */ (target).closest("[data-help]");
      setText(line, control?.getAttribute("data-help") ?? resting);
    });
  }
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectControls(root, scene) {
  /** @type {HTMLTemplateElement} */
  const moreSliders = find(root, "more-sliders");
  find(root, "controls").append(moreSliders.content);
  for (const element of findAll(root, "[data-setting]")) connectSlider(root, element, scene);
  connectHelp(root);

  /** @type {HTMLSelectElement} */
  const preset = find(root, "preset");
  preset.addEventListener("change", () => scene.choosePreset(preset.value));

  /** @type {HTMLInputElement[]} */
  const modes = findAll(find(root, "modes"), "input");
  for (const mode of modes) {
    mode.addEventListener("change", () => scene.change({ mode: mode.value }));
  }

  const stall = find(root, "stall");
  stall.addEventListener("click", () => toggleStall(scene));

  const more = find(root, "more");
  const controls = findAll(root, "[data-control]");
  more.addEventListener("click", () => {
    more.ariaExpanded = String(more.ariaExpanded !== "true");
    scene.notify();
  });

  const layoutChanged = changeDetector();
  scene.onChange(() => {
    const { values } = scene;
    preset.value = values.preset;
    for (const mode of modes) mode.checked = mode.value === values.mode;
    for (const control of controls) {
      const opened = more.ariaExpanded === "true" && "setting" in control.dataset;
      setShown(control, opened || values.controls.includes(control.dataset.control));
    }
    if (layoutChanged(values.mode, values.show, values.theme)) {
      root.dataset.mode = values.mode;
      root.dataset.show = values.show.join(" ");
      document.documentElement.dataset.theme = values.theme;
    }
    stall.ariaChecked = String(values.stall_ms > 0);
  });
}
