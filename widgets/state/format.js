/** @param {Intl.NumberFormatOptions} options */
const style = (options) => new Intl.NumberFormat("en", options).format;

const fixed = [0, 1, 2].map((n) => style({ minimumFractionDigits: n, maximumFractionDigits: n }));
const oneDigit = style({
  maximumSignificantDigits: 1,
  maximumFractionDigits: 6,
  roundingPriority: "lessPrecision",
});
const threeDigits = style({ minimumSignificantDigits: 3, maximumSignificantDigits: 3 });

export const number = style({ maximumFractionDigits: 4 });
export const rough = style({ maximumSignificantDigits: 3 });

/** As in `sim/formats.py`.
 * @param {number} ms */
export function duration(ms) {
  if (ms < 999.5) return `${(ms < 1 ? oneDigit : fixed[0])(ms)} ms`;
  return `${fixed[ms < 99_995 ? 2 : ms < 9_999_950 ? 1 : 0](ms / 1000)} s`;
}

/** @param {number} ms */
export const instant = (ms) => `${fixed[1](ms)} ms`;

/** @param {number} amount @param {string} noun */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} dollars */
export const money = (dollars) => `$${dollars ? threeDigits(dollars) : 0}`;

/** How a metric differs from the pinned run's; nothing if it does not.
 * @param {number | null} now @param {number | null} pinned
 * @param {(size: number) => string} format */
export const difference = (now, pinned, format) =>
  now === null || pinned === null || Math.abs(now - pinned) < 0.05
    ? ""
    : `${now < pinned ? "−" : "+"}${format(Math.abs(now - pinned))}`;

/** @param {string} words @param {Record<string, string>} holes */
export const filled = (words, holes) => words.replace(/\{(\w+)\}/g, (_, name) => holes[name]);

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
