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
