// What pointers and keys do on the time plots. Bokeh itself zooms for Ctrl and the wheel.

import { onKeys } from "#widgets/dom.js";

/** @typedef {import("#widgets/plots/time/time_axis.js").TimeAxis} TimeAxis */

const DRAG_PX = 4;

/** While a question waits for a pick the plots are blank, and a press on them must not start it.
 * @param {Scene} scene @param {number} t */
function seek(scene, t) {
  if (scene.question.stage !== "asking") scene.player.seek(t);
}

/** One pointer moves the clock, and two fingers zoom.
 * @param {HTMLElement} area @param {TimeAxis} axis @param {Scene} scene */
function connectPointers(area, axis, scene) {
  /** Each pointer that is down: where it is, where it began, and the instant that was there.
   * @type {Map<number, {x: number, start: number, t: number}>} */
  const pressed = new Map();
  let pinched = false;
  /** @param {"pointerdown" | "pointermove" | "pointerup"} type
   * @param {(event: PointerEvent, t: number) => void} handle */
  function on(type, handle) {
    const listener = (/** @type {PointerEvent} */ event) => {
      if (event.pointerType === "touch") event.stopPropagation(); // Bokeh's pinch lags the fingers
      handle(event, axis.timeAt(event));
    };
    area.addEventListener(type, listener, { capture: true });
  }
  on("pointerdown", ({ button, isPrimary, pointerId, pointerType, clientX: x }, t) => {
    if (isPrimary) pressed.clear();
    if (button !== 0) return;
    pinched = pressed.set(pointerId, { x, start: x, t }).size > 1;
    if (pointerType !== "touch") seek(scene, t); // a finger may be starting to scroll the page
  });
  on("pointermove", (event, t) => {
    const pointer = pressed.get(event.pointerId);
    if (!pointer || !event.buttons) return;
    pointer.x = event.clientX;
    const [a, b] = pressed.values();
    if (b) {
      // Each finger keeps the instant that it began on.
      const { from, to, msPerPixel } = axis.view;
      const scale = Math.abs(a.t - b.t) / Math.max(DRAG_PX, Math.abs(a.x - b.x)) / msPerPixel;
      axis.show(pointer.t - (t - from) * scale, (to - from) * scale);
    } else if (!pinched && Math.abs(pointer.x - pointer.start) > DRAG_PX) seek(scene, t);
  });
  on("pointerup", ({ pointerId }, t) => pressed.delete(pointerId) && !pinched && seek(scene, t));
}

/** Whoever presses wants the clock, so Bokeh's tooltip stays away until the mouse moves on.
 * @param {HTMLElement} area */
function hideTooltipOnPress(area) {
  let pressedAt = Number.NaN;
  /** @param {PointerEvent} event */
  const follow = ({ buttons, clientX, target }) => {
    if (buttons && area.contains(/** @type {Node} */ (target))) pressedAt = clientX;
    const hidden = Math.abs(clientX - pressedAt) <= DRAG_PX;
    if (!hidden) pressedAt = Number.NaN;
    document.body.classList.toggle("plot-pressed", hidden);
  };
  area.addEventListener("pointerdown", follow, { capture: true });
  document.addEventListener("pointermove", follow, { capture: true });
}

/** @param {HTMLElement} area @param {TimeAxis} axis @param {Scene} scene */
export function connectGestures(area, axis, scene) {
  connectPointers(area, axis, scene);
  hideTooltipOnPress(area);
  area.addEventListener("dblclick", (event) =>
    axis.zoomed ? axis.reset() : axis.zoom(8, axis.timeAt(event)),
  );
  /** @param {WheelEvent} event */
  const wheel = (event) => {
    if (event.ctrlKey) return;
    event.stopPropagation(); // or Bokeh would put up a hint whenever the page scrolls
    if (!axis.zoomed || Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
    event.preventDefault();
    axis.pan(event.deltaX / axis.plot.frame.bbox.width);
  };
  area.addEventListener("wheel", wheel, { capture: true, passive: false });
}

/** @param {HTMLElement} area @param {TimeAxis} axis @param {Scene} scene */
export function connectKeys(area, axis, scene) {
  const { player } = scene;
  /** @param {number} share Of what is in view. */
  const move = (share) => player.seek(player.t + share * (axis.view.to - axis.view.from));
  onKeys(area, {
    Home: () => player.seek(0),
    End: () => player.seek(player.end),
    ArrowUp: () => move(0.05),
    ArrowDown: () => move(-0.05),
    ShiftArrowLeft: () => axis.pan(-0.25),
    ShiftArrowRight: () => axis.pan(0.25),
    "+": () => axis.zoom(2, player.t),
    "=": () => axis.zoom(2, player.t),
    "-": () => axis.zoom(0.5, player.t),
    0: () => axis.reset(),
  });
}
