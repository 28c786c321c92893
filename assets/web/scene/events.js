// A run as a list of named events, for Step. Events that share an instant go in causal order.

import { count } from "tl/scene/format.js";
import { phaseOf, tokensIn } from "tl/scene/moment.js";
import { pieceOf, quoted } from "tl/scene/tokens.js";

const ORDER = /** @type {const} */ ([
  "sent",
  "arrived",
  "reading",
  "stalled",
  "cleared",
  "written",
  "departed",
  "landed",
]);

/** @typedef {{t: number, kind: typeof ORDER[number], index: number, lane: LaneName}} RunEvent */

/** @param {Timeline} timeline @param {LaneName[]} lanes @returns {RunEvent[]} */
export function eventsOf(timeline, lanes) {
  /** @param {RunEvent["kind"]} kind @param {number[]} instants */
  const events = (kind, instants, lane = lanes[0]) =>
    instants.map((t, index) => ({ t, kind, index, lane }));
  return [
    ...events("sent", [0]),
    ...events("arrived", [timeline.arrived]),
    ...events("reading", [timeline.prefill_began]),
    ...events("stalled", timeline.stall?.slice(0, 1) ?? []),
    ...events("cleared", timeline.stall?.slice(1) ?? []),
    ...events("written", timeline.written),
    ...lanes.flatMap((lane) => events("departed", timeline[lane].departed, lane)),
    ...lanes.flatMap((lane) => events("landed", timeline[lane].landed, lane)),
  ].sort((a, b) => a.t - b.t || ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

/** @param {Timeline} timeline @param {RunEvent[]} events @param {number} last @returns {Moment} */
export function momentAfter(timeline, events, last) {
  const past = events.slice(0, last + 1);
  /** @param {RunEvent["kind"]} kind @param {LaneName} [lane] */
  const seen = (kind, lane) =>
    (past.findLast((event) => event.kind === kind && (!lane || event.lane === lane))?.index ?? -1) +
    1;
  /** @param {LaneName} name */
  const lane = (name) => ({
    departed: seen("departed", name),
    landed: seen("landed", name),
    revealed: 1,
  });
  return {
    t: events[last].t,
    phase: phaseOf(timeline, seen("written"), seen("arrived") > 0, seen("reading") > 0),
    written: seen("written"),
    stalled: seen("stalled") > seen("cleared"),
    streaming: lane("streaming"),
    buffered: lane("buffered"),
  };
}

/** @param {Run} run @param {RunEvent} event */
export function nameOf(run, { kind, index, lane }) {
  /** @param {number} token */
  const one = (token) => `Token ${token + 1} (${quoted(pieceOf(run, token))})`;
  /** @param {string} singular @param {string} plural */
  const packet = (singular, plural) => {
    const [from, to] = [index, index + 1].map((packets) => tokensIn(run.timeline[lane], packets));
    return to - from === 1 ? `${one(from)} ${singular}` : `Tokens ${from + 1}–${to} ${plural}`;
  };
  switch (kind) {
    case "sent":
      return "The request is sent";
    case "arrived":
      return "The request reaches the server";
    case "reading":
      return `The model starts to read ${count(run.settings.prompt_tokens, "token")}`;
    case "stalled":
      return "The network stalls";
    case "cleared":
      return "The stall ends";
    case "written":
      return `${one(index)} is written`;
    case "departed":
      return lane === "buffered"
        ? `The gate opens. ${packet("leaves", "leave")}`
        : packet("leaves", "leave");
    case "landed":
      return `${packet("lands", "land")} in the ${lane} pane`;
  }
}
