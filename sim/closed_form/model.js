// What the model writes and when: `sim/model.py` and `sim/cost.py`, operation for operation.

import { firstThat } from "#sim/numbers.js";

const NEVER = Number.POSITIVE_INFINITY;

/** @param {Settings} s @returns {[number, number, string]} */
function budget(s) {
  if (s.context_window > 0 && s.context_window <= s.prompt_tokens) return [0, 0, "prompt_too_long"];
  /** @type {[number, string][]} */
  const ends = [
    [s.refusal_at_token ? s.reasoning_tokens + s.refusal_at_token : NEVER, "refusal"],
    [s.reasoning_tokens + s.reply_tokens, s.tool_use ? "tool_use" : "end_turn"],
    [s.max_tokens || NEVER, "max_tokens"],
    [s.context_window ? s.context_window - s.prompt_tokens : NEVER, "context_window"],
  ];
  const [tokens, reason] = ends.reduce((least, end) => (end[0] < least[0] ? end : least));
  const reasoning = Math.min(s.reasoning_tokens, tokens);
  return [reasoning, tokens - reasoning, reason];
}

/** An instant in the span of writing. One that falls on a token does so exactly.
 * @param {number} percent @param {number[]} written */
export function atPercent(percent, written) {
  const first = written[0];
  const last = written[written.length - 1];
  const instant = first + (percent / 100) * (last - first);
  const rounding = last * 1e-13;
  const near = written.find((t) => t >= instant - rounding) ?? last;
  return Math.abs(near - instant) <= rounding ? near : instant;
}

/** The run as it would go if nobody cancelled it.
 * @param {Settings} s */
export function planOf(s) {
  const [reasoning, tokens, finish] = budget(s);
  const refused = finish === "prompt_too_long";
  const prompt = s.prompt_tokens;
  const cached = s.kv_cache ? Math.min(s.cached_tokens, prompt - 1) : 0;
  const slowdown = 1 + s.other_requests / s.batch_doubles_at_requests;
  /** @param {number} count @param {number} squares */
  const readingMs = (count, squares) =>
    ((count + squares / (2 * (s.prefill_doubles_at_tokens || NEVER))) * slowdown * 1000) /
    s.prefill_tokens_per_second;
  // The phases before the first token, in order, and how long each takes.
  const waits = {
    network: s.latency_ms,
    queue: refused ? 0 : s.queue_ms,
    prefill: refused ? 0 : readingMs(prompt - cached, prompt * prompt - cached * cached),
  };
  const waitEnds = { ...waits };
  let first = 0;
  for (const [name, ms] of Object.entries(waits)) {
    first += ms;
    Object.assign(waitEnds, { [name]: first });
  }

  /** @param {number} steps */
  const afterSteps = (steps) => {
    const contexts = steps * prompt + (steps * (steps - 1)) / 2;
    const work = steps + contexts / (s.decode_doubles_at_tokens || NEVER);
    let ms = (work * slowdown * 1000) / s.tokens_per_second;
    if (!s.kv_cache) {
      const growth = prompt * steps * (steps - 1) + ((steps - 1) * steps * (2 * steps - 1)) / 6;
      ms += readingMs(contexts, steps * prompt * prompt + growth);
    }
    return first + ms;
  };

  const unpaused = Array.from({ length: tokens }, (_, index) => afterSteps(reasoning + index));
  const pauseStart = s.pause_ms && tokens ? atPercent(s.pause_at_percent, unpaused) : NEVER;
  const written = unpaused.map((t) => (t > pauseStart ? t + s.pause_ms : t));
  const reasoned = afterSteps(Math.max(0, reasoning - (tokens ? 0 : 1)));
  const ended = written.at(-1) ?? reasoned;
  const count = s.reasoning_summary ? Math.min(100, Math.ceil(reasoning / 40)) : 0;
  const phaseEnds = /** @type {[PhaseName, number][]} */ (Object.entries(waitEnds));
  if (reasoning) phaseEnds.push(["reasoning", reasoned]);
  if (pauseStart < ended)
    phaseEnds.push(["writing", pauseStart], ["pause", pauseStart + s.pause_ms]);
  if (tokens) phaseEnds.push(["writing", ended]);
  return {
    finish,
    cached,
    waitEnds,
    phaseEnds,
    written,
    ended,
    summaries: Array.from({ length: count }, (_, i) =>
      afterSteps(Math.floor((i * reasoning) / count)),
    ),
    /** @param {number} t */
    reasonedBy: (t) => firstThat(reasoning, (step) => afterSteps(step) > t),
  };
}

/** @typedef {ReturnType<typeof planOf>} Plan */

/** @param {Settings} s @param {Plan} plan @param {number} ended @param {number} reply
 * @param {SceneData["rates"]} rates @returns {Usage} */
export function usageOf(s, plan, ended, reply, { prices, kv_kib_per_token }) {
  const read = Number(plan.finish !== "prompt_too_long" && plan.waitEnds.prefill <= ended);
  const prompt = read * s.prompt_tokens;
  const cached = read * plan.cached;
  const reasoning = plan.reasonedBy(ended);
  const output = reasoning + reply;
  const steps = Math.max(0, output - 1);
  return {
    reasoning_tokens: reasoning,
    reply_tokens: reply,
    stop_reason: ended < plan.ended ? "stopped" : plan.finish,
    cost_usd:
      ((prompt - cached) * prices.input + cached * prices.cached + output * prices.output) / 1e6,
    kv_cache_mib: s.kv_cache ? ((prompt + steps) * kv_kib_per_token) / 1024 : 0,
    passes_with_kv_cache: prompt - cached + steps,
    passes_without_kv_cache: output * prompt + (output * steps) / 2,
  };
}
