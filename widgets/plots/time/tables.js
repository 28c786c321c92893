// A timeline's tables as the plots' rows, in seconds. `tables.py` does the same for Python.
// Here a long run is thinned to about a row for each pixel in view.

import { countUpTo } from "#sim/numbers.js";
import { tokensIn } from "#widgets/playback/run.js";
import { instant } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

/** The instants in view and one on either side, as runs [first, after] of those that lie together.
 * @param {number[]} instants @param {TimeView} view @param {number} pixels */
export function groups(instants, { from, to, msPerPixel }, pixels) {
  const end = Math.min(countUpTo(instants, Infinity), countUpTo(instants, to) + 1);
  const before = instants[countUpTo(instants, from) - 1];
  const all = [];
  for (let first = Math.max(0, instants.indexOf(before)); first < end; ) {
    const after = countUpTo(instants, instants[first] + pixels * msPerPixel);
    all.push([first, after]);
    first = after;
  }
  return all;
}

/** A step at each instant, from 0 tokens at Send.
 * @param {number[]} instants @param {number} until @param {TimeView} view */
export function curve(instants, until, view) {
  const steps = groups(instants, view, 0.5).map(([first, after]) => [instants[first], after]);
  const points = [[0, 0], ...steps, [until, steps.at(-1)?.[1] ?? 0]];
  return points.map(([ms, tokens]) => ({ seconds: ms / 1000, tokens }));
}

/** @typedef {{y: number, height: number}} Band Where marks stand within a row. */

/** @param {number} from @param {number} to @param {Band} band @param {Role} colour */
export function bar(from, to, band, colour, alpha = 1) {
  return { start: from / 1000, end: to / 1000, ...band, colour, alpha };
}

/** A bar that tells its name and its times to whoever points at it.
 * @param {{name: Role, start_ms: number, end_ms: number, hatch: string}} phase
 * @param {Band} band */
export function namedBar({ name, start_ms, end_ms, hatch }, band, alpha = 1) {
  const title = say(`phase.${name}.name`).replace(/^./, (first) => first.toUpperCase());
  const told = {
    title,
    meaning: say(`phase.${name}.meaning`),
    start_ms,
    end_ms,
    length_ms: end_ms - start_ms,
    start_text: instant(start_ms),
    end_text: instant(end_ms),
    length_text: instant(end_ms - start_ms),
  };
  return { ...bar(start_ms, end_ms, band, name, alpha), hatch, ...told };
}

/** @param {string} key @param {number} first @param {number} last */
const numbered = (key, first, last) => say(key, { first, last, count: last - first + 1 });

/** @param {number} ms */
const instantIfSeen = (ms) => (Number.isNaN(ms) ? say("plot.not_observed") : instant(ms));

/** Packets that land together share a tick, which is thicker for more tokens.
 * @param {Packets} packets @param {LaneName} colour @param {Band} band @param {TimeView} view */
export function packetTicks(packets, colour, band, view, alpha = 1) {
  const { ready_ms, departed_ms, landed_ms } = packets;
  return groups(landed_ms, view, 2.5).map(([first, after]) => {
    const start = tokensIn(packets, first);
    const end = tokensIn(packets, after);
    const t = landed_ms[first];
    const space = Math.min(t - landed_ms[first - 1] || Infinity, landed_ms[after] - t || Infinity);
    return {
      landed: t / 1000,
      landed_ms: t,
      ...band,
      colour,
      alpha,
      token: start,
      width: Math.min(7, 2 + 0.8 * Math.log2(end - start)),
      reach: Math.min(16, space / view.msPerPixel),
      landed_text: instant(t),
      title: numbered("plot.packets", first + 1, after),
      carries: numbered("plot.tokens", start + 1, end),
      ready: instantIfSeen(ready_ms[first]),
      departed: instantIfSeen(departed_ms[first]),
    };
  });
}
