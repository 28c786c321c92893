import { findAll, setText } from "tl/scene/dom.js";
import { number } from "tl/scene/format.js";
import { readValue, refusal } from "tl/scene/link.js";
import { clearNotice, showNotice } from "tl/views/notices.js";

/** @param {number[]} stops @param {number} value */
function nearestStop(stops, value) {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

/**
 * One setting's slider, which moves between round numbers, and its box, which takes any value.
 * @param {HTMLElement} root
 * @param {HTMLElement} element
 * @param {import("tl/scene/scene.js").Scene} scene
 */
export function connectSlider(root, element, scene) {
  const name = element.dataset.setting ?? "";
  const setting = /** @type {Quantity} */ ({ ...scene.data.settings, ...scene.data.display }[name]);
  /** @type {HTMLInputElement[]} */
  const [box, range] = findAll(element, "input");
  const [unitLabel] = findAll(element, ".unit");
  /** @type {number | undefined} */
  let shown;

  const show = () => {
    const value = scene.settings[name] ?? scene.values[name];
    if (value === shown) return;
    shown = value;
    const stop = nearestStop(setting.stops, value);
    const unit = value === 1 && setting.unit === "tokens" ? "token" : setting.unit;
    box.value = number(value);
    range.value = String(stop);
    range.ariaValueText = `${number(value)} ${unit}`.trim();
    range.style.setProperty("--filled", String(stop / (setting.stops.length - 1)));
    setText(unitLabel, unit);
  };

  range.addEventListener("input", () => scene.change({ [name]: setting.stops[+range.value] }));
  box.addEventListener("focus", () => box.select());
  box.addEventListener("change", () => {
    const value = readValue(scene.data, setting, box.value);
    shown = undefined;
    if (value === undefined) {
      showNotice(root, "typed", refusal(setting, box.value));
      show();
    } else {
      clearNotice(root, "typed");
      scene.change({ [name]: value });
    }
  });
  scene.onChange(show);
}
