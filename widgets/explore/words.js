import { changeDetector, find, make } from "#widgets/dom.js";
import { meter } from "#widgets/explore/meter.js";
import { count, duration } from "#widgets/state/format.js";
import { chipLabel } from "#widgets/state/tokens.js";

/** @type {import("#widgets/explore/drawer.js").Builder} */
export function wordsView(drawer, scene) {
  const list = find(drawer, "same-idea");
  const ideas = Object.entries(scene.data.same_idea);
  const most = Math.max(...ideas.map(([, { pieces }]) => pieces.length));
  const changed = changeDetector();
  return ({ run }) => {
    const rate = run.settings.tokens_per_second;
    if (!changed(rate)) return;
    const parts = ideas.flatMap(([name, { language, pieces }]) => {
      const text = make("p", "", pieces.join(""));
      const chips = make(
        "p",
        "chips",
        ...pieces.map((piece) => make("span", "chip", chipLabel(piece))),
      );
      [text.lang, chips.lang] = [language, language];
      const amount = `${count(pieces.length, "token")}, ${duration((pieces.length * 1000) / rate)}`;
      const characters = count([...pieces.join("")].length, "character");
      return [
        make("h3", "", name),
        text,
        chips,
        meter(characters, amount, [pieces.length / most, "generation"]),
      ];
    });
    list.replaceChildren(...parts);
  };
}
