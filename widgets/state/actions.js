// What the buttons and keys do, where that is more than one call.

import { clamp } from "#sim/numbers.js";
import { modelEnd } from "#widgets/playback/run.js";
import {
  lessonValues,
  NO_LESSON,
  NO_QUESTION,
  readLink,
  withoutLook,
  writePin,
} from "#widgets/state/link.js";

/** @param {Scene} scene */
export async function togglePlay(scene) {
  scene.pick(null);
  if (scene.player.finished && scene.values.stop_once) await scene.change({ stop_at_ms: 0 });
  if (scene.player.playing) scene.player.pause();
  else scene.player.play();
}

/** @param {Scene} scene */
export async function restart(scene) {
  scene.player.restart();
  if (scene.values.stop_once) await scene.change({ stop_at_ms: 0 });
}

/** @param {Scene} scene */
export function canStop({ player, recording, lanes }) {
  const { run, t } = player;
  const open = run && lanes.some((name) => t < run.timeline[name].ended_ms);
  return Boolean(open && !recording && (t > 0 || player.playing));
}

/** @param {Scene} scene */
export async function stop(scene) {
  if (!canStop(scene)) return;
  const latest = scene.data.settings.stop_at_ms.bounds[1];
  const pressedAt = clamp(Math.ceil(scene.player.t), 1, latest);
  await scene.changeNow({ stop_at_ms: pressedAt, stop_once: true });
  if (!scene.player.playing) scene.player.seek(pressedAt);
}

/** A stall starts now. Once the reply is written there is nothing left to stall, so it replays.
 * @param {Scene} scene */
export async function toggleStall(scene) {
  const { run, t, playing } = scene.player;
  if (scene.values.stall_ms > 0) return scene.change({ stall_ms: 0 });
  const stall = { stall_ms: scene.data.stall_switch_ms };
  if (!run || run.recording || (t === 0 && !playing)) return scene.change(stall);
  const [written, last] = [run.timeline.tokens.written_ms, modelEnd(run)];
  if (t >= last) {
    await scene.change(stall);
    return scene.player.replay();
  }
  const share = t > written[0] ? (t - written[0]) / (last - written[0]) : 0;
  // Rounded so that a paused scene is inside the stall, and a playing one loses no sent token.
  const percent = (playing ? Math.ceil : Math.floor)(share * 1e6) / 1e4;
  return scene.changeNow({ ...stall, stall_at_percent: percent });
}

/** @param {Scene} scene */
export const togglePin = (scene) =>
  scene.change({ pin: scene.values.pin ? null : writePin(scene.data, scene.values) });

/** @param {Scene} scene @returns {Snapshot} */
export const snapshot = ({ values, player: { finished, t, playing } }) => ({
  values: withoutLook(values),
  t: finished ? Infinity : t,
  playing,
});

/** @param {Scene} scene @param {Snapshot} before */
async function restore(scene, { values, t, playing }) {
  // Opened, so that the clock of the run that is left does not lock the pick of a question.
  await scene.open(values);
  scene.player.seek(t);
  if (playing) scene.player.play();
}

/** @param {Scene} scene */
const startingValues = ({ data }) => withoutLook(readLink(data, "").values);

/** Goes back to how the page starts. Straight afterwards, it undoes that.
 * @param {Scene} scene */
export function resetOrUndo(scene) {
  if (scene.beforeReset) return restore(scene, scene.beforeReset);
  const [before, values] = [snapshot(scene), startingValues(scene)];
  const opening = scene.open(values);
  if (JSON.stringify(before.values) !== JSON.stringify(values)) scene.beforeReset = before;
  scene.notify();
  return opening;
}

/** @param {Scene} scene @param {LessonKind} kind @param {string} name */
export function openLesson(scene, kind, name) {
  if (!scene.lesson) scene.beforeLesson = snapshot(scene);
  const values = lessonValues(scene.data, kind, name);
  // The menu of situations stays open, to try the next.
  const browsing = kind === "situation" && values.view === "none";
  return scene.open({ ...values, ...(browsing && { view: scene.values.view }) });
}

/** A lesson gives back the run from before it. A question that was asked here leaves its settings.
 * @param {Scene} scene */
export function closeLesson(scene) {
  const { lesson, beforeLesson, values } = scene;
  scene.beforeLesson = null;
  if (!lesson && !beforeLesson) return scene.change(NO_QUESTION);
  const start = { ...startingValues(scene), ...NO_LESSON, ...NO_QUESTION };
  const before = beforeLesson ?? { values: start, t: Infinity, playing: false };
  /** @type {Changes} */
  const view = values.view === lesson?.values.view ? { view: "none" } : {};
  return restore(scene, { ...before, values: { ...before.values, ...view } });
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
