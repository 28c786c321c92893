import { changeDetector, find, setText } from "tl/scene/dom.js";
import { count, number } from "tl/scene/format.js";
import { pieceOf, quoted } from "tl/scene/tokens.js";

const ACTIVITIES = {
  sending: "waiting for the request",
  queue: "waiting in the queue",
  prefill: "reading the prompt",
  writing: "writing",
  done: "done",
};

/** @param {HTMLElement} root @returns {View} */
export function modelView(root) {
  const [activity, writing, prompt, promptText, promptSize] = [
    "activity",
    "writing",
    "prompt",
    "prompt-text",
    "prompt-size",
  ].map((name) => find(root, name));
  const [runChanged, shareChanged] = [changeDetector(), changeDetector()];

  return ({ run, moment }) => {
    const { timeline, preset, settings } = run;
    if (runChanged(run)) {
      const unseen = settings.prompt_tokens - preset.shown_prompt_tokens;
      setText(promptText, preset.prompt);
      promptText.title = preset.prompt;
      promptText.lang = preset.language;
      setText(
        promptSize,
        unseen > 0
          ? `${number(settings.prompt_tokens)} tokens with history`
          : count(settings.prompt_tokens, "token"),
      );
    }
    const { phase, t, written } = moment;
    setText(activity, ACTIVITIES[phase]);
    setText(writing, phase === "writing" ? ` ${quoted(pieceOf(run, written - 1))}` : "");
    activity.classList.toggle("in-prefill", phase === "prefill");
    const prefillMs = timeline.written[0] - timeline.prefill_began;
    const read = phase === "prefill" ? (t - timeline.prefill_began) / prefillMs : 0;
    if (shareChanged(read)) prompt.style.setProperty("--read", String(read));
  };
}
