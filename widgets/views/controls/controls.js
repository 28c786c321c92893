import { find, findAll, onClicks, setText } from "#widgets/dom.js";
import { openLesson, resetOrUndo, toggleStall } from "#widgets/state/actions.js";
import { say } from "#widgets/text/words.js";
import { connectInputs } from "#widgets/views/controls/inputs.js";

/** The footer gives one line of help for the control under the pointer or in focus.
 * A control's help says what it does, which is just what a student may be asked to predict.
 * @param {HTMLElement} root @param {Scene} scene */
function connectHelp(root, scene) {
  const line = find(root, "help");
  let key = "";
  const show = () => {
    const resting = scene.recording ? "help.resting_recorded" : "help.resting";
    setText(line, say(key && scene.values.predict ? "help.withheld" : key || resting));
  };
  scene.onChange(show);
  for (const type of ["pointerover", "focusin", "change"]) {
    root.addEventListener(type, ({ target }) => {
      const control = /** @type {Element} */ (target).closest("[data-help]");
      key = control?.getAttribute("data-help") ?? "";
      show();
    });
  }
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectControls(root, scene) {
  /** @type {HTMLTemplateElement} */
  const deferred = find(root, "deferred-controls");
  find(root, "controls").append(deferred.content);
  connectInputs(root, scene);
  connectHelp(root, scene);

  /** @type {HTMLSelectElement} */
  const preset = find(root, "preset");
  preset.addEventListener("change", () => scene.choosePreset(preset.value));

  /** @type {HTMLInputElement[]} */
  const modes = findAll(find(root, "modes"), "input");
  for (const mode of modes) {
    mode.addEventListener("change", () =>
      scene.change({ mode: /** @type {Values["mode"]} */ (mode.value) }),
    );
  }

  for (const button of findAll(root, "[data-opens]")) {
    const dialog = /** @type {HTMLDialogElement} */ (find(root, `${button.dataset.opens}-dialog`));
    button.addEventListener("click", () => dialog.showModal());
  }
  for (const button of findAll(root, "[data-closes]"))
    button.addEventListener("click", () => button.closest("dialog")?.close());

  const [stall, reset] = [find(root, "stall"), find(root, "reset")];
  onClicks(root, {
    stall: () => toggleStall(scene),
    reset: () => resetOrUndo(scene),
    tour: () => openLesson(scene, "tour", Object.keys(scene.data.lessons.tour)[0]),
  });

  scene.onChange(() => {
    const { values, lanes, recording } = scene;
    preset.value = values.preset;
    for (const mode of modes) {
      mode.checked = mode.value === (lanes.length > 1 ? "compare" : lanes[0]);
      mode.disabled = recording?.lanes.length === 1 && !mode.checked;
    }
    stall.ariaChecked = String(values.stall_ms > 0);
    setText(reset, say(scene.beforeReset ? "transport.undo" : "transport.reset"));
  });
}
