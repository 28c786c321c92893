// The explorer: draw or pick a token, and go on from it.

import { changeDetector, find, make, onClicks, parts, refill, setText } from "#widgets/dom.js";
import { candidateBars } from "#widgets/explore/odds/candidates.js";
import { dealer, drawFrom, LISTED, oddsOf } from "#widgets/explore/odds/sampling.js";
import { say } from "#widgets/text/words.js";

const RUNS_KEPT = 8;
// The odds that a token was drawn from stay for this long, with that token marked.
const DRAWN_MS = 800;

/** An earlier sentence, in bold from where it parts from the one before it.
 * @param {string} context @param {string[]} texts @param {string[]} before */
function earlierRun(context, texts, before) {
  const differs = texts.findIndex((text, place) => text !== before[place]);
  const shared = differs < 0 || !before.length ? texts.length : differs;
  const rest = make("b", "", texts.slice(shared).join(""));
  return make("li", "", context + texts.slice(0, shared).join(""), rest);
}

/** @type {Builder} */
export async function oddsView(drawer, scene) {
  const record = await scene.host.odds({ withReplies: false });
  const { sentence, bars, status, earlier, request } = parts(drawer, "odds");
  /** @type {HTMLSelectElement} */
  const context = find(drawer, "odds-context");
  /** The place of each pick so far, as digits. */
  let path = "";
  let tree = record.trees[0];
  /** A whole sentence, in the place of the picks.
   * @type {ReturnType<typeof deal> | null} */
  let dealt = null;
  /** @type {{from: ReturnType<typeof oddsOf>, place: number} | null} */
  let drawn = null;
  /** @type {string[]} */
  let before = [];
  let timer = 0;
  const deal = dealer();

  const odds = (after = path) =>
    tree.steps[after] &&
    oddsOf(record, tree.steps[after], Number(scene.values.temperature), scene.values.top_p);
  /** @param {string | undefined} text Nothing, for a token whose name was not recorded. */
  const inSentence = (text) =>
    text === record.texts[record.end_token]
      ? ` ${say("explore.odds.end")}`
      : (text?.replace(/\uFFFD+/g, "◌") ?? ` ${say("explore.odds.another")}`);
  const picks = () => {
    const picked = [...path].map((place, depth) => tree.steps[path.slice(0, depth)][0][+place]);
    const texts = (dealt?.texts ?? picked.map((token) => record.texts[token])).map(inSentence);
    return dealt?.texts.length === record.longest_run ? [...texts, "…"] : texts;
  };

  function startAgain() {
    const texts = picks();
    if (texts.length) {
      earlier.prepend(earlierRun(tree.context, texts, before));
      before = texts;
    }
    earlier.children[RUNS_KEPT]?.remove();
    if (tree !== record.trees[context.selectedIndex]) before = [];
    path = "";
    drawn = null;
    dealt = null;
    tree = record.trees[context.selectedIndex];
    scene.notify();
  }

  /** @param {number} place */
  function pick(place) {
    path += place;
    scene.notify();
  }

  function drawOne() {
    if (dealt || !odds()) startAgain();
    const from = odds();
    const place = drawFrom(from, Math.random());
    pick(place);
    if (!scene.animates) return;
    drawn = { from, place };
    clearTimeout(timer);
    timer = setTimeout(() => {
      drawn = null;
      scene.notify();
    }, DRAWN_MS);
  }

  /** The bars stay at the sentence's first token, since the odds of its later ones were not kept. */
  function drawRun() {
    startAgain();
    dealt = deal(tree.runs, scene.values.temperature, scene.values.top_p, Math.random());
    const place = tree.steps[""][0].findIndex((token) => record.texts[token] === dealt?.texts[0]);
    drawn = { from: odds(), place: place < 0 ? LISTED : place };
    clearTimeout(timer);
  }

  function statusOf() {
    if (dealt) return say(`explore.odds.dealt.${dealt.kind}`, dealt.holes);
    if (odds()) return say("explore.odds.invitation");
    return say(`explore.odds.${path.endsWith(String(LISTED)) ? "among_others" : "path_ends"}`);
  }

  onClicks(drawer, { "odds-draw": drawOne, "odds-run": drawRun, "odds-again": startAgain });
  context.addEventListener("change", startAgain);

  const changed = changeDetector();
  const settingsChanged = changeDetector();
  return () => {
    const { temperature, top_p: topP } = scene.values;
    if (settingsChanged(temperature, topP) && dealt) startAgain();
    if (!changed(tree, path, drawn, temperature, topP)) return;
    sentence.replaceChildren(tree.context, ...picks().map((text) => make("mark", "", text)));
    const next = odds();
    sentence.classList.toggle("open", Boolean(next && !drawn));
    sentence.classList.toggle("dealt", Boolean(dealt));
    // Where the recording ends, the last odds stay, so that the view is never blank.
    const shown =
      drawn ?? (next ? null : { from: odds(path.slice(0, -1)), place: Number(path.at(-1)) });
    refill(
      bars,
      shown
        ? candidateBars(record, shown.from, { chosen: shown.place })
        : candidateBars(record, next, { pick }),
    );
    setText(status, statusOf());
    setText(request, say("explore.odds.request", { request: tree.request }));
  };
}
