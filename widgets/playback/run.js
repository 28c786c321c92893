// A timeline, made ready to play.

import { countUpTo } from "#sim/numbers.js";
import * as wording from "#widgets/playback/wording.js";
import { duration, seconds } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

/** @type {LaneName[]} */
export const LANES = ["streaming", "buffered"];

// How the servers in recordings name the endings that the simulator has too.
const RECORDED_ENDINGS = {
  end_turn: /^(stop|end_turn|stop_sequence|completed)$/i,
  tool_use: /^(tool_use|tool_calls|function_call)$/i,
  max_tokens: /^(length|max_tokens|max_output_tokens)$/i,
  refusal: /^(refusal|content_filter|safety)$/i,
  connection_lost: /^cut short$/,
  error: /^error$/,
};

/** @type {Record<Replay["times"], Run["times"]>} */
const RECORDED_TIMES = { observed: "known", stamps: "stamps", simulated: "made_up" };

/** @param {string} reason */
const recordedEnding = (reason) =>
  Object.entries(RECORDED_ENDINGS).find(([, names]) => names.test(reason))?.[0] ?? "unknown";

/** @template T @param {(lane: LaneName) => T} of */
const byLane = (of) => ({ streaming: of("streaming"), buffered: of("buffered") });

/** @param {string} base64 */
function column(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return Array.from(new Float64Array(bytes.buffer));
}

/** Reads JSON from Python, with the columns that `sim/packing.py` packs.
 * @param {string} json */
export function unpack(json) {
  const columns = new Map();
  return JSON.parse(json, (_, value) => {
    if (value?.float64 !== undefined) columns.set(value.column, column(value.float64));
    return columns.get(value?.column) ?? value;
  });
}

/** @param {{timeline: Timeline}} run @param {LaneName} lane */
export const displayTimes = ({ timeline }, lane) => timeline.tokens[`${lane}_ms`];

/** @param {Timeline} timeline @param {LaneName} lane */
function readerWaits(timeline, lane) {
  let longest = 0;
  return displayTimes({ timeline }, lane).map((t, index) => {
    longest = Math.max(longest, t - index * timeline[lane].reading_ms);
    return longest;
  });
}

/** The settings to simulate, with both lengths given. A recording has no tokens of its own, so the
 * default preset stands in for it.
 * @param {SceneData} data @param {Values} values */
export function settingsOf({ settings, presets, recordings }, values) {
  const { lengths } = presets[values.preset] ?? recordings[values.preset];
  return /** @type {Settings} */ ({
    ...Object.fromEntries(Object.values(settings).map(({ name }) => [name, values[name]])),
    preset: presets[values.preset] ? values.preset : settings.preset.default,
    prompt_tokens: values.prompt_tokens ?? lengths.prompt_tokens,
    reply_tokens: values.reply_tokens ?? lengths.reply_tokens,
  });
}

/** What follows from a timeline, whatever its source.
 * @param {Settings} settings @param {Timeline} timeline */
function basicsOf(settings, timeline) {
  const { phases, streaming, buffered, usage } = timeline;
  const { reasoning_tokens = 0, reply_tokens = 0 } = usage ?? {};
  return {
    settings,
    timeline,
    phases,
    holes: { ...settings, reasoning_tokens, reply_tokens },
    time: Math.max(streaming.ended_ms, buffered.ended_ms) < 999.5 ? duration : seconds,
  };
}

/** @param {SceneData} data @param {Settings} settings @param {Timeline} timeline
 * @param {boolean} hasReader @returns {Run} */
export function simulatedRun(data, settings, timeline, hasReader) {
  const text = data.presets[settings.preset];
  return {
    ...basicsOf(settings, timeline),
    text,
    chips: timeline.tokens.written_ms,
    laneNames: LANES,
    lanes: byLane((lane) => ({
      ...wording.laneWords(lane),
      colour: lane,
      text,
      counts: "displayed",
      landsKey: `step.landed.${lane}`,
    })),
    words: wording.OF_A_SIMULATION,
    times: "known",
    network: { delay_ms: settings.latency_ms },
    findings: [],
    endings: byLane((lane) => timeline[lane].stop_reason),
    waits: hasReader ? byLane((lane) => readerWaits(timeline, lane)) : undefined,
  };
}

/** The second lane is another request, with a text of its own.
 * @param {Settings} settings @param {Replay} recording @returns {Run} */
export function recordedRun(settings, recording) {
  const { timeline, is_pair: isPair } = recording;
  const wordsOf = isPair ? wording.pairedLaneWords : wording.laneWords;
  const second = {
    text: { pieces: recording.other_pieces },
    landsKey: isPair ? "pair.step.whole_lands" : "step.whole_lands",
  };
  /** @type {Run["lanes"]} */
  const lanes = byLane((lane) => ({
    ...wordsOf(lane),
    ...(lane === "streaming" ? { text: recording, landsKey: "step.event_lands" } : second),
    colour: lane,
    counts: "landed",
  }));
  /** @param {Shown} finding */
  const named = ({ lane, name }) =>
    isPair ? say("banner.in_lane", { lane: lanes[lane].name, name: name.toLowerCase() }) : name;
  return {
    ...basicsOf(settings, timeline),
    text: recording,
    chips: timeline.tokens.streaming_ms,
    laneNames: recording.lanes,
    lanes,
    words: isPair ? wording.OF_A_PAIR : wording.OF_A_RECORDING,
    times: RECORDED_TIMES[recording.times],
    network: null,
    findings: recording.findings.map((finding) => ({ ...finding, name: named(finding) })),
    endings: byLane((lane) => recordedEnding(timeline[lane].stop_reason)),
  };
}

/** The tokens in a lane's first packets.
 * @param {Packets} packets @param {number} count */
export const tokensIn = (packets, count) => (count ? packets.last_token[count - 1] + 1 : 0);

/** The first of each set of packets that left together and landed.
 * @param {Packets} packets */
export const lumpsOf = ({ departed_ms, landed_ms }) =>
  departed_ms.flatMap((t, packet) =>
    t >= 0 && landed_ms[packet] >= 0 && t !== departed_ms[packet - 1] ? [packet] : [],
  );

/** The packet that carries a token; past the last if none does.
 * @param {Packets} packets @param {number} token */
export const carrierOf = (packets, token) => countUpTo(packets.last_token, token - 1);

/** @param {Run} run */
export const modelEnd = ({ phases }) => phases.at(-1)?.end_ms ?? 0;

/** When nothing more will happen in these lanes.
 * @param {Run} run @param {LaneName[]} lanes */
export function endOf(run, lanes) {
  const metrics = lanes.map((lane) => run.timeline.metrics[lane]);
  const readers = metrics.map((each) => (run.waits && each.reader_done_ms) || 0);
  return Math.max(modelEnd(run), ...metrics.map((each) => each.total_ms), ...readers);
}

/** Whether a lane ends before its reply does.
 * @param {Run} run @param {LaneName} lane */
export const isCut = ({ endings }, lane) =>
  !["end_turn", "tool_use", "unknown"].includes(endings[lane]);

/** Whether the times are a simulation's or a recorder's, and so worth stating.
 * @param {Run} run */
export const isTimed = ({ times }) => times === "known";

/** How far a simulation lies from each recorded event, and the root mean square of that.
 * `sim/recordings/fit.py` has the same measure.
 * @param {number[]} seen @param {number[]} simulated */
export function missesOf(seen, simulated) {
  const events = seen.length;
  const last = simulated.length - 1;
  const misses = seen.map(
    (t, index) => simulated[events > 1 ? Math.round((index * last) / (events - 1)) : last] - t,
  );
  return { misses, typical: Math.sqrt(misses.reduce((sum, miss) => sum + miss ** 2, 0) / events) };
}

/** Whether a lane shows the text that the chips stand for.
 * @param {Run} run @param {LaneName} lane */
export const showsChips = (run, lane) => run.lanes[lane].text === run.text;

/** The recording that a run plays, for the banner that tells of it.
 * @param {Run} run */
export const recordingOf = ({ text }) => ("findings" in text ? text : undefined);
