import { changeDetector, fillIn, findAll } from "#widgets/dom.js";
import { setMeter } from "#widgets/explore/meter.js";
import { amount, money, rough } from "#widgets/text/format.js";
import { joined, say, sentence } from "#widgets/text/words.js";

/** @param {number} mib */
const memoryOf = (mib) =>
  mib < 1024
    ? say("format.mebibytes", { number: rough(mib) })
    : say("format.gibibytes", { number: rough(mib / 1024) });

/** @type {Builder} */
export function contextView(drawer) {
  const [withCache, without, space] = findAll(drawer, "[data-for=context] .meter");
  const changed = changeDetector();
  /** @param {number} count */
  const passes = (count) => say("explore.context.passes", { count });
  return ({ run: { settings, timeline } }) => {
    const { usage } = timeline;
    if (!usage || !changed(usage)) return;
    const { prompt_tokens: prompt, context_window: limit, kv_cache: caches } = settings;
    const { passes_with_kv_cache: few, passes_without_kv_cache: many } = usage;
    const { reasoning_tokens: reasoning, reply_tokens: reply, stop_reason: reason } = usage;
    const most = Math.max(few, many);
    setMeter(withCache, passes(few), ...(caches ? [few / most] : [0, few / most]));
    setMeter(without, passes(many), ...(caches ? [0, many / most] : [many / most]));
    const count = prompt + reasoning + reply;
    const used = limit ? say("explore.context.used", { count, limit }) : amount(count, "tokens");
    setMeter(
      space,
      used,
      ...[prompt, reasoning, reply].map((part) => part / Math.max(limit, count)),
    );
    const holes = {
      prompt,
      reasoning,
      reply,
      cost: money(usage.cost_usd),
      size: memoryOf(usage.kv_cache_mib),
    };
    fillIn(drawer, "context", {
      memory: sentence(caches ? "explore.context.memory" : "explore.context.no_memory", holes),
      parts: joined(
        sentence(reasoning ? "explore.context.parts_reasoned" : "explore.context.parts", holes),
        reason === "prompt_too_long" && sentence("explore.context.refused"),
        reason === "context_window" && sentence("explore.context.full"),
      ),
    });
  };
}
