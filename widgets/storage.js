// What a page remembers. A sandboxed frame has no storage, and then remembers until it is closed.

/** @type {Map<string, Foreign>} */
const unsaved = new Map();

/** `sessionStorage` is one tab's, and `localStorage` the whole browser's.
 * @template T @param {"sessionStorage" | "localStorage"} place @param {string} name
 * @param {T} otherwise @returns {{get: () => T, set: (value: T) => void}} */
export const stored = (place, name, otherwise) => ({
  get() {
    try {
      return JSON.parse(window[place].getItem(`tokenlanes:${name}`) ?? "");
    } catch {
      return unsaved.get(name) ?? otherwise;
    }
  },
  set(value) {
    try {
      window[place].setItem(`tokenlanes:${name}`, JSON.stringify(value));
    } catch {
      unsaved.set(name, value);
    }
  },
});

/** Whether the page came by a reload, or by Back or Forward, and not by a new address. */
export function isRevisited() {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return visit?.type !== "navigate";
}
