// The stretch of a setting over which a sweep has something to show.

import { clamp } from "#sim/numbers.js";

const POINTS = 50;
const MARGIN = 0.25;
// For these, 0 switches a mechanism off, and so is not the start of its curve.
const OFF_AT_ZERO = /_doubles_at_tokens$|^(rate_limit|smoothing|proxy_bytes|filter_tokens)/;

/** A limit matters only where it falls within the run, which is a small part of its slider.
 * @param {Settings} s @returns {Partial<Record<Key, Span>>} */
function limitsOf(s) {
  const written = s.reasoning_tokens + s.reply_tokens;
  const busy = 1 + s.other_requests / s.batch_doubles_at_requests;
  const work = s.prompt_tokens / s.prefill_tokens_per_second + written / s.tokens_per_second;
  const lasts = 2 * s.latency_ms + s.queue_ms + s.pause_ms + s.stall_ms + 1000 * busy * work;
  /** @param {number} most @returns {Span} */
  const upTo = (most) => [most / POINTS, most * (1 + MARGIN)];
  return {
    max_tokens: upTo(written),
    refusal_at_token: upTo(s.reply_tokens),
    context_window: [s.prompt_tokens - written * MARGIN, s.prompt_tokens + written * (1 + MARGIN)],
    cached_tokens: [0, s.prompt_tokens],
    stop_at_ms: upTo(lasts),
    disconnect_at_ms: upTo(lasts),
    idle_timeout_ms: upTo(lasts),
  };
}

/** Points over that stretch, which is widened to hold the present value unless that is "off".
 * @param {Quantity} setting @param {Settings} settings */
export function sweepRange({ name, stops, whole, bounds }, settings) {
  const limits = limitsOf(settings);
  const now = Number(Reflect.get(settings, name));
  const limit = limits[name];
  const skipsZero = OFF_AT_ZERO.test(name) || (limit && name !== "cached_tokens");
  const span = limit ?? [stops[skipsZero ? 1 : 0], stops[stops.length - 1]];
  const ends = [...span, ...(now || !skipsZero ? [now] : [])];
  const [low, high] = [Math.min(...ends), Math.max(...ends)].map((end) =>
    clamp(
      end === now || !limit ? end : Math.round(end),
      skipsZero ? Math.min(1, now || 1) : 0,
      bounds[1],
    ),
  );
  const log = !limit && low > 0 && stops[stops.length >> 1] < stops[stops.length - 1] / 4;
  const steps = Array.from({ length: POINTS }, (_, index) => {
    const share = index / (POINTS - 1);
    const value = log ? low * (high / low) ** share : low + (high - low) * share;
    return clamp(whole ? Math.round(value) : Number(value.toPrecision(3)), low, high);
  });
  // Where a curve has a step, the run's own dot lies on it only if the run is one of its points.
  const hasSteps = skipsZero || Object.keys(limits).some((each) => Reflect.get(settings, each));
  const own = hasSteps && now ? [now] : [];
  return { xs: [...new Set([...steps, ...own])].sort((a, b) => a - b), log };
}
