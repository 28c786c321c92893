// A conversation as a series of runs. Only the page shows one, so this has no twin in Python.

export const TURNS = 20;
export const FOLLOW_UP_TOKENS = 50;

// Mishaps belong to one run, and not to every turn.
const UNEVENTFUL = { stop_at_ms: 0, disconnect_at_ms: 0, idle_timeout_ms: 0, refusal_at_token: 0 };

/** Each turn sends all that came before, and a new message, for as long as that fits.
 * @param {Settings} s @param {number} longestPrompt */
export function turnsOf(s, longestPrompt) {
  const cap = s.max_tokens ? Math.max(0, s.max_tokens - s.reasoning_tokens) : s.reply_tokens;
  const added = Math.min(s.reply_tokens, cap) + FOLLOW_UP_TOKENS;
  const space = Math.min(longestPrompt, s.context_window || longestPrompt);
  return Array.from({ length: TURNS }, (_, turn) => s.prompt_tokens + turn * added)
    .filter((tokens, turn) => !turn || tokens < space)
    .map((prompt_tokens, turn) => ({
      ...UNEVENTFUL,
      prompt_tokens,
      cached_tokens: turn && prompt_tokens - FOLLOW_UP_TOKENS,
    }));
}
