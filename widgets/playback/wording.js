// Which of the catalogue's entries speak of a run and of its lanes. They differ by its source.

import { say, wordings } from "#widgets/text/words.js";

export const OF_A_SIMULATION = {
  written: "model.written",
  rate: "model.rate",
  shown: "chat.shown",
  hudRate: "hud.tokens_rate",
  hudShown: "hud.tokens_shown",
  chips: "model.done",
  comparison: "plot.pinned",
  comparisonCurve: "plot.curve.pinned",
  help: "help.resting",
  endsWithTheOther: "plot.with_the_stream",
  /** None where one generation feeds both lanes, so that the gain can be stated. */
  bothStart: "",
};

/** @type {typeof OF_A_SIMULATION} */
export const OF_A_RECORDING = {
  written: "model.events",
  rate: "model.event_rate",
  shown: "chat.events",
  hudRate: "hud.events_rate",
  hudShown: "hud.events_shown",
  chips: "model.each_event",
  comparison: "plot.fitted",
  comparisonCurve: "plot.curve.fitted",
  help: "help.resting_recorded",
  endsWithTheOther: "plot.with_the_stream",
  bothStart: "outcome.each_starts",
};

/** Two recordings, from before and after a fix.
 * @type {typeof OF_A_SIMULATION} */
export const OF_A_PAIR = {
  ...OF_A_RECORDING,
  chips: "pair.model.each_event",
  endsWithTheOther: "pair.plot.with_the_stream",
  bothStart: "pair.outcome.each_starts",
};

/** @param {LaneName} lane */
export const laneWords = (lane) => ({
  name: say(`lane.${lane}.name`),
  subject: say(`lane.${lane}.subject`),
  curveNames: wordings(`plot.curve.${lane}`),
  startsKey: `outcome.${lane}_starts`,
  onlyKey: `outcome.only_${lane}`,
});

/** @param {LaneName} lane @returns {ReturnType<typeof laneWords>} */
export const pairedLaneWords = (lane) => ({
  name: say(`pair.lane.${lane}.name`),
  subject: say(`pair.lane.${lane}.subject`),
  curveNames: wordings(`pair.plot.curve.${lane}`),
  startsKey: lane === "streaming" ? "outcome.streaming_starts" : "pair.outcome.buffered_starts",
  onlyKey: `pair.outcome.only_${lane}`,
});
