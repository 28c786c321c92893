// What is wrong with a recording, with what to try, and the choice among a file's replies.

import { changeDetector, find, make, setShown } from "#widgets/dom.js";
import { choosePreset } from "#widgets/state/detours.js";
import { unbroken } from "#widgets/text/format.js";
import { say } from "#widgets/text/words.js";

// The rest of a kind are marked on the curve alone.
const MOST_TOLD = 3;

/** Findings of one kind share their name and their advice.
 * @param {Shown[]} findings */
function itemsOf(findings) {
  /** @type {Map<string, Shown[]>} */
  const groups = new Map();
  for (const each of findings) {
    const key = [each.lane, each.name, each.advice].join();
    groups.set(key, [...(groups.get(key) ?? []), each]);
  }
  return [...groups.values()].map((alike) => {
    const first = alike[0];
    const told = alike.slice(0, MOST_TOLD).map(({ evidence }) => evidence);
    const name = make("b", "", `${first.name}.`);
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
  const list = find(banner, "findings");
  const changed = changeDetector();
  replies.addEventListener("change", () => choosePreset(scene, replies.value));

  return ({ run, outcomeHidden }) => {
    if (!changed(run.text, outcomeHidden)) return;
    const { data, values } = scene;
    list.replaceChildren(...(outcomeHidden ? [] : itemsOf(run.findings)));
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
