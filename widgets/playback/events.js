// A run as a list of named events, for Step. Events that share an instant go in causal order.

import { momentAt } from "#widgets/playback/moment.js";
import { endingOf } from "#widgets/playback/outcome.js";
import { carrierOf, displayTimes, modelEnd, tokensIn } from "#widgets/playback/run.js";
import { pieceOf, quoted } from "#widgets/playback/tokens.js";
import { has, plain, say } from "#widgets/text/words.js";

/** @typedef {{t: number, kind: keyof typeof NAMES, index: number, lane: LaneName, phase?: number}} RunEvent */
/** @typedef {(run: Run, event: RunEvent) => string} Namer */

/** @param {string} key @param {Run} run @param {number} from @param {number} to */
const aboutTokens = (key, run, from, to = from + 1) =>
  say(key, { first: from + 1, last: to, count: to - from, piece: quoted(pieceOf(run.text, from)) });

/** @type {Namer} */
function aboutPacket(run, { kind, lane, index }) {
  const [from, to] = [index, index + 1].map((count) => tokensIn(run.timeline[lane].packets, count));
  const key = kind === "landed" ? run.lanes[lane].landsKey : `step.${kind}.${lane}`;
  return aboutTokens(key, run, from, to);
}

/** @satisfies {Record<string, Namer>} */
const NAMES = {
  sent: () => say("step.sent"),
  stalled: () => say("step.stalled"),
  cleared: () => say("step.cleared"),
  phaseStarts: (run, { index }) => say(`phase.${run.phases[index].name}.starts`, run.holes),
  phaseEnds: (run, { index }) => say(`phase.${run.phases[index].name}.ends`, run.holes),
  written: (run, { index }) => aboutTokens("step.written", run, index),
  halted: () => say("step.halted"),
  departed: aboutPacket,
  byte: () => say("step.byte"),
  summary: (_, { index }) => say("step.summary", { number: index + 1 }),
  landed: aboutPacket,
  painted: (run, { index }) => aboutTokens("step.painted", run, index),
  ended: (run, { lane }) => plain(endingOf(run, [lane])),
  read: (_, { lane }) => say(`step.read.${lane}`),
};

/** @type {Namer} */
export const nameOf = (run, event) => /** @type {Namer} */ (NAMES[event.kind])(run, event);

/** An event for each of the instants that is a number.
 * @param {RunEvent["kind"]} kind @param {unknown[]} instants @param {LaneName} lane
 * @returns {RunEvent[]} */
const events = (kind, instants, lane = "streaming") =>
  instants.flatMap((t, index) => (Number.isFinite(t) ? [{ t: Number(t), kind, index, lane }] : []));

/** @param {Run} run @returns {RunEvent[]} */
function modelEvents(run) {
  const { written_ms } = run.timeline.tokens;
  const written = events("written", written_ms);
  const byPhase = run.phases.flatMap(({ name, start_ms, end_ms }, index) => {
    const starts = has(`phase.${name}.starts`);
    const ends = has(`phase.${name}.ends`);
    const count = name === "writing" ? written.findLastIndex(({ t }) => t <= end_ms) + 1 : 0;
    const start = events("phaseStarts", [starts && end_ms > start_ms && start_ms]);
    const end = events("phaseEnds", [ends && run.phases[index + 1] && end_ms]);
    return [
      ...start.map((event) => ({ ...event, index, phase: index })),
      ...written.splice(0, count).map((event) => ({ ...event, phase: index })),
      ...end.map((event) => ({ ...event, index, phase: index + 1 })),
    ];
  });
  const halts = run.phases.length > 0 && modelEnd(run) !== written_ms.at(-1);
  return [...byPhase, ...events("halted", [halts && modelEnd(run)])];
}

/** @param {Run} run @param {LaneName} name */
function laneEvents(run, name) {
  const { packets, summaries_ms, first_byte_ms, ended_ms } = run.timeline[name];
  const { ttft_ms, tokens_displayed, reader_done_ms } = run.timeline.metrics[name];
  const at = displayTimes(run, name);
  const paintedLater = at.map((t, index) => t > packets.landed_ms[carrierOf(packets, index)] && t);
  const waitsForText = run.timeline.usage?.reasoning_tokens !== 0 && first_byte_ms !== ttft_ms;
  return [
    events("departed", packets.departed_ms, name),
    events("byte", [waitsForText && name === "streaming" && first_byte_ms], name),
    events("summary", summaries_ms, name),
    events("landed", packets.landed_ms, name),
    events("painted", paintedLater, name),
    events("ended", [ended_ms !== at[tokens_displayed - 1] && ended_ms], name),
    events("read", [run.waits && reader_done_ms], name),
  ].flat();
}

/** @param {Run} run @param {LaneName[]} lanes */
export function eventsOf(run, lanes) {
  const order = Object.keys(NAMES);
  const inLanes = lanes
    .flatMap((name) => laneEvents(run, name))
    .sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  const all = [...modelEvents(run), ...inLanes];
  const last = all.reduce((latest, { t }) => Math.max(latest, t), 0);
  const [start, end] = (run.timeline.stall ?? []).map((t) => t <= last && t);
  const sent = events("sent", [0]).map((event) => ({ ...event, phase: 0 }));
  return [...sent, ...events("stalled", [start]), ...events("cleared", [end]), ...all].sort(
    (a, b) => a.t - b.t,
  );
}

/** @param {Run} run @param {RunEvent[]} all @param {number} last @returns {Moment} */
export function momentAfter(run, all, last) {
  const past = all.slice(0, last + 1);
  const { t, phase } = all[last];
  /** @param {RunEvent["kind"]} kind @param {LaneName} lane */
  const seen = (kind, lane = "streaming") =>
    (past.findLast((event) => event.kind === kind && event.lane === lane)?.index ?? -1) + 1;
  const byTime = momentAt(run, t);
  /** @param {LaneName} name */
  const lane = (name) => {
    const landed = seen("landed", name);
    const brought = tokensIn(run.timeline[name].packets, landed);
    const displayed = Math.min(byTime[name].displayed, brought);
    return {
      landed,
      displayed,
      revealed: 1,
      departed: seen("departed", name),
      summaries: seen("summary", name),
      over: byTime[name].over && displayed === byTime[name].displayed,
    };
  };
  return {
    t,
    phase: phase === undefined ? byTime.phase : run.phases[phase],
    written: seen(run.phases.length ? "written" : "landed"),
    stalled: seen("stalled") > seen("cleared"),
    streaming: lane("streaming"),
    buffered: lane("buffered"),
  };
}
