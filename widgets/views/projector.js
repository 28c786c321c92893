// A projector cannot be scrolled with a clicker, so a lesson's words and its run must share a screen.

import { find } from "#widgets/dom.js";

// What gives way, in this order: the sliders go below the screen, the curves go, and the type shrinks.
const FITS = [
  { below: false, curves: true, scale: 1 },
  { below: true, curves: true, scale: 1 },
  ...[1, 0.94, 0.88, 0.82, 0.76].map((scale) => ({ below: true, curves: false, scale })),
];

/** @param {HTMLElement} root @param {Scene} scene */
export function fitProjector(root, scene) {
  const page = document.documentElement;
  const column = find(root, "column");
  const controls = find(root, "controls");

  /** Returns whether the page then fits.
   * @param {(typeof FITS)[number]} fit */
  function apply({ below, curves, scale }) {
    page.style.setProperty("--projector-scale", String(scale));
    root.toggleAttribute("data-no-curves", !curves);
    const hidden = below ? controls.offsetHeight : 0;
    column.style.setProperty("--below-the-screen", `${hidden}px`);
    return column.offsetHeight - hidden <= innerHeight + 1;
  }

  function fit() {
    const isCrowded = scene.values.projector && root.hasAttribute("data-banner");
    // An upright screen is made to be scrolled, and a lesson's own view takes the run's place.
    const scrolls = innerWidth < innerHeight || root.querySelector(".drawer.inline");
    if (isCrowded && !scrolls) FITS.some(apply);
    else if (page.style.getPropertyValue("--projector-scale")) apply(FITS[0]);
  }

  const sizes = new ResizeObserver(() => requestAnimationFrame(fit));
  for (const name of ["column", "banner", "controls", "waterfall"]) sizes.observe(find(root, name));
}
