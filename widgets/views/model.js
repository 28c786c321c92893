import { changeDetector, find, setText } from "#widgets/dom.js";
import { count, number } from "#widgets/state/format.js";
import { pieceOf, quoted } from "#widgets/state/tokens.js";

const ACTIVITIES = {
  sending: "waiting for the request",
  queue: "waiting in the queue",
  prefill: "reading the prompt",
  reasoning: "reasoning, unseen",
  writing: "writing",
  paused: "paused",
  done: "done",
  unseen: "not observed; events as they land",
};
/** @type {Record<string, string>} */
const COLOURS = { prefill: "in-prefill", reasoning: "in-reasoning", paused: "in-stall" };

/** @param {Run} run */
function promptSize({ settings, preset, recording }) {
  if (recording) return preset.shown_prompt_tokens ? count(preset.prompt_tokens, "token") : "";
  const { prompt_tokens: tokens, cached_tokens: cached, kv_cache: caches } = settings;
  if (cached && caches)
    return `${count(tokens, "token")}, ${number(Math.min(cached, tokens - 1))} cached`;
  return count(tokens, "token") + (tokens > preset.shown_prompt_tokens ? " in all" : "");
}

/** @param {Frame} frame */
function detail({ run, moment: { phase, written } }) {
  const { stop_reason: reason, reasoning_tokens: hidden } = run.timeline.usage;
  const others = run.settings.other_requests;
  if (phase === "writing") {
    return ` ${quoted(pieceOf(run, written - 1))}${others ? `, and ${count(others, "other request")}` : ""}`;
  }
  if (phase !== "done") return "";
  return (
    (reason === "end_turn" ? "" : `: ${reason}`) +
    (hidden ? `, ${number(hidden)} tokens hidden` : "")
  );
}

/** @param {HTMLElement} root @returns {View} */
export function modelView(root) {
  const [activity, writing, prompt, promptText, size] = [
    "activity",
    "writing",
    "prompt",
    "prompt-text",
    "prompt-size",
  ].map((name) => find(root, name));
  const [runChanged, phaseChanged, shareChanged] = [0, 0, 0].map(changeDetector);

  return (frame) => {
    const { run, moment, outcomeHidden } = frame;
    const { timeline, preset } = run;
    if (runChanged(run)) {
      setText(promptText, preset.prompt);
      promptText.title = preset.prompt;
      promptText.lang = preset.language;
      setText(size, promptSize(run));
    }
    const { phase, t } = moment;
    setText(activity, ACTIVITIES[phase]);
    setText(writing, detail(frame));
    if (phaseChanged(phase)) {
      activity.className = COLOURS[phase] ?? "";
      prompt.style.setProperty("--progress", phase === "reasoning" ? "var(--reasoning)" : "");
    }
    const [from, to] =
      phase === "reasoning"
        ? [timeline.prefill_ended, timeline.reasoning_ended]
        : [timeline.prefill_began, timeline.prefill_ended];
    const working = (phase === "prefill" || phase === "reasoning") && !outcomeHidden && to > from;
    const share = working ? (t - from) / (to - from) : 0;
    if (shareChanged(share)) prompt.style.setProperty("--read", String(share));
  };
}
