import { changeDetector, find, make } from "#widgets/dom.js";
import { meter } from "#widgets/explore/meter.js";
import { count, money, number, rough } from "#widgets/state/format.js";

/** @type {import("#widgets/explore/drawer.js").Builder} */
export function contextView(drawer) {
  const [work, room] = [find(drawer, "context-work"), find(drawer, "context-room")];
  const changed = changeDetector();
  return ({ run }) => {
    if (!changed(run)) return;
    const { usage } = run.timeline;
    const { prompt_tokens: prompt, context_window: limit, kv_cache: caches } = run.settings;
    const { passes_with_kv_cache: few, passes_without_kv_cache: many, kv_cache_mib: mib } = usage;
    const most = Math.max(few, many);
    const memory = mib < 1024 ? `${rough(mib)} MiB` : `${rough(mib / 1024)} GiB`;
    work.replaceChildren(
      meter("With the cache", `${number(few)} passes`, [
        few / most,
        caches ? "generation" : "network",
      ]),
      meter("Without it", `${number(many)} passes`, [many / most, caches ? "network" : "stall"]),
      make(
        "p",
        "",
        "Memory that the cache takes: ",
        make("b", "", caches ? memory : "none, as it is off"),
      ),
    );

    const used = prompt + usage.reasoning_tokens + usage.reply_tokens;
    const whole = Math.max(limit, used);
    /** @type {Record<string, string>} */
    const verdicts = {
      prompt_too_long: "The prompt leaves no room for a reply, so it is refused.",
      context_window: "The window is full, so the reply is cut off.",
    };
    room.replaceChildren(
      meter(
        "In the context",
        limit ? `${number(used)} of ${number(limit)} tokens` : count(used, "token"),
        [prompt / whole, "prefill"],
        [usage.reasoning_tokens / whole, "reasoning"],
        [usage.reply_tokens / whole, "generation"],
      ),
      make(
        "p",
        "",
        make("span", "in-prefill", `Prompt ${number(prompt)}`),
        ...(usage.reasoning_tokens
          ? [", ", make("span", "in-reasoning", `reasoning ${number(usage.reasoning_tokens)}`)]
          : []),
        `, reply ${number(usage.reply_tokens)}. At example prices this run costs ${money(usage.cost_usd)}. `,
        make("b", "in-stall", verdicts[usage.stop_reason] ?? ""),
      ),
    );
  };
}
