// Temperature and top-p, applied to one recorded step.

/**
 * @typedef {object} Odds
 * @property {number | null} token null stands for all the other tokens together.
 * @property {number} before Its share at this temperature.
 * @property {number} after Its share once top-p has cut and the rest is scaled up.
 */

export const LISTED = 6;

/** Every recorded token's share at a temperature, then that of the others.
 * @param {RecordedOdds} record @param {OddsStep} step @param {number} temperature */
export function sharesAt(record, [, gaps, rest], temperature) {
  if (temperature === 0) return [...gaps.map((_, index) => Number(index === 0)), 0];
  const others = rest.slice(record.temperatures.indexOf(temperature)).reduce((sum, n) => sum + n);
  const weights = [...gaps.map((gap) => gap / temperature), others].map((gap) =>
    Math.exp(-gap / 100),
  );
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** Top-p keeps tokens, likeliest first, until their shares reach p. If that happens among the
 * unrecorded ones, what is kept of them is known to within one token.
 * @param {RecordedOdds} record @param {OddsStep} step @param {number} temperature
 * @param {number} topP @returns {Odds[]} */
export function oddsOf(record, step, temperature, topP) {
  const shares = sharesAt(record, step, temperature);
  const before = [
    ...shares.slice(0, LISTED),
    shares.slice(LISTED).reduce((sum, share) => sum + share),
  ];
  let reached = 0;
  const kept = before.map((share, index) => {
    const space = topP === 1 ? 1 : Math.max(0, topP - reached);
    reached += share;
    return index < LISTED ? (space > 0 ? share : 0) : Math.min(share, space);
  });
  const total = kept.reduce((sum, share) => sum + share);
  return before.map((share, index) => ({
    token: index < LISTED ? step[0][index] : null,
    before: share,
    after: kept[index] / total,
  }));
}

/** The place in the odds that a number from 0 up to 1 falls on.
 * @param {Odds[]} odds @param {number} chance */
export function drawFrom(odds, chance) {
  let reached = 0;
  const place = odds.findIndex(({ after }) => {
    reached += after;
    return chance < reached;
  });
  return Math.max(0, place);
}

/** Returns a function that deals one of the sentences that the model drew, and none twice until
 * all have been dealt. They were drawn with no top-p, so a cut leaves those that it would have
 * allowed, and it always allows the likeliest. */
export function dealer() {
  /** @type {Set<DrawnRun>} */
  const seen = new Set();
  /** @param {Record<string, DrawnRun[]>} runs @param {string} temperature @param {number} topP
   * @param {number} chance */
  return (runs, temperature, topP, chance) => {
    const allowed = runs[temperature].filter(([needed]) => needed + 1 <= topP * 100 + 1e-9);
    const pack = allowed.length ? allowed : runs[0];
    if (pack.every((run) => seen.has(run))) for (const run of pack) seen.delete(run);
    const fresh = pack.filter((run) => !seen.has(run));
    const run = fresh[Math.floor(chance * fresh.length)];
    seen.add(run);
    const [, ...texts] = run;
    const kind = pack === runs[0] || temperature === "0" ? "likeliest" : topP < 1 ? "cut" : "drawn";
    const holes = {
      count: runs[temperature].length,
      allowed: allowed.length,
      temperature: +temperature,
    };
    return { texts, kind, holes };
  };
}
