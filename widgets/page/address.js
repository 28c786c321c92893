// The address bar: what the page opens on, and what it keeps there for a reload.

import { changeDetector } from "#widgets/dom.js";
import { broughtTexts, install, isDropped } from "#widgets/state/brought.js";
import { readLink, startingFrom } from "#widgets/state/link.js";
import { isRevisited, stored } from "#widgets/storage.js";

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

/** A dropped file is too large to keep, so a run that showed one comes back with the usual text.
 * @param {SceneData} data @param {Snapshot} snapshot @returns {Snapshot} */
function withoutItsFile(data, snapshot) {
  const { own } = snapshot.texts;
  const preset = `${snapshot.values.preset}`;
  const isThere = data.settings.preset.choices.includes(preset) && !isDropped(preset);
  const usual = { preset: `${data.settings.preset.page_default}`, fit: false };
  const values =
    isThere || (preset === "own" && own) ? snapshot.values : { ...snapshot.values, ...usual };
  return { ...snapshot, values, texts: own ? { own } : {} };
}

/** What the browser keeps with the address, unseen.
 * @param {Scene} scene @returns {{memory: Memory, own?: BroughtTexts[string]}} */
function stateOf({ data, memory }) {
  const history = memory.history.map((snapshot) => withoutItsFile(data, snapshot));
  return { memory: { ...memory, history }, own: broughtTexts(data).own };
}

/** What the page knew before a reload. A server that was started again may have other lessons.
 * @param {SceneData} data @returns {Memory | undefined} */
export function recall(data) {
  /** @type {Partial<ReturnType<typeof stateOf>>} */
  const { memory, own } = (isRevisited() && history.state) || {};
  if (own && !data.presets.own) install(data, { own });
  if (!memory) return undefined;
  const known = memory.history.filter(({ values }) =>
    data.display.lesson.choices.includes(`${values.lesson}`),
  );
  return { ...memory, history: known.map((snapshot) => withoutItsFile(data, snapshot)) };
}

/** Returns a function that keeps the address up to date. A pick or a way back is kept at once.
 * @param {Scene} scene */
export function addressKeeper(scene) {
  const memoryChanged = changeDetector();
  let restTimer = 0;
  const keep = () => {
    const isUrgent = memoryChanged(...Object.values(scene.memory), scene.textVersion);
    if (restTimer && !isUrgent) return;
    const ending = scene.query + scene.host.fragment(scene.values);
    if (!isUrgent && ending === location.search + location.hash) return;
    history.replaceState(stateOf(scene), "", location.pathname + ending);
    const { projector, plan } = scene.values;
    projectorKeys.set(projector ? `projector=on&plan=${plan}` : "");
    clearTimeout(restTimer);
    restTimer = setTimeout(() => {
      restTimer = 0;
      keep();
    }, REST_MS);
  };
  keep();
  return keep;
}
