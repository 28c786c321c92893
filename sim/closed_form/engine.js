// The simulator's timeline by formula, for the static page. It is knowingly written twice:
// tests/browser/test_closed_form.py demands the same instants from both, to the last bit.

import { atPercent, planOf, usageOf } from "#sim/closed_form/model.js";
import { laneOf } from "#sim/closed_form/screen.js";
import { packetsOf } from "#sim/closed_form/stages.js";

/** @typedef {import("#sim/closed_form/stages.js").Packet} Packet */

/** @param {Values} s The settings, with both lengths given. @param {SceneData} data @returns {Timeline} */
export function timelineOf(s, { presets, rates, wire: { bare_bytes: bare } }) {
  const { sizes, words } = presets[s.preset];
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
  const eventBytes = ({ kind, last }, before) => {
    let bytes = bare[kind] + (kind === "closing" ? finish.length : 0);
    for (let i = before + 1; kind === "event" && i <= last; i++) bytes += sizes[i % sizes.length];
    return bytes;
  };
  /** @param {Packet[]} landed */
  const streamBytes = (landed) =>
    landed.reduce((sum, each, i) => sum + eventBytes(each, landed[i - 1]?.last ?? -1), 0);
  /** @param {Packet[]} landed */
  const bodyBytes = (landed) => {
    if (!landed.length) return 0;
    const text = landed.length > 1 ? eventBytes(landed[0], -1) - bare.event : 0;
    return bare[finish === "prompt_too_long" ? "error" : "body"] + finish.length + text;
  };

  const packets = packetsOf(s, plan, stall, eventBytes);
  const reading_ms = (60_000 * words) / (s.words_per_minute * sizes.length);
  const both = { finish, reading_ms, tokens_written: written.length };
  const never = Number.POSITIVE_INFINITY;
  return {
    arrived: s.latency_ms,
    prefill_began: Math.min(plan.began, ended),
    prefill_ended: Math.min(plan.first, ended),
    reasoning_ended: Math.min(plan.reasoned, ended),
    written,
    model_ended: ended,
    pause: plan.pause,
    stall,
    usage: usageOf(s, plan, ended, written.length, rates),
    streaming: laneOf(s, packets.streaming, {
      ...both,
      headers: s.proxy_gzip || s.proxy_bytes ? never : plan.began + s.latency_ms,
      smoothing: s.smoothing_tokens_per_second,
      bytesOf: finish === "prompt_too_long" ? bodyBytes : streamBytes,
    }),
    buffered: laneOf(s, packets.buffered, {
      ...both,
      headers: never,
      smoothing: 0,
      bytesOf: bodyBytes,
    }),
  };
}
