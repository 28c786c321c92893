import { numberStyle, say } from "#widgets/text/words.js";

const fixed = [0, 1, 2, 3].map((n) =>
  numberStyle({ minimumFractionDigits: n, maximumFractionDigits: n }),
);
const oneDigit = numberStyle({
  maximumSignificantDigits: 1,
  maximumFractionDigits: 6,
  roundingPriority: "lessPrecision",
});
const threeDigits = numberStyle({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

export const rough = numberStyle({ maximumSignificantDigits: 3 });

/** For a time that stands beside longer ones, so that all have one unit. As in `sim/formats.py`.
 * @param {number} ms */
export function seconds(ms) {
  const places = ms > 0 && ms < 9.5 ? 3 : ms < 99_995 ? 2 : ms < 9_999_950 ? 1 : 0;
  return say("format.seconds", { number: fixed[places](ms / 1000) });
}

/** As in `sim/formats.py`.
 * @param {number} ms */
export const duration = (ms) =>
  ms < 999.5 ? say("format.ms", { number: (ms < 1 ? oneDigit : fixed[0])(ms) }) : seconds(ms);

/** @param {number} ms */
export const instant = (ms) => say("format.ms", { number: fixed[1](ms) });

/** @param {number} dollars */
export const money = (dollars) =>
  say("format.dollars", { number: dollars ? threeDigits(dollars) : 0 });

/** @param {string} unit As a setting declares it. @param {number} count */
export const unitName = (unit, count) => unit && say(`unit.${unit}`, { count });

/** @param {number} number @param {string} unit */
export const amount = (number, unit) =>
  say("format.amount", { number, unit: unitName(unit, number) }).trim();

/** How a metric differs from the pinned run's; nothing if it does not.
 * @param {number | null} now @param {number | null} pinned
 * @param {(size: number) => string} format */
export const difference = (now, pinned, format) =>
  now === null || pinned === null || Math.abs(now - pinned) < 0.05
    ? ""
    : `${now < pinned ? "−" : "+"}${format(Math.abs(now - pinned))}`;

/** The columns and the rounding of `tokenlanes sweep`.
 * @param {SceneData["columns"]} columns @param {string} name @param {number[]} xs
 * @param {Metrics[]} runs */
export function sweepCsv(columns, name, xs, runs) {
  /** Python rounds an exact half, as in 0.25, to the even digit.
   * @param {number} ms */
  const tenths = (ms) => (ms % 1 === 0.25 ? ms - 0.05 : ms).toFixed(1);
  const rows = runs.map((run, index) => [
    xs[index],
    ...columns.map(([lane, key]) => {
      const value = run[lane][key];
      return key.endsWith("_ms") && value !== null ? tenths(Number(value)) : value;
    }),
  ]);
  const head = [name, ...columns.map((column) => column.join("_"))];
  return [head, ...rows].map((row) => `${row.join(",")}\n`).join("");
}

/** Keeps numbers with their units.
 * @param {string} text */
export const unbroken = (text) => text.replace(/(\d) (m?s)\b/g, "$1\u00a0$2");
