// The explorer: draw or pick a token, and go on from it.

import { changeDetector, find, make, refill, setText } from "#widgets/dom.js";
import { candidateBars, credit } from "#widgets/explore/candidates.js";
import { drawFrom, LISTED, oddsOf } from "#widgets/state/sampling.js";

const RUNS_KEPT = 5;

/** @type {import("#widgets/explore/drawer.js").Builder} */
export async function oddsView(drawer, scene, shared) {
  const record = await shared.candidates();
  const [sentence, bars, status, earlier] = ["sentence", "bars", "status", "earlier"].map((part) =>
    find(drawer, `odds-${part}`),
  );
  /** @type {HTMLSelectElement} */
  const context = find(drawer, "odds-context");
  context.append(...record.trees.map((tree) => new Option(`${tree.context}…`)));
  setText(find(drawer, "odds-credit"), credit(record));
  /** The place of each pick so far, as digits. */
  let path = "";
  let tree = record.trees[0];

  const odds = () =>
    tree.steps[path] &&
    oddsOf(record, tree.steps[path], Number(scene.values.temperature), scene.values.top_p);
  const picks = () =>
    [...path].map((place, depth) => {
      const token = tree.steps[path.slice(0, depth)][0][Number(place)];
      return token === undefined
        ? " (another token)"
        : token === record.end_token
          ? " ⟨end⟩"
          : record.texts[token];
    });

  function startAgain() {
    if (path) earlier.prepend(make("li", "", `${tree.context}${picks().join("")}`));
    earlier.children[RUNS_KEPT]?.remove();
    [path, tree] = ["", record.trees[context.selectedIndex]];
    scene.notify();
  }

  /** @param {number} place */
  function pick(place) {
    path += place;
    scene.notify();
  }

  function draw() {
    if (!odds()) startAgain();
    pick(drawFrom(odds(), Math.random()));
  }

  find(drawer, "odds-draw").addEventListener("click", draw);
  find(drawer, "odds-run").addEventListener("click", () => {
    startAgain();
    while (odds()) draw();
  });
  find(drawer, "odds-again").addEventListener("click", startAgain);
  context.addEventListener("change", startAgain);

  const changed = changeDetector();
  return () => {
    if (!changed(tree, path, scene.values.temperature, scene.values.top_p)) return;
    sentence.replaceChildren(tree.context, ...picks().map((text) => make("mark", "", text)));
    const next = odds();
    refill(bars, next ? candidateBars(record, next, { pick }) : []);
    const unrecorded = path.endsWith(String(LISTED))
      ? "The draw fell among the others, whose names were not recorded."
      : "The recording of this path ends here.";
    setText(
      status,
      next ? "Pick a token, or draw one by these odds." : `${unrecorded} A real model would go on.`,
    );
  };
}
