// What travels along a lane, with its words.

import { countUpTo } from "#sim/numbers.js";
import { tokensIn } from "#widgets/playback/run.js";
import { chipLabel, textOf } from "#widgets/playback/tokens.js";
import { number, say } from "#widgets/text/words.js";

/** @typedef {import("#widgets/plots/lanes/track.js").Track} Track */
/** @typedef {{first: number, after: number, together: number, width: number}} Convoy
 * Packets first..after-1. Those before `together` leave at one instant, and it bears their
 * words within that width, if it has any. */
/** @typedef {{kind: string, words: string, count?: string, width: number, token?: number, leaves: number, lands: number}} Flight */

// Sizes in pixels, for the type that lanes.css gives a packet.
export const [DOT, TALL] = [10, 22];
const CHARACTER = 7.3;
const PADDING = 14;
const COUNT = 24;
const WIDEST = 112;
const WIDEST_DOWNWARDS = 76;
const LEAST_WORDED_SHARE = 0.45;
const TOKENS_WORDED = 6;

/** @param {Run} run @param {number} from @param {number} to */
const wordsOf = (run, from, to) =>
  chipLabel(textOf(run.text, from, Math.min(to, from + TOKENS_WORDED))).replace(
    /(?<=\S)·(?=[^·])/g,
    " ",
  );

/** Chinese, Japanese and emoji take the space of two letters.
 * @param {string} words */
const widthOf = (words) => words.replace(/[^\0-\u2e7f]/gu, "xx").length * CHARACTER + PADDING;

/** Words that have a wire to themselves.
 * @param {string} text @param {Track} track */
export function labelled(text, { downwards, wireLength }) {
  const words = [...text].slice(0, 40).join("").replace(/\s+/g, " ");
  return { words, width: Math.min(widthOf(words), downwards ? WIDEST_DOWNWARDS : wireLength) };
}

/** Packets that would lie on top of each other travel as one. Those that have space carry their words.
 * @param {Run} run @param {LaneName} lane @param {Track} track @returns {Convoy[]} */
export function convoysOf(run, lane, track) {
  const { packets } = run.timeline[lane];
  const trip = run.settings.latency_ms;
  const { wireLength } = track;
  const convoys = [];
  let clearAt = -Infinity;
  for (let first = 0, after = 0; first < packets.departed_ms.length; first = after) {
    const leaves = packets.departed_ms[first];
    after = countUpTo(packets.departed_ms, leaves + (1.4 * DOT * trip) / wireLength);
    const together = countUpTo(packets.departed_ms, leaves);
    const from = tokensIn(packets, first);
    const to = tokensIn(packets, together);
    // A packet that stands is whole within the wire, so a long one takes longer to make space.
    // The next packet limits its words, but never so far that no packet on the wire has any.
    const gap = (packets.departed_ms[after] ?? Infinity) - leaves;
    const allowed = wireLength * Math.max(LEAST_WORDED_SHARE, 1 - trip / (trip + gap));
    const wanted = widthOf(wordsOf(run, from, to)) + (to - from > 1 ? COUNT : 0);
    const width = Math.min(WIDEST, wanted, track.downwards ? WIDEST_DOWNWARDS : allowed);
    const long = track.downwards ? TALL : width;
    const halfRoom = (long * trip) / Math.max(DOT, wireLength - long) / 2;
    const worded = leaves - halfRoom >= clearAt - 1e-6;
    if (worded) clearAt = leaves + halfRoom;
    convoys.push({ first, after, together, width: worded ? width : 0 });
  }
  return convoys;
}

/** The reply's packets that have not landed, up to a number of packets.
 * @param {Frame} frame @param {LaneName} lane @param {Convoy[]} convoys @param {number} departed
 * @returns {Flight[]} */
function replyFlights({ run, moment, picked }, lane, convoys, departed) {
  const { packets } = run.timeline[lane];
  const { landed } = moment[lane];
  return convoys
    .filter(({ first, after }) => after > landed && Math.max(first, landed) < departed)
    .map(({ first, after, together, width }) => {
      const [from, named, to] = [Math.max(first, landed), together, after].map((count) =>
        tokensIn(packets, Math.min(count, departed)),
      );
      const tokens = width ? Math.max(1, named - from) : 0;
      return {
        kind: picked && picked.index >= from && picked.index < to ? "picked" : "reply",
        token: from,
        width,
        words: tokens ? wordsOf(run, from, from + tokens) : "",
        count: tokens > 1 ? number(tokens) : "",
        leaves: packets.departed_ms[first],
        lands: packets.due_ms[first],
      };
    });
}

/** All that is on its way to a pane, or that will have set out by `until`.
 * @param {Frame} frame @param {LaneName} lane @param {Convoy[]} convoys @param {number} until
 * @returns {Flight[]} */
export function flightsOf(frame, lane, convoys, until) {
  const { run, moment } = frame;
  const { packets, summaries_ms } = run.timeline[lane];
  if (!run.network || moment[lane].over) return [];
  // Step may stand between two departures of one instant.
  const departed = until > moment.t ? countUpTo(packets.departed_ms, until) : moment[lane].departed;
  const summaries = summaries_ms
    .slice(moment[lane].summaries)
    .map((lands) => ({
      kind: "summary",
      words: say("network.summary"),
      width: widthOf(say("network.summary")),
      leaves: lands - run.settings.latency_ms,
      lands,
    }))
    .filter(({ leaves }) => leaves < until);
  // Those with words come last, and so lie on top.
  const replies = replyFlights(frame, lane, convoys, departed).sort(
    (a, b) => Math.sign(a.width) - Math.sign(b.width),
  );
  return [...summaries, ...replies];
}
