// One control for each kind of setting. Each follows the scene, and changes it.

import { findAll, setText } from "#widgets/dom.js";
import { togglePin } from "#widgets/state/actions.js";
import { number } from "#widgets/state/format.js";
import { keysOf, readValue, refusal } from "#widgets/state/link.js";
import { clearNotice, showNotice } from "#widgets/views/notices.js";

/** @param {number[]} stops @param {number} value */
export function nearestStop(stops, value) {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

/** A slider, which moves between round numbers, and its box, which takes any allowed value.
 * @param {HTMLElement} root @param {HTMLElement} element @param {Scene} scene */
function connectSlider(root, element, scene) {
  const name = /** @type {Key} */ (element.dataset.slider);
  const setting = /** @type {Quantity} */ (keysOf(scene.data)[name]);
  const { stops } = setting;
  /** @type {HTMLInputElement[]} */
  const [box, range] = findAll(element, "input");
  const [unitLabel] = findAll(element, ".unit");
  /** @type {number | undefined} */
  let shown;

  const show = () => {
    const value = Number(scene.values[name] ?? Reflect.get(scene.settings, name));
    if (value === shown) return;
    shown = value;
    const stop = nearestStop(stops, value);
    const unit = value === 1 && setting.unit === "tokens" ? "token" : setting.unit;
    box.value = number(value);
    range.value = String(stop);
    range.ariaValueText = `${number(value)} ${unit}`.trim();
    range.style.setProperty("--filled", String(stop / (stops.length - 1)));
    setText(unitLabel, unit);
  };

  range.addEventListener("input", () => {
    scene.change({ [name]: readValue(scene.data, setting, String(stops[+range.value])) });
  });
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => {
    const value = readValue(scene.data, setting, box.value);
    shown = undefined;
    if (value === undefined) {
      showNotice(root, "typed", `${setting.label}: ${refusal(setting, box.value)}`);
      show();
    } else {
      clearNotice(root, "typed");
      scene.change({ [name]: value });
    }
  });
  scene.onChange(show);
}

/** @param {HTMLElement} element @param {Scene} scene */
function connectSwitch(element, scene) {
  const name = /** @type {Key} */ (element.dataset.switch);
  element.addEventListener("click", () =>
    name === "pin" ? togglePin(scene) : scene.change({ [name]: !scene.values[name] }),
  );
  scene.onChange(() => {
    element.ariaChecked = String(Boolean(scene.values[name]));
  });
}

/** A menu that sets several settings, and shows "Custom" when they match none of its entries.
 * @param {HTMLSelectElement} select @param {Scene} scene */
function connectMenu(select, scene) {
  const { options, help } = scene.data.menus[select.dataset.menu ?? ""];
  select.addEventListener("change", () => scene.change(options[select.selectedIndex].values));
  scene.onChange(() => {
    const match = options.findIndex(({ values }) =>
      Object.entries(values).every(([name, value]) => Reflect.get(scene.values, name) === value),
    );
    select.selectedIndex = match < 0 ? options.length : match;
    select.dataset.help = options[match]?.note ?? help;
  });
}

/** @param {HTMLSelectElement} select @param {Scene} scene */
function connectChoice(select, scene) {
  const name = /** @type {Key} */ (select.dataset.choice);
  select.addEventListener("change", () => scene.change({ [name]: select.value }));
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
