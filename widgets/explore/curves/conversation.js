import { FOLLOW_UP_TOKENS, TURNS, turnsOf } from "#sim/conversation.js";
import { changeDetector, fillIn } from "#widgets/dom.js";
import { manyRuns } from "#widgets/explore/curves/many_runs.js";
import { fillPanel, UNITS } from "#widgets/plots/curves.js";
import { money } from "#widgets/text/format.js";
import { joined, say, sentence } from "#widgets/text/words.js";

/** @type {Builder} */
export async function conversationView(drawer, scene, embed) {
  const [waits, costs] = await embed("conversation");
  const talk = manyRuns(scene, "conversation", ({ settings }) => {
    const turns = turnsOf(settings, scene.data.settings.prompt_tokens.bounds[1]);
    const uncached = turns.map((turn) => ({ ...turn, cached_tokens: 0 }));
    return { settings, turns, points: [...turns, ...uncached] };
  });

  const changed = changeDetector();
  return ({ run, lanes: [lane] }) => {
    const newest = talk(run);
    if (!newest || !changed(newest, lane)) return;
    const { turns, runs } = newest;
    const xs = turns.map((_, index) => index + 1);
    const across = {
      xs,
      log: false,
      title: say("explore.conversation.axis"),
      format: (/** @type {number} */ number) => say("explore.conversation.turn", { number }),
    };
    /** @param {(run: Metrics) => number | null} metric */
    const curves = (metric) => {
      const pairs = turns.map((_, turn) => [runs[turn], runs[turns.length + turn]].map(metric));
      return { pairs, now: pairs[pairs.length - 1] };
    };
    const cost = curves(({ model }) => model?.cost_usd ?? 0);
    const title = say("metric.ttft_ms");
    fillPanel(waits, across, { title, unit: UNITS.time, ...curves((each) => each[lane].ttft_ms) });
    fillPanel(costs, across, {
      title: say("explore.conversation.cost"),
      unit: UNITS.money,
      ...cost,
    });
    const [cheap, dear] = [0, 1].map((side) =>
      money(cost.pairs.reduce((sum, pair) => sum + Number(pair[side]), 0)),
    );
    const count = turns[turns.length - 1].prompt_tokens;
    const limit = newest.settings.context_window;
    const holes = { message: FOLLOW_UP_TOKENS, turns: turns.length, count, limit, cheap, dear };
    const refused = runs[0].model?.stop_reason === "prompt_too_long";
    const told = refused ? "refused" : turns.length > 1 ? "summary" : "one_turn";
    const full = !refused && turns.length < TURNS && sentence("explore.conversation.full");
    fillIn(drawer, "conversation", {
      summary: joined(sentence(`explore.conversation.${told}`, holes), full),
    });
  };
}
