import { changeDetector, find, findAll, onClicks, setText } from "#widgets/dom.js";
import { toggleStall } from "#widgets/state/actions.js";
import { broughtTexts } from "#widgets/state/brought.js";
import { choosePreset, openLesson, resetOrUndo } from "#widgets/state/detours.js";
import { say } from "#widgets/text/words.js";
import { connectInputs } from "#widgets/views/controls/inputs.js";

/** The footer gives one line of help for the control under the pointer or in focus.
 * A control's help says what it does, which is just what a student may be asked to predict.
 * @param {HTMLElement} root @param {Scene} scene */
function connectHelp(root, scene) {
  const line = find(root, "help");
  let key = "";
  const show = () => {
    const resting = scene.player.run?.words.help ?? "help.resting";
    setText(line, say(key && scene.outcomeHidden ? "help.withheld" : key || resting));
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

/** @param {HTMLSelectElement} menu @param {Scene} scene */
function connectPresets(menu, scene) {
  const textsChanged = changeDetector();
  /** @type {HTMLOptionElement[]} */
  let brought = [];
  menu.addEventListener("change", () => choosePreset(scene, menu.value));
  scene.onChange(() => {
    if (textsChanged(scene.textVersion)) {
      for (const option of brought) option.remove();
      const texts = Object.entries(broughtTexts(scene.data));
      brought = texts.map(([name, { title }]) => new Option(title, name));
      menu.prepend(...brought);
    }
    menu.value = scene.values.preset;
  });
}

/** @param {HTMLInputElement[]} modes @param {Scene} scene */
function connectModes(modes, scene) {
  for (const mode of modes) {
    mode.addEventListener("change", () =>
      scene.apply({ mode: /** @type {Values["mode"]} */ (mode.value) }),
    );
  }
  scene.onChange(() => {
    const { lanes, player } = scene;
    for (const mode of modes) {
      mode.checked = mode.value === (lanes.length > 1 ? "compare" : lanes[0]);
      mode.disabled = player.run?.laneNames.length === 1 && !mode.checked;
    }
  });
}

/** @param {HTMLElement} root */
function connectDialogs(root) {
  for (const button of findAll(root, "[data-opens]")) {
    const dialog = /** @type {HTMLDialogElement} */ (find(root, `${button.dataset.opens}-dialog`));
    button.addEventListener("click", () => dialog.showModal());
  }
  for (const button of findAll(root, "[data-closes]"))
    button.addEventListener("click", () => button.closest("dialog")?.close());
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectControls(root, scene) {
  /** @type {HTMLTemplateElement} */
  const deferred = find(root, "deferred-controls");
  find(root, "controls").append(deferred.content);
  connectInputs(root, scene);
  connectHelp(root, scene);
  connectPresets(find(root, "preset"), scene);
  connectModes(findAll(find(root, "modes"), "input"), scene);
  connectDialogs(root);

  const stall = find(root, "stall");
  const reset = find(root, "reset");
  onClicks(root, {
    stall: () => toggleStall(scene),
    reset: () => resetOrUndo(scene),
    tour: () => openLesson(scene, "tour", Object.keys(scene.data.lessons.tour)[0]),
  });
  scene.onChange(() => {
    stall.ariaChecked = String(scene.values.stall_ms > 0);
    setText(reset, say(scene.beforeReset ? "transport.undo" : "transport.reset"));
  });
}
