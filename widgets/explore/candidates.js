// Bars for the likeliest next tokens.

import { make } from "#widgets/dom.js";
import { number } from "#widgets/state/format.js";
import { LISTED } from "#widgets/state/sampling.js";
import { chipLabel } from "#widgets/state/tokens.js";

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  if (share < 1 && share > 0.999) return ">99.9%";
  return `${(share * 100).toFixed(share > 0 && share < 1 ? 1 : 0)}%`;
}

/** A token's text, with its leading space in sight.
 * @param {RecordedOdds} record @param {number} token */
export function tokenLabel({ texts, end_token }, token) {
  if (token === end_token) return "⟨end⟩";
  const text = texts[token].replace(/\uFFFD+/g, "◌");
  return (/^ \S/.test(text) ? "·" : "") + chipLabel(text);
}

/** @param {RecordedOdds} record @param {import("#widgets/state/sampling.js").Odds[]} odds
 * @param {{chosen?: number, pick?: (place: number) => void}} options */
export function candidateBars(record, odds, { chosen, pick }) {
  return odds.map(({ token, before, after }, place) => {
    const cut = after === 0 && before > 0;
    const others = `${number(record.vocabulary_size - LISTED)} others`;
    const name = token === null ? others : tokenLabel(record, token);
    const fill = make("i", "");
    fill.style.width = `${(cut ? before : after) * 100}%`;
    const partly = token === null && after > 0 && after < before - 1e-9;
    const amount = cut ? `${percent(before)} cut` : `${partly ? "≈" : ""}${percent(after)}`;
    const pickable = pick && token !== null && after > 0;
    const cells = [make("span", "", name), make("span", "track", fill), make("span", "", amount)];
    const row = make(pickable ? "button" : "div", "candidate", ...cells);
    const kinds = { cut, others: token === null, chosen: place === chosen };
    for (const [kind, is] of Object.entries(kinds)) row.classList.toggle(kind, is);
    if (pickable) row.addEventListener("click", () => pick(place));
    return row;
  });
}
