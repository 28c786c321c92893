const formats = [0, 1, 2].map(
  (digits) =>
    new Intl.NumberFormat("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }),
);
const plain = new Intl.NumberFormat("en", { maximumFractionDigits: 4 });

/** @param {number} value */
export const number = (value) => plain.format(value);

/** @param {number} ms */
export function duration(ms) {
  if (ms < 1)
    return `${Number(ms.toPrecision(1))
      .toFixed(6)
      .replace(/\.?0+$/, "")} ms`;
  if (ms < 999.5) return `${formats[0].format(ms)} ms`;
  return `${formats[ms < 99_995 ? 2 : ms < 9_999_950 ? 1 : 0].format(ms / 1000)} s`;
}

/** Fine enough to tell neighbouring tokens apart. @param {number} ms */
export const instant = (ms) => `${formats[1].format(ms)} ms`;

/** @param {number} amount @param {string} noun */
export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? "" : "s"}`;

/** @param {number} change @param {(size: number) => string} format */
export const signed = (change, format) => `${change < 0 ? "−" : "+"}${format(Math.abs(change))}`;

const roughly = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** @param {number} value */
export const rough = (value) => roughly.format(value);

const prices = new Intl.NumberFormat("en", {
  minimumSignificantDigits: 3,
  maximumSignificantDigits: 3,
});

/** @param {number} dollars */
export const money = (dollars) => `$${dollars ? prices.format(dollars) : 0}`;

/** A figure of a lane, by the unit that ends its name. @param {string} name @param {number | null} value */
export const figure = (name, value) =>
  value === null
    ? "none"
    : name.endsWith("_ms")
      ? duration(value)
      : number(Math.round(value * 10) / 10);
