import { changeDetector, findAll, say } from "#widgets/dom.js";
import { setMeter } from "#widgets/explore/meter.js";
import { count, money, number, rough } from "#widgets/state/format.js";

/** @type {Record<string, string>} */
const VERDICTS = {
  prompt_too_long: "The prompt leaves no room for a reply, so it is refused.",
  context_window: "The window is full, so the reply is cut off.",
};

/** @type {Builder} */
export function contextView(drawer) {
  const [withCache, without, room] = findAll(drawer, "[data-for=context] .meter");
  const changed = changeDetector();
  return ({ run: { settings, timeline } }) => {
    const { usage } = timeline;
    if (!usage || !changed(usage)) return;
    const { prompt_tokens: prompt, context_window: limit, kv_cache: caches } = settings;
    const { passes_with_kv_cache: few, passes_without_kv_cache: many, kv_cache_mib: mib } = usage;
    const most = Math.max(few, many);
    setMeter(withCache, `${number(few)} passes`, ...(caches ? [few / most] : [0, few / most]));
    setMeter(without, `${number(many)} passes`, ...(caches ? [0, many / most] : [many / most]));
    const parts = [prompt, usage.reasoning_tokens, usage.reply_tokens];
    const used = parts.reduce((sum, part) => sum + part);
    const amount = limit ? `${number(used)} of ${number(limit)} tokens` : count(used, "token");
    setMeter(room, amount, ...parts.map((part) => part / Math.max(limit, used)));
    const memory = mib < 1024 ? `${rough(mib)} MiB` : `${rough(mib / 1024)} GiB`;
    say(drawer, "context", {
      memory: caches ? memory : "none, as it is off",
      prompt: number(prompt),
      reasoning: usage.reasoning_tokens ? `, reasoning ${number(usage.reasoning_tokens)}` : "",
      reply: number(usage.reply_tokens),
      cost: money(usage.cost_usd),
      verdict: VERDICTS[usage.stop_reason] ?? "",
    });
  };
}
