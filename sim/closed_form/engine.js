// The simulator's timeline by formula, for the static page. It is knowingly written twice:
// tests/unit/test_closed_form.py demands the same instants from both, to the last bit.

import { atPercent, planOf, usageOf } from "#sim/closed_form/model.js";
import { laneOf, metricsOf } from "#sim/closed_form/screen.js";
import { packetsOf } from "#sim/closed_form/stages.js";

/** @typedef {import("#sim/closed_form/stages.js").Packet} Packet */

/** The bytes of some of a reply's tokens. A reply longer than its text repeats it.
 * @param {Preset} preset @param {number} from @param {number} to */
export function textBytes({ sizes }, from, to) {
  let bytes = 0;
  for (let index = from; index < to; index++) bytes += sizes[index % sizes.length];
  return bytes;
}

/** @param {Settings} s @param {SceneData} data @returns {Timeline} */
export function timelineOf(s, { presets, rates, wire: { bare_bytes: bare } }) {
  const text = presets[s.preset];
  const plan = planOf(s);
  const { finish } = plan;
  const cancels = s.stop_at_ms && s.stop_cancels;
  const ended = cancels ? Math.min(plan.ended, s.stop_at_ms + s.latency_ms) : plan.ended;
  const written = plan.written.filter((t) => t <= ended);
  const stallStart =
    s.stall_ms && plan.written.length && atPercent(s.stall_at_percent, plan.written);
  /** @type {Span | null} */
  const stall = stallStart ? [stallStart, stallStart + s.stall_ms] : null;

  /** @param {Packet} packet @param {number} before */
  const eventBytes = ({ kind, last }, before) =>
    bare[kind] + (kind === "closing" ? finish.length : textBytes(text, before + 1, last + 1));
  /** @param {Packet[]} landed */
  const streamBytes = (landed) =>
    landed.reduce((sum, each, i) => sum + eventBytes(each, landed[i - 1]?.last ?? -1), 0);
  /** @param {Packet[]} landed */
  const bodyBytes = (landed) => {
    if (!landed.length) return 0;
    const words = landed.length > 1 ? textBytes(text, 0, landed[0].last + 1) : 0;
    return bare[finish === "prompt_too_long" ? "error" : "body"] + finish.length + words;
  };

  const packets = packetsOf(s, plan, stall, eventBytes);
  const reading_ms = (60_000 * text.words) / (s.words_per_minute * text.sizes.length);
  const whole = { finish, reading_ms, headers: Infinity, smoothing: 0, bytesOf: bodyBytes };
  const [buffered, buffered_ms] = laneOf(s, packets.buffered, whole);
  const [streaming, streaming_ms] = laneOf(s, packets.streaming, {
    ...whole,
    headers: s.proxy_gzip || s.proxy_bytes ? Infinity : plan.waitEnds.queue + s.latency_ms,
    smoothing: s.smoothing_tokens_per_second,
    bytesOf: finish === "prompt_too_long" ? bodyBytes : streamBytes,
  });
  /** @param {number[]} instants */
  const column = (instants) => written.map((_, index) => instants[index] ?? Number.NaN);
  const phases = plan.phaseEnds.map(([name, end], index) => ({
    name,
    start_ms: plan.phaseEnds[index - 1]?.[1] ?? 0,
    end_ms: Math.min(end, ended),
  }));
  const usage = usageOf(s, plan, ended, written.length, rates);
  return {
    streaming,
    buffered,
    stall,
    usage,
    phases: phases.filter(({ start_ms }) => start_ms <= ended),
    tokens: {
      written_ms: written,
      streaming_ms: column(streaming_ms),
      buffered_ms: column(buffered_ms),
    },
    metrics: {
      streaming: metricsOf(streaming, streaming_ms, written.length),
      buffered: metricsOf(buffered, buffered_ms, written.length),
      model: usage,
    },
  };
}
