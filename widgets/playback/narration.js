// The line that says what is happening. Pure, so that Node tests it.

import { endingOf, endTogether } from "#widgets/playback/outcome.js";
import { endOf, modelEnd } from "#widgets/playback/run.js";
import { sentence } from "#widgets/text/words.js";

/** @typedef {{from: number, until: number, words: Sentence}} Cue */

/** While the clock runs, a line stays for at least this long. */
const READING_MS = 1500;
// What is over within a glance gets no line while the clock runs.
const GLANCE_MS = 500;
// How long one line stays, where several are true at once.
const TURN_MS = 4000;

/** What shapes the flow of text throughout, the most striking first.
 * @param {Run} run @param {LaneName[]} lanes */
function mechanisms({ settings: s, waits }, lanes) {
  const streams = lanes.includes("streaming");
  const inUse = {
    "narration.gzip": streams && s.proxy_gzip,
    "narration.proxy": streams && !s.proxy_gzip && s.proxy_bytes,
    "narration.filter": s.filter_tokens,
    "narration.rate_limit": s.rate_limit_tokens_per_second,
    "narration.smoothing": streams && s.smoothing_tokens_per_second,
    "narration.uneven": streams && s.chunk_tokens > 1 && s.chunk_spread_percent,
    "narration.first_at_once": streams && s.chunk_tokens > 1 && s.first_token_at_once,
    "narration.packets": streams && s.chunk_tokens > 1 && !s.chunk_spread_percent,
    "narration.jitter": streams && s.jitter_ms,
    "narration.no_kv_cache": !s.kv_cache,
    "narration.step_slowing": s.decode_doubles_at_tokens,
    "narration.busy": s.other_requests,
    "narration.prefill_cached": s.cached_tokens && s.kv_cache,
    "narration.reader": waits && lanes.length > 1,
  };
  return Object.entries(inUse).flatMap(([key, is]) => (is ? [key] : []));
}

/** @param {Run} run @param {PhaseName} name */
function phaseLine({ settings: s }, name) {
  if (name === "prefill" && s.cached_tokens && s.kv_cache) return "narration.prefill_cached";
  if (name === "prefill" && s.prefill_doubles_at_tokens) return "narration.prefill_slowing";
  if (name === "reasoning" && s.reasoning_summary) return "narration.summaries";
  return `phase.${name}.narration`;
}

/** What the lanes do while nothing is amiss.
 * @param {Run} run @param {LaneName[]} lanes @param {boolean} foretells */
function plainLine(run, lanes, foretells) {
  if (lanes.length === 1) return `narration.${lanes[0]}`;
  const tie = foretells && endTogether(run) && run.endings.streaming === "end_turn";
  return tie ? "narration.tie" : "narration.compare";
}

/** All that could be said, each with the span in which it is true. The first that is true is said.
 * @param {Run} run @param {LaneName[]} lanes
 * @param {boolean} foretells Whether it may tell how the run ends. @returns {Cue[]} */
export function cuesOf(run, lanes, foretells) {
  const { timeline, settings, phases } = run;
  const holes = { ...run.holes, count: settings.other_requests };
  /** @param {string} key @param {number} from @param {number} until */
  const cue = (key, from, until) => ({ from, until, words: sentence(key, holes) });
  const ends = lanes.map((lane) => timeline[lane].ended_ms);
  const firstEnd = Math.min(...ends);
  const lastEnd = Math.max(...ends);
  const done = modelEnd(run);
  const ended = lanes.map((lane) => {
    const from = timeline[lane].ended_ms;
    return { from, until: from < lastEnd ? from + TURN_MS : from, words: endingOf(run, [lane]) };
  });
  if (!phases.length) return [...ended, cue("narration.recorded", 0, Infinity)];

  const [written = Infinity] = timeline.tokens.written_ms;
  const shown = timeline.metrics[lanes[0]].ttft_ms ?? Infinity;
  const [stalls, clears] = timeline.stall ?? [Infinity, Infinity];
  // Something that was written has to wait, and has to get through afterwards.
  const { departed_ms, landed_ms } = timeline.streaming.packets;
  const held = departed_ms.filter((t, packet) => t === clears && landed_ms[packet] >= 0);
  const bursts = lanes.includes("streaming") && held.length > 1;
  const resumes = phases.find(({ name }) => name === "pause")?.end_ms ?? Infinity;
  const steady = mechanisms(run, lanes);
  const turn = Math.max(TURN_MS, (lastEnd - written) / steady.length);
  // With a lane gone, there is nothing left to compare.
  const left = lanes.filter((_, index) => ends[index] === lastEnd);
  return [
    cue("narration.unheard", lastEnd, done),
    ...(run.waits ? [cue("narration.reading", lastEnd, Infinity)] : []),
    { from: lastEnd, until: Infinity, words: endingOf(run, left) },
    cue(
      bursts && foretells ? "narration.stall_then_burst" : "narration.stall",
      Math.max(stalls, written),
      Math.min(clears, done),
    ),
    cue("narration.stalled", stalls, clears),
    ...ended,
    ...phases
      .filter(({ name }) => name !== "writing")
      .map(({ name, start_ms, end_ms }) => cue(phaseLine(run, name), start_ms, end_ms)),
    ...(bursts ? [cue("narration.burst", clears, clears + TURN_MS)] : []),
    cue("narration.resumed", resumes, Math.min(done, resumes + TURN_MS)),
    ...steady.map((key, index) => cue(key, written + index * turn, written + (index + 1) * turn)),
    cue("narration.landing", done, Infinity),
    ...(lanes.includes("streaming") ? [cue("narration.crossing", written, shown)] : []),
    cue(plainLine(run, lanes, foretells), 0, firstEnd),
    cue(plainLine(run, left, foretells), 0, Infinity),
  ];
}

/** @param {Cue[]} cues @param {number} t */
export const cueAt = (cues, t) =>
  /** @type {Cue} */ (cues.find(({ from, until }) => from <= t && t < until));

/** The cues as they are said while the clock runs: no faster than they can be read.
 * @param {Cue[]} cues @param {Run} run @param {LaneName[]} lanes @param {number} speed */
export function paced(cues, run, lanes, speed) {
  const end = endOf(run, lanes);
  const stay = READING_MS * speed;
  const glance = GLANCE_MS * speed;
  const changes = [...new Set(cues.flatMap(({ from, until }) => [from, until]))].sort(
    (a, b) => a - b,
  );
  /** The stretches in which one cue holds, each from its start to the next one's. */
  const stretches = [0, ...changes.filter((t) => t > 0 && t < end)]
    .map((from) => ({ from, words: cueAt(cues, from).words }))
    .filter(({ words }, index, all) => words !== all[index - 1]?.words)
    .map((stretch, index, all) => ({ ...stretch, until: all[index + 1]?.from ?? end }));
  /** The newest first.
   * @type {Cue[]} */
  const said = [];
  let free = 0;
  for (const { from, until, words } of stretches) {
    // The first line starts with the run. The last may start a glance early, to be read in time.
    const start = Math.max(free, from - glance, Math.min(from, end - stay));
    const worthIt =
      until - Math.max(start, from) >= glance && (!said.length || start <= end - stay);
    if (!worthIt || words === said[0]?.words) continue;
    said.unshift({ from: said.length ? start : 0, until: Infinity, words });
    free = said[0].from + stay;
  }
  const longest = stretches.reduce((a, b) => (b.until - b.from > a.until - a.from ? b : a));
  return said.length ? said : [{ ...longest, from: 0, until: Infinity }];
}
