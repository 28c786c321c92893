// One control for each kind of setting. Each follows the scene, and changes it.

import { findAll } from "#widgets/dom.js";
import { togglePin } from "#widgets/state/actions.js";
import { has } from "#widgets/text/words.js";
import { connectSlider } from "#widgets/views/controls/slider.js";

/** @param {HTMLElement} element @param {Scene} scene */
function connectSwitch(element, scene) {
  const name = /** @type {Key} */ (element.dataset.switch);
  element.addEventListener("click", () =>
    name === "pin" ? togglePin(scene) : scene.apply({ [name]: !scene.values[name] }),
  );
  scene.onChange(() => {
    element.ariaChecked = String(Boolean(scene.values[name]));
  });
}

/** A menu that sets several settings, and shows "Custom" when they match none of its entries.
 * @param {HTMLSelectElement} select @param {Scene} scene */
function connectMenu(select, scene) {
  const { menu = "" } = select.dataset;
  const options = scene.data.menus[menu];
  select.addEventListener("change", () => scene.apply(options[select.value]));
  scene.onChange(() => {
    const match = Object.keys(options).find((option) =>
      Object.entries(options[option]).every(
        ([name, value]) => Reflect.get(scene.values, name) === value,
      ),
    );
    select.value = match ?? "";
    select.dataset.help = [`menu.${menu}.${match}.help`, `menu.${menu}.help`].find(has);
  });
}

/** @param {HTMLSelectElement} select @param {Scene} scene */
function connectChoice(select, scene) {
  const name = /** @type {Key} */ (select.dataset.choice);
  select.addEventListener("change", () => scene.apply({ [name]: select.value }));
  scene.onChange(() => Object.assign(select, { value: scene.values[name] }));
}

/** @param {HTMLElement} root @param {Scene} scene */
export function connectInputs(root, scene) {
  for (const element of findAll(root, "[data-slider]")) connectSlider(root, element, scene);
  for (const element of findAll(root, "[data-switch]")) connectSwitch(element, scene);
  for (const select of root.querySelectorAll("select")) {
    if (select.dataset.menu) connectMenu(select, scene);
    if (select.dataset.choice) connectChoice(select, scene);
  }
}
