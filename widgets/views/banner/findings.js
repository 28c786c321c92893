// What is wrong with a recording, with what to try, and the choice among a file's replies.

import { changeDetector, find, make, setShown } from "#widgets/dom.js";
import { findingName } from "#widgets/playback/run.js";
import { unbroken } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

// The rest of a kind are marked on the curve alone.
const MOST_TOLD = 3;

/** Findings of one kind share their name and their advice.
 * @param {Replay} recording */
function itemsOf(recording) {
  /** @type {Map<string, Shown[]>} */
  const groups = new Map();
  for (const each of recording.findings) {
    const key = [each.lane, each.name, each.advice].join();
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()].map((alike) => {
    const [first, told] = [alike[0], alike.slice(0, MOST_TOLD).map(({ evidence }) => evidence)];
    const name = make("b", "", `${findingName(recording, first)}.`);
    const advice =
      first.advice && make("p", "advice", make("b", "", say("banner.try")), ` ${first.advice}`);
    return make("li", "", make("p", "", name, ` ${unbroken(told.join(" "))}`), advice);
  });
}

/** A file's replies are `file`, `file_2` and so on.
 * @param {string} preset */
const fileOf = (preset) => preset.replace(/_\d+$/, "");

/** @param {HTMLElement} banner @param {Scene} scene @returns {View} */
export function findingsView(banner, scene) {
  /** @type {HTMLSelectElement} */
  const replies = find(banner, "replies");
  const [list, changed] = [find(banner, "findings"), changeDetector()];
  replies.addEventListener("change", () => scene.choosePreset(replies.value));

  return ({ run: { recording }, outcomeHidden }) => {
    if (!changed(recording, outcomeHidden)) return;
    const { data, values } = scene;
    list.replaceChildren(...(recording && !outcomeHidden ? itemsOf(recording) : []));
    setShown(list, list.childElementCount > 0);
    const options = Object.entries(data.recordings)
      .filter(([name]) => fileOf(name) === fileOf(values.preset))
      .map(([name, { pieces }], place) => {
        const start = [...pieces.join("").trim()].slice(0, 24).join("");
        return new Option(say("banner.reply", { number: place + 1, start }), name);
      });
    replies.replaceChildren(...(options.length > 1 ? options : []));
    replies.value = values.preset;
    setShown(replies, options.length > 1);
  };
}
