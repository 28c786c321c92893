/** The first of 0 to `count` that passes a test which, once passed, stays passed.
 * @param {number} count @param {(index: number) => boolean} passes */
export function firstThat(count, passes) {
  let low = 0;
  let high = count;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** How many of the sorted values are at most `limit`. Any NaN comes last, and is not counted.
 * @param {number[]} sorted @param {number} limit */
export const countUpTo = (sorted, limit) => firstThat(sorted.length, (i) => !(sorted[i] <= limit));

/** @param {number} value @param {number} low @param {number} high */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/** An axis ends at a round number, so that a small change moves the marks and not the axis.
 * @param {number} value */
export function roundUp(value) {
  if (!(value > 0)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  const steps = [1, 1.2, 1.5, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 10];
  return power * (steps.find((step) => step * power >= value) ?? 10);
}
