// The words in and above each row of the waterfall.

import { clamp, countUpTo } from "#sim/numbers.js";
import { endTogether } from "#widgets/playback/outcome.js";
import { isCut, isTimed, tokensIn } from "#widgets/playback/run.js";
import { duration } from "#widgets/text/format.js";
import { listed, say, wordings } from "#widgets/text/words.js";

const BAR_PADDING = 10;
// A wider note would seem to name the bars beside its own.
const WIDEST_SHARED = 0.3;

/** @param {Role} colour @param {string[]} texts @returns {Note} */
const throughout = (colour, texts) => ({ t: 0, until: Infinity, colour, texts });

/** A phase is named inside its bar. Neighbours that are too short for that share a note above.
 * @param {Run} run @param {TimeView} view @param {(text: string) => number} widthOf */
export function phaseNotes({ phases }, { from, to, msPerPixel }, widthOf) {
  /** @type {Note[]} */
  const inside = [];
  /** @type {Phase[][]} */
  const short = [[]];
  for (const phase of phases) {
    const [t, until] = [phase.start_ms, phase.end_ms].map((ms) => clamp(ms, from, to));
    if (t === until) continue;
    const name = say(`phase.${phase.name}.name`);
    const time = duration(phase.end_ms - phase.start_ms);
    const texts = wordings("plot.phase", { name, time }).filter(
      (text) => widthOf(text) + BAR_PADDING <= (until - t) / msPerPixel,
    );
    if (texts.length) {
      inside.push({ t, until, colour: "card", texts });
      short.push([]);
    } else short[short.length - 1].push(phase);
  }
  const widest = ((to - from) / msPerPixel) * WIDEST_SHARED;
  const above = short
    .flatMap((group) => (group.length ? [sharedNote(group)] : []))
    .map((note) => ({ ...note, texts: note.texts.filter((text) => widthOf(text) <= widest) }))
    .filter(({ texts }) => texts.length);
  return { inside, above };
}

/** @param {Phase[]} group @returns {Note} */
function sharedNote(group) {
  const t = group[0].start_ms;
  const until = group[group.length - 1].end_ms;
  const names = listed([...new Set(group.map(({ name }) => say(`phase.${name}.name`)))]);
  const texts = wordings("plot.phases", { names, time: duration(until - t) });
  return { t, until, texts, colour: group.length > 1 ? "muted" : group[0].name };
}

/** @param {Run} run @param {LaneName} lane @returns {Note[]} */
export function stallNotes({ timeline }, lane) {
  const { packets, ended_ms } = timeline[lane];
  if (!timeline.stall || timeline.stall[0] >= ended_ms) return [];
  const [t, until] = timeline.stall;
  const first = packets.departed_ms.findIndex((departed) => departed >= until);
  const after = Math.min(timeline.metrics[lane].packets, countUpTo(packets.departed_ms, until));
  const count = first < 0 ? 0 : tokensIn(packets, after) - tokensIn(packets, first);
  const key = count > 1 && lane === "streaming" ? "plot.stall_burst" : "plot.stall";
  return [
    { t, until, colour: "stall", texts: wordings(key, { count, time: duration(until - t) }) },
  ];
}

/** With reasoning, a byte and a summary come before the text.
 * @param {Run} run @returns {Note[]} */
function earlyNotes({ timeline, time }) {
  const { streaming, model } = timeline.metrics;
  if (model?.reasoning_tokens === 0) return [];
  const firsts = /** @type {const} */ ([
    [streaming.first_byte_ms, "plot.first_byte", "network"],
    [streaming.first_reasoning_ms, "plot.first_reasoning", "reasoning"],
  ]);
  return firsts.flatMap(([t, key, colour]) =>
    t === null || (streaming.ttft_ms ?? Infinity) - t < 1
      ? []
      : [{ t, colour, texts: wordings(key, { time: time(t) }) }],
  );
}

/** @param {Run} run @param {LaneName} lane @returns {Note[]} */
function untimedNotes({ times, timeline }, lane) {
  const pace = wordings(times === "stamps" ? "plot.stamped" : "plot.simulated");
  const { ttft_ms, total_ms } = timeline.metrics[lane];
  if (!timeline[lane].summaries_ms.length) return [throughout(lane, pace)];
  const reasoning = throughout("reasoning", [say("phase.reasoning.name")]);
  return [reasoning, { ...throughout(lane, pace), t: ttft_ms ?? total_ms }];
}

/** A lane's first word and its end. Two lanes that end together say so once.
 * @param {Run} run @param {LaneName} lane @param {LaneName[]} lanes @returns {Note[]} */
export function laneNotes(run, lane, lanes) {
  if (!isTimed(run)) return untimedNotes(run, lane);
  const { ttft_ms: ttft, total_ms: total } = run.timeline.metrics[lane];
  const early = lane === "streaming" ? earlyNotes(run) : [];
  const endings = wordings(`ending.${run.endings[lane]}.note`, { time: run.time(total) });
  const [ending] = endings;
  const colour = isCut(run, lane) ? "stall" : lane;
  /** @param {string[]} texts @returns {Note} */
  const end = (texts) => ({ t: total, ends: true, colour, texts });
  const together = lanes.length > 1 && endTogether(run);
  if (ttft === null) return [...early, end(endings)];
  if (together && lane === "buffered") return [end(wordings(run.words.endsWithTheOther))];
  if (total - ttft < 1) return [...early, end(wordings("plot.first_and_last", { ending }))];
  /** @type {Note} */
  const first = {
    t: ttft,
    colour: lane,
    texts: wordings("plot.first_word", { time: run.time(ttft) }),
  };
  return [
    ...early,
    first,
    end([...(together ? [say("plot.for_both", { ending })] : []), ...endings]),
  ];
}

/** An end that lies past a held or fixed axis is still told, at its edge.
 * @param {Note} note @param {number} edge @returns {Note} */
export const withinAxis = (note, edge) =>
  note.ends && note.t > edge
    ? {
        ...note,
        t: edge,
        until: edge,
        texts: note.texts.map((ending) => say("plot.beyond", { ending })),
      }
    : note;

/** @param {Run} run @param {LaneName} lane @returns {Note[]} */
export function readerNotes({ timeline, time }, lane) {
  const { reader_done_ms: done, reader_idle_ms: idle } = timeline.metrics[lane];
  if (done === null || idle === null)
    return [throughout("reader", wordings("plot.nothing_to_read"))];
  return [
    throughout("reader", wordings("plot.idle", { time: time(idle) })),
    {
      t: done,
      ends: true,
      colour: "reader",
      texts: wordings("plot.read_by", { time: time(done) }),
    },
  ];
}

/** @param {Run} run @param {LaneName} lane @returns {Note[]} */
export const comparisonNotes = (run, lane) =>
  laneNotes(run, lane, [lane]).map((note) => ({ ...note, colour: "muted" }));
