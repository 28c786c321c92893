import { make } from "#widgets/dom.js";

/**
 * A named amount, with a bar beneath it.
 * @param {string} name
 * @param {string} amount
 * @param {[number, string][]} parts Each part's share of the full width, and its colour.
 */
export function meter(name, amount, ...parts) {
  const fills = parts.map(([share, color]) => {
    const fill = make("i", "");
    fill.style.cssText = `width:${Math.min(1, share || 0) * 100}%;background:var(--${color})`;
    return fill;
  });
  return make(
    "div",
    "meter",
    make("span", "", name),
    make("b", "", amount),
    make("div", "track", ...fills),
  );
}
