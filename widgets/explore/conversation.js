import { changeDetector, find, setText } from "#widgets/dom.js";
import { drawCurves } from "#widgets/plots/curves.js";
import { count, duration, money, number } from "#widgets/state/format.js";
import { latestOnly } from "#widgets/state/latest.js";

const TURNS = 20;
const FOLLOW_UP_TOKENS = 50;

// Mishaps belong to one run, and not to every turn.
const UNEVENTFUL = { stop_at_ms: 0, disconnect_at_ms: 0, idle_timeout_ms: 0, refusal_at_token: 0 };

/** Each turn sends all that came before, and a new message. @param {Values} s @param {number} most */
function turnsOf(s, most) {
  const cap = s.max_tokens ? Math.max(0, s.max_tokens - s.reasoning_tokens) : s.reply_tokens;
  const added = Math.min(s.reply_tokens, cap) + FOLLOW_UP_TOKENS;
  const prompts = Array.from({ length: TURNS }, (_, turn) => s.prompt_tokens + turn * added);
  return prompts.filter(
    (tokens, turn) => !turn || tokens < Math.min(most, s.context_window || most),
  );
}

/** @type {import("#widgets/explore/drawer.js").Builder} */
export async function conversationView(drawer, scene, shared) {
  const plot = await shared.curves();
  const summary = find(drawer, "conversation-summary");
  const most = /** @type {Quantity} */ (scene.data.settings.prompt_tokens).limits[1];
  /** @type {{prompts: number[], cached: RunFigures[], uncached: RunFigures[]} | null} */
  let talk = null;

  /** @type {(request: {settings: Values, edition: number}) => Promise<void>} */
  const compute = latestOnly(async ({ settings }) => {
    const prompts = turnsOf(settings, most);
    const runs = await scene.host.figures({ ...settings, ...UNEVENTFUL }, [
      ...prompts.map((tokens, turn) => ({
        prompt_tokens: tokens,
        cached_tokens: turn && tokens - FOLLOW_UP_TOKENS,
      })),
      ...prompts.map((tokens) => ({ prompt_tokens: tokens, cached_tokens: 0 })),
    ]);
    talk = { prompts, cached: runs.slice(0, prompts.length), uncached: runs.slice(prompts.length) };
    scene.notify();
  });

  const [runChanged, pictureChanged] = [changeDetector(), changeDetector()];
  return ({ run, lanes: [lane] }) => {
    if (runChanged(run)) compute({ settings: run.settings, edition: scene.edition });
    const taken = plot.element.dataset.shows !== "conversation";
    if (!talk || !plot.shown || !(pictureChanged(talk, lane, plot.look) || taken)) return;
    const { prompts, cached, uncached } = talk;
    /** @param {(run: RunFigures) => number | null} value */
    const curves = (value) => [
      { name: "with a prompt cache", color: "queue", ys: cached.map(value) },
      { name: "without", color: "prefill", ys: uncached.map(value) },
    ];
    const axis = {
      xs: prompts.map((_, turn) => turn + 1),
      log: false,
      format: (/** @type {number} */ turn) => `turn ${turn}`,
    };
    drawCurves(plot, axis, [
      {
        title: "First word on screen (TTFT)",
        format: duration,
        curves: curves((each) => each[lane].ttft_ms),
      },
      { title: "Cost of each turn", format: money, curves: curves((each) => each.model.cost_usd) },
    ]);
    const [cheap, dear] = [cached, uncached].map((runs) =>
      money(runs.reduce((sum, each) => sum + each.model.cost_usd, 0)),
    );
    const words = `Each turn adds the reply and a message of ${FOLLOW_UP_TOKENS} tokens, so turn ${prompts.length} sends ${count(prompts[prompts.length - 1], "token")}. All ${number(prompts.length)} cost ${dear} without a prompt cache, and ${cheap} with one.${prompts.length < TURNS ? " The next would not fit the window." : ""}`;
    setText(summary, words);
    plot.element.ariaLabel = words;
    plot.element.dataset.shows = "conversation";
  };
}
