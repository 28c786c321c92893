import { changeDetector, findAll, setText } from "#widgets/dom.js";
import { setMeter } from "#widgets/explore/meter.js";
import { chipLabel } from "#widgets/playback/tokens.js";
import { duration } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

/** @type {Builder} */
export function wordsView(drawer) {
  for (const chip of findAll(drawer, ".ideas .chip")) setText(chip, chipLabel(chip.textContent));
  const lengths = findAll(drawer, ".ideas .chips").map((chips) => chips.childElementCount);
  const meters = findAll(drawer, ".ideas .meter");
  const changed = changeDetector();
  return ({ run }) => {
    if (!changed(run)) return;
    for (const [index, tokens] of lengths.entries()) {
      const time = duration((tokens * 1000) / run.settings.tokens_per_second);
      setMeter(
        meters[index],
        say("explore.words.length", { count: tokens, time }),
        tokens / Math.max(...lengths),
      );
    }
  };
}
