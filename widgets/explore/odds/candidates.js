// Bars for the likeliest next tokens.

import { make } from "#widgets/dom.js";
import { LISTED } from "#widgets/explore/odds/sampling.js";
import { chipLabel } from "#widgets/playback/tokens.js";
import { numberStyle, say } from "#widgets/text/words.js";

const [whole, tenths] = [0, 1].map((n) =>
  numberStyle({ style: "percent", minimumFractionDigits: n }),
);

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 0.001) return `<${tenths(0.001)}`;
  if (share < 1 && share > 0.999) return `>${tenths(0.999)}`;
  return (share > 0 && share < 1 ? tenths : whole)(share);
}

/** A token's text, with its leading space in sight.
 * @param {RecordedOdds} record @param {number} token */
export function tokenLabel({ texts, end_token }, token) {
  if (token === end_token) return say("explore.odds.end");
  const text = texts[token].replace(/\uFFFD+/g, "◌");
  return (/^ \S/.test(text) ? "·" : "") + chipLabel(text);
}

/** @param {RecordedOdds} record @param {import("#widgets/explore/odds/sampling.js").Odds[]} odds
 * @param {{chosen?: number, pick?: (place: number) => void}} options */
export function candidateBars(record, odds, { chosen, pick }) {
  return odds.map(({ token, before, after }, place) => {
    const cut = after === 0 && before > 0;
    const others = say("explore.odds.others", { count: record.vocabulary_size - LISTED });
    const name = token === null ? others : tokenLabel(record, token);
    const fill = make("i", "");
    fill.style.width = `${(cut ? before : after) * 100}%`;
    const partly = token === null && after > 0 && after < before - 1e-9;
    const amount = cut
      ? say("explore.odds.cut", { share: percent(before) })
      : `${partly ? "≈" : ""}${percent(after)}`;
    const pickable = pick && token !== null && after > 0;
    const cells = [make("span", "", name), make("span", "track", fill), make("span", "", amount)];
    const row = make(pickable ? "button" : "div", "candidate", ...cells);
    const kinds = { cut, others: token === null, chosen: place === chosen };
    for (const [kind, is] of Object.entries(kinds)) row.classList.toggle(kind, is);
    if (pickable) row.addEventListener("click", () => pick(place));
    return row;
  });
}
