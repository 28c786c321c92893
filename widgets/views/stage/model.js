import { changeDetector, find, setSentence, setText } from "#widgets/dom.js";
import { say, sentence } from "#widgets/text/words.js";

/** The prompt's length, where there is more to it than its words show.
 * @param {Run} run */
function promptSize({ settings, text }) {
  if (!("ids" in text)) return "";
  const { prompt_tokens: count, cached_tokens: cached, kv_cache: caches } = settings;
  if (cached && caches)
    return say("model.prompt_cached", { count, cached: Math.min(cached, count - 1) });
  return count > text.shown_prompt_tokens ? say("model.prompt_in_all", { count }) : "";
}

/** What the model is doing, or what it did.
 * @param {Run} run @param {Phase | undefined} phase */
function readout({ timeline: { usage }, words }, phase) {
  if (!usage) return sentence(words.chips);
  if (phase) return sentence(`phase.${phase.name}.doing`);
  if (usage.reasoning_tokens) return sentence("model.reasoned", { count: usage.reasoning_tokens });
  return sentence(usage.reply_tokens ? words.chips : "model.silent");
}

/** @param {HTMLElement} root @returns {View} */
export function modelView(root) {
  const names = ["model-readout", "prompt", "prompt-size", "progress"];
  const [doing, prompt, size, progress] = names.map((name) => find(root, name));
  const phaseChanged = changeDetector();
  const shareChanged = changeDetector();

  return ({ run, moment: { phase, t }, outcomeHidden }) => {
    if (phaseChanged(run, phase)) {
      setText(size, promptSize(run));
      setSentence(doing, readout(run, phase));
      prompt.classList.toggle("awaited", phase?.name === "network");
      progress.style.color = `var(--${phase?.name})`;
    }
    const working = (phase?.name === "prefill" || phase?.name === "reasoning") && !outcomeHidden;
    const share = working ? (t - phase.start_ms) / (phase.end_ms - phase.start_ms) || 0 : 0;
    if (shareChanged(share)) progress.style.transform = `scaleX(${share})`;
  };
}
