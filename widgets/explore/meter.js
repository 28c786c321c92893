import { findAll, setText } from "#widgets/dom.js";

/** Sets one of the markup's meters: an amount, with a bar beneath it.
 * @param {HTMLElement} meter @param {string} amount
 * @param {number[]} shares Each part's share of the bar. */
export function setMeter(meter, amount, ...shares) {
  setText(findAll(meter, "b")[0], amount);
  for (const [index, fill] of findAll(meter, "i").entries())
    fill.style.width = `${Math.min(1, shares[index] || 0) * 100}%`;
}
