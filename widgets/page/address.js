// The address bar: what the page opens on, and what it keeps there for a reload.

import { readLink, startingFrom } from "#widgets/state/link.js";
import { stored } from "#widgets/storage.js";

// Browsers limit how often a page may change its address.
const REST_MS = 120;

/** A projector's tab stays one, with its plan, when another address is typed into it. */
const projectorKeys = stored("sessionStorage", `projector:${location.pathname}`, "");

/** A figure's keys take the place of the page's defaults, and the link's keys apply on top of those.
 * @param {SceneData} data @param {string} figure */
export function readAddress(data, figure) {
  const opening = figure ? readLink(startingFrom(data), figure) : null;
  if (opening) Object.assign(data, startingFrom(data, opening.values));
  const kept = window === parent ? projectorKeys.get() : "";
  // The plan may be of lessons that this page no longer has.
  const inherited = readLink(data, kept).problems.length ? "projector=on" : kept;
  const { values, problems } = readLink(data, `${inherited}&${location.search.slice(1)}`);
  return { values, problems: [...(opening?.problems ?? []), ...problems] };
}

/** What a link must not tell others goes with the address, unseen, and so outlasts a reload: the
 * run from before a lesson, and how far its question has got.
 * @param {Scene} scene */
const unseenState = ({ beforeLesson, values, prediction: { guess, locked } }) => ({
  beforeLesson,
  revealed: !values.predict,
  prediction: { guess, locked },
});

/** @param {Scene} scene */
export function resume(scene) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  /** @type {Partial<ReturnType<typeof unseenState>>} */
  const { beforeLesson, revealed, prediction } =
    (visit?.type !== "navigate" && history.state) || {};
  if (beforeLesson && scene.data.settings.preset.choices.includes(`${beforeLesson.values.preset}`))
    scene.beforeLesson = beforeLesson;
  Object.assign(scene.prediction, prediction);
  if (!revealed || !scene.values.predict) return;
  scene.values.predict = false;
  scene.player.seek(Infinity);
}

/** Returns a function that keeps the address up to date.
 * @param {Scene} scene */
export function addressKeeper(scene) {
  let resting = false;
  const keep = () => {
    if (resting) return;
    const { projector, plan } = scene.values;
    const [ending, state] = [scene.query + scene.host.fragment(scene.values), unseenState(scene)];
    const isKept = JSON.stringify(state) === JSON.stringify(history.state);
    if (isKept && ending === location.search + location.hash) return;
    history.replaceState(state, "", location.pathname + ending);
    projectorKeys.set(projector ? `projector=on&plan=${plan}` : "");
    resting = true;
    setTimeout(() => {
      resting = false;
      keep();
    }, REST_MS);
  };
  keep();
  return keep;
}
