import { changeDetector, find, setText } from "#widgets/dom.js";
import { count, number } from "#widgets/state/format.js";
import { pieceOf, quoted } from "#widgets/state/tokens.js";

/** @param {Run} run */
function promptSize({ settings, text }) {
  if (!("ids" in text)) return text.prompt_tokens ? count(text.prompt_tokens, "token") : "";
  const { prompt_tokens: tokens, cached_tokens: cached, kv_cache: caches } = settings;
  if (cached && caches)
    return `${count(tokens, "token")}, ${number(Math.min(cached, tokens - 1))} cached`;
  return count(tokens, "token") + (tokens > text.shown_prompt_tokens ? " in all" : "");
}

/** What the model is doing, and what there is to add.
 * @param {Frame} frame */
function readout({ run, moment: { phase, written } }) {
  const [{ usage }, others] = [run.timeline, run.settings.other_requests];
  if (!usage) return ["not observed; events as they land", ""];
  if (phase?.name === "writing" && written) {
    const company = others ? `, and ${count(others, "other request")}` : "";
    return [phase.doing, ` ${quoted(pieceOf(run.text, written - 1))}${company}`];
  }
  if (phase) return [phase.doing, ""];
  const { stop_reason: reason, reasoning_tokens: hidden } = usage;
  const unseen = hidden ? `, ${number(hidden)} tokens hidden` : "";
  return ["done", (reason === "end_turn" ? "" : `: ${reason}`) + unseen];
}

/** @param {HTMLElement} root @returns {View} */
export function modelView(root) {
  const names = ["activity", "writing", "prompt", "prompt-text", "prompt-size"];
  const [activity, writing, prompt, promptText, size] = names.map((name) => find(root, name));
  const [runChanged, phaseChanged, shareChanged] = [0, 0, 0].map(changeDetector);

  return (frame) => {
    const { run, moment, outcomeHidden } = frame;
    if (runChanged(run)) {
      setText(promptText, run.text.prompt);
      promptText.title = run.text.prompt;
      promptText.lang = "language" in run.text ? run.text.language : "";
      setText(size, promptSize(run));
    }
    const { phase, t } = moment;
    const [doing, detail] = readout(frame);
    setText(activity, doing);
    setText(writing, detail);
    if (phaseChanged(phase?.name)) {
      activity.style.color = phase ? `var(--${phase.name})` : "";
      prompt.style.setProperty("--progress", activity.style.color);
    }
    const working = (phase?.name === "prefill" || phase?.name === "reasoning") && !outcomeHidden;
    const share = working ? (t - phase.start_ms) / (phase.end_ms - phase.start_ms) || 0 : 0;
    if (shareChanged(share)) prompt.style.setProperty("--read", String(share));
  };
}
