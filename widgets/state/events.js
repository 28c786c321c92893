// A run as a list of named events, for Step. Events that share an instant go in causal order.

import { count } from "#widgets/state/format.js";
import { momentAt, phaseAt, tokensIn } from "#widgets/state/moment.js";
import { ENDINGS } from "#widgets/state/outcome.js";
import { pieceOf, quoted } from "#widgets/state/tokens.js";

/** @typedef {{t: number, kind: keyof typeof NAMES, index: number, lane: LaneName}} RunEvent */
/** @typedef {(run: Run, event: RunEvent) => string} Namer */

/** @param {Run} run @param {number} index */
const token = (run, index) =>
  `${run.recording ? "Event" : "Token"} ${index + 1} (${quoted(pieceOf(run, index))})`;

/** @param {Run} run @param {RunEvent} event @param {string} verb */
function packet(run, { lane, index }, verb) {
  if (run.recording && lane === "buffered") return `The whole reply ${verb}s`;
  const [from, to] = [index, index + 1].map((packets) => tokensIn(run.timeline[lane], packets));
  return to - from === 1 ? `${token(run, from)} ${verb}s` : `Tokens ${from + 1}–${to} ${verb}`;
}

/** In causal order. @satisfies {Record<string, Namer>} */
const NAMES = {
  sent: () => "The request is sent",
  arrived: () => "The request reaches the server",
  reading: (run) => `The model starts to read ${count(run.settings.prompt_tokens, "token")}`,
  reasoning: () => "The model starts to reason, unseen",
  stalled: () => "The network stalls",
  cleared: () => "The stall ends",
  resumed: () => "The model goes on",
  written: (run, { index }) => `${token(run, index)} is written`,
  paused: () => "The model pauses",
  halted: () => "The model stops",
  departed: (run, event) =>
    (event.lane === "buffered" ? "The gate opens. " : "") + packet(run, event, "leave"),
  byte: () => "The first byte lands, with no text in it",
  summary: (_, { index }) => `Summary ${index + 1} of the reasoning lands`,
  landed: (run, event) => `${packet(run, event, "land")} in the ${event.lane} pane`,
  painted: (run, { index }) => `${token(run, index)} is painted`,
  ended: (run, { lane }) => `The ${lane} lane ${ENDINGS[run.timeline[lane].stop_reason] ?? "ends"}`,
  read: (_, { lane }) => `The ${lane} pane's reader finishes`,
};
const ORDER = Object.keys(NAMES);

/** @type {Namer} */
export const nameOf = (run, event) => /** @type {Namer} */ (NAMES[event.kind])(run, event);

/** @param {Run} run @param {LaneName[]} lanes @returns {RunEvent[]} */
export function eventsOf(run, lanes) {
  const { timeline } = run;
  /** @param {RunEvent["kind"]} kind @param {(number | null | undefined | false)[]} instants */
  const events = (kind, instants, lane = lanes[0]) =>
    instants.filter((t) => typeof t === "number").map((t, index) => ({ t, kind, index, lane }));
  const reasons = timeline.usage.reasoning_tokens > 0;
  /** @param {number | undefined} t */
  const ifRunning = (t) => t !== undefined && t < timeline.model_ended && t;
  const model = () => [
    events("arrived", [timeline.arrived]),
    events("reading", [timeline.prefill_ended > timeline.prefill_began && timeline.prefill_began]),
    events("reasoning", [reasons && timeline.prefill_ended]),
    events("written", timeline.written),
    events("paused", [ifRunning(timeline.pause?.[0])]),
    events("resumed", [ifRunning(timeline.pause?.[1])]),
    events("halted", [timeline.model_ended !== timeline.written.at(-1) && timeline.model_ended]),
  ];
  /** @param {LaneName} name */
  const lane = (name) => {
    const { departed, landed, delivered, smoothed, summaries, ended, figures } = timeline[name];
    const early = (reasons || run.recording) && figures.first_byte_ms !== figures.ttft_ms;
    return [
      events("departed", departed, name),
      events("byte", [early && name === "streaming" && figures.first_byte_ms], name),
      events("summary", summaries, name),
      events("landed", landed.slice(0, delivered), name),
      events("painted", smoothed?.at ?? [], name),
      events("ended", [ended !== run.paints[name].at.at(-1) && ended], name),
      events("read", [run.reader && figures.reader_done_ms], name),
    ];
  };
  const all = [
    events("sent", [0]),
    ...(run.recording ? [] : model()),
    ...lanes.flatMap(lane),
  ].flat();
  const last = all.reduce((latest, { t }) => Math.max(latest, t), 0);
  const stall = [
    ...events("stalled", [timeline.stall?.[0]]),
    ...events("cleared", [timeline.stall?.[1]]),
  ];
  return [...all, ...stall.filter(({ t }) => t <= last)].sort(
    (a, b) => a.t - b.t || ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind),
  );
}

/** @param {Run} run @param {RunEvent[]} events @param {number} last @returns {Moment} */
export function momentAfter(run, events, last) {
  const past = events.slice(0, last + 1);
  const { t } = events[last];
  /** @param {RunEvent["kind"]} kind @param {LaneName} [lane] */
  const seen = (kind, lane) =>
    (past.findLast((event) => event.kind === kind && (!lane || event.lane === lane))?.index ?? -1) +
    1;
  const byTime = momentAt(run, t);
  /** @param {LaneName} name */
  const lane = (name) => {
    const painted = seen(run.timeline[name].smoothed ? "painted" : "landed", name);
    return {
      departed: seen("departed", name),
      landed: seen("landed", name),
      summaries: seen("summary", name),
      painted,
      revealed: 1,
      over: byTime[name].over && painted === run.paints[name].at.length,
    };
  };
  const written = run.recording ? seen("landed", "streaming") : seen("written");
  return {
    t,
    phase: last ? phaseAt(run, t, written) : run.recording ? "unseen" : "sending",
    written,
    stalled: seen("stalled") > seen("cleared"),
    streaming: lane("streaming"),
    buffered: lane("buffered"),
  };
}
