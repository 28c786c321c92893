// Opening a lesson, a question or a recording, and the ways back. Each remembers the page first.

import { isDropped } from "#widgets/state/brought.js";
import * as link from "#widgets/state/link.js";

/** @param {Scene} scene */
const startingValues = ({ data }) => link.withoutLook(link.readLink(data, "").values);

/** @param {Scene} scene @param {Snapshot} snapshot @param {Changes} changes */
const returnTo = (scene, snapshot, changes = {}) =>
  scene.apply({ ...snapshot.values, ...changes }, { restores: snapshot, clock: "returns" });

/** Goes back to how the page starts. Straight afterwards, it undoes that.
 * @param {Scene} scene */
export function resetOrUndo(scene) {
  if (scene.beforeReset) return returnTo(scene, scene.beforeReset);
  const values = startingValues(scene);
  const isAtTheStart = JSON.stringify(link.withoutLook(scene.values)) === JSON.stringify(values);
  return scene.apply(values, { clock: "opens", remembers: isAtTheStart ? undefined : "reset" });
}

/** One lesson after another is one detour. The tour is one of its own, even from a lesson.
 * @param {Scene} scene @param {LessonKind} kind @param {string} name */
export function openLesson(scene, kind, name) {
  const values = link.lessonValues(scene.data, kind, name);
  // The menu of situations stays open, to try the next.
  if (kind === "situation" && values.view === "none") values.view = scene.values.view;
  const goesOn = kind === "tour" ? scene.lessonKind === "tour" : scene.lesson;
  return scene.apply(values, { clock: "opens", remembers: goesOn ? undefined : "detour" });
}

/** Asks a teacher's own question about the run on show.
 * @param {Scene} scene @param {Pick<Values, "question" | "choices" | "answer">} asked */
export function ask(scene, asked) {
  const replacesAnother = scene.values.question && !scene.lesson;
  return scene.apply(
    { ...link.NO_LESSON, ...asked, predict: true, view: "none" },
    { remembers: replacesAnother ? undefined : "detour" },
  );
}

/** Whether a recording is on show with no lesson or question about it.
 * @param {Scene} scene */
export const showsARecordingAlone = ({ recording, lesson, values, outcomeHidden }) =>
  Boolean(recording && !lesson && !values.question && !outcomeHidden);

/** Closes the lesson, the question or the recording. One that came by a link has no page before it.
 * @param {Scene} scene */
export function close(scene) {
  const { lesson, beforeDetour, values } = scene;
  /** @type {Changes} */
  const ownView = values.view === lesson?.values.view ? { view: "none" } : {};
  if (beforeDetour) return returnTo(scene, beforeDetour, ownView);
  if (!lesson) return scene.apply(link.NO_QUESTION);
  const start = { ...startingValues(scene), ...link.NO_LESSON, ...link.NO_QUESTION, ...ownView };
  return scene.apply(start).then(() => scene.player.seek(Infinity));
}

/** A recording has no use for the sliders' settings, so they wait until another preset is chosen.
 * That keeps the clock's place, if the run goes on so long and the text is not new to the page.
 * @param {Scene} scene @param {string} preset @param {BroughtTexts} [texts] */
export async function choosePreset(scene, preset, texts) {
  const { data } = scene;
  const plain = link.lessonValues(data, "lesson", "none");
  const chosen = { ...link.PRESET_LENGTHS, preset, fit: false };
  if (data.recordings[preset] || isDropped(preset)) {
    const remembers = showsARecordingAlone(scene) ? undefined : "detour";
    return scene.apply({ ...plain, ...chosen }, { clock: "opens", remembers, texts });
  }
  if (scene.recording) {
    /** @param {Snapshot} snapshot */
    const isSimulated = ({ values }) => Object.hasOwn(data.presets, `${values.preset}`);
    const before = scene.history.findLast(isSimulated);
    if (before?.values.preset === preset && !texts) return returnTo(scene, before);
    const values = { ...plain, ...before?.values, ...chosen };
    return scene.apply(values, { clock: "opens", restores: before, texts });
  }
  await scene.apply(chosen, { clock: texts ? "opens" : "stays", texts });
  if (scene.player.finished) await scene.apply({}, { clock: "opens" });
}

/** The lessons or the steps that the open one is among, in order.
 * @param {Scene} scene @param {LessonKind} kind */
export const seriesOf = ({ plan, values, data }, kind) =>
  kind === "lesson" && plan.includes(values.lesson) ? plan : Object.keys(data.lessons[kind]);

/** Returns a function that opens the lesson or the step this many places on, if there is one.
 * @param {Scene} scene @param {number} places */
export function neighbour(scene, places) {
  const kind = scene.lessonKind;
  if (!kind || kind === "situation") return undefined;
  const names = seriesOf(scene, kind);
  const name = names[names.indexOf(scene.values[kind]) + places];
  return name ? () => openLesson(scene, kind, name) : undefined;
}
