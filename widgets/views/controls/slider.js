// A slider, which moves between round numbers, and its box, which takes any allowed value.

import { changeDetector, findAll, setText } from "#widgets/dom.js";
import { keysOf, readValue, refusal } from "#widgets/state/link.js";
import { amount, unitName } from "#widgets/text/format.js";
import { inLinkForm, number, say } from "#widgets/text/words.js";
import { clearNotice, showNotice } from "#widgets/views/notices.js";

const DRAG_PX = 6;

/** @param {number[]} stops @param {number} value */
export function nearestStop(stops, value) {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

/** A browser moves the thumb as soon as a finger lands on the track, though the finger may have come
 * to scroll the page. So a finger's move counts only once it has gone sideways, or has lifted.
 * @param {HTMLInputElement} range @param {(stop: number, held: boolean) => void} move
 * @param {() => void} putBack @param {() => void} release */
function connectDrag(range, move, putBack, release) {
  /** @type {{x: number, y: number, means: "drag" | "scroll" | "unknown", stop?: number} | null} */
  let press = null;
  range.addEventListener("pointerdown", ({ clientX: x, clientY: y, pointerType }) => {
    press = { x, y, means: pointerType === "touch" ? "unknown" : "drag" };
  });
  range.addEventListener("input", () => {
    if (!press || press.means === "drag") return move(+range.value, Boolean(press));
    press.stop = +range.value;
    putBack();
  });
  range.addEventListener("pointermove", ({ clientX, clientY }) => {
    if (press?.means !== "unknown") return;
    if (Math.abs(clientX - press.x) > Math.max(DRAG_PX, Math.abs(clientY - press.y)))
      press.means = "drag";
  });
  range.addEventListener("pointercancel", () => {
    if (press?.means === "drag") release();
    if (press) press.means = "scroll";
  });
  for (const type of ["pointerup", "touchend", "touchcancel"]) {
    addEventListener(type, () => {
      if (press?.means === "unknown" && press.stop !== undefined) move(press.stop, false);
      else if (press?.means === "drag") release();
      press = null;
    });
  }
}

/** @param {HTMLElement} root @param {HTMLElement} element @param {Scene} scene */
export function connectSlider(root, element, scene) {
  const name = /** @type {Key} */ (element.dataset.slider);
  const setting = /** @type {Quantity} */ (keysOf(scene.data)[name]);
  const { stops, unit } = setting;
  /** @type {HTMLInputElement[]} */
  const [box, range] = findAll(element, "input");
  const [unitLabel] = findAll(element, ".unit");
  const present = () => Number(scene.values[name] ?? Reflect.get(scene.settings, name));
  /** @type {number | undefined} */
  let shown;

  const fitBox = () => box.style.setProperty("--characters", String(box.value.length));
  const show = () => {
    shown = present();
    const stop = nearestStop(stops, shown);
    box.value = number(shown);
    fitBox();
    range.value = String(stop);
    range.ariaValueText = amount(shown, unit);
    range.style.setProperty("--filled", String(stop / (stops.length - 1)));
    setText(unitLabel, unitName(unit, shown));
  };

  connectDrag(
    range,
    (stop, held) =>
      scene.apply(
        { [name]: readValue(scene.data, setting, String(stops[stop])) },
        { drag: held ? "held" : "stepped" },
      ),
    show,
    () => scene.endDrag(),
  );
  box.addEventListener("focus", () => box.select());
  box.addEventListener("input", () => {
    clearNotice(root, "typed");
    fitBox();
  });
  box.addEventListener("change", () => {
    const value = readValue(scene.data, setting, inLinkForm(box.value));
    if (value !== undefined) scene.apply({ [name]: value });
    else showNotice(root, "typed", refusal(setting, box.value, say(`setting.${name}.label`)));
    show();
  });
  const hiddenChanged = changeDetector();
  scene.onChange(() => {
    const { outcomeHidden } = scene;
    if (hiddenChanged(outcomeHidden))
      range.ariaDescription = outcomeHidden ? null : say(`setting.${name}.help`);
    if (present() === shown) return;
    clearNotice(root, "typed");
    show();
  });
}
