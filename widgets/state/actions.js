// What the buttons and keys do, where that is more than one call.

import { clamp } from "#sim/numbers.js";
import { lessonValues, writePin } from "#widgets/state/link.js";
import { modelEnd } from "#widgets/state/run.js";

/** @param {Scene} scene */
export async function togglePlay(scene) {
  if (scene.player.finished && scene.stoppedByHand) await scene.change({ stop_at_ms: 0 });
  if (scene.player.playing) scene.player.pause();
  else scene.player.play();
}

/** @param {Scene} scene */
export async function restart(scene) {
  scene.player.restart();
  if (scene.stoppedByHand) await scene.change({ stop_at_ms: 0 });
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
  const stopping = scene.changeNow({ stop_at_ms: pressedAt });
  scene.stoppedByHand = true;
  await stopping;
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

/** @param {Scene} scene @param {LessonKind} kind @param {string} name */
export function openLesson(scene, kind, name) {
  const values = lessonValues(scene.data, kind, name);
  // The menu of situations stays open, to try the next.
  const browsing = kind === "situation" && values.view === "none";
  return scene.open({ ...values, ...(browsing && { view: scene.values.view }) });
}

/** The lesson this many places on, if there is one.
 * @param {Scene} scene @param {number} places */
export function lessonFrom({ data, values }, places) {
  const names = Object.keys(data.lessons.lesson);
  return values.lesson === "none" ? undefined : names[names.indexOf(values.lesson) + places];
}

/** A clicker's forward key: run, pause, go on, then the next lesson.
 * @param {Scene} scene */
export function advance(scene) {
  const next = scene.player.finished && lessonFrom(scene, 1);
  return next ? openLesson(scene, "lesson", next) : togglePlay(scene);
}

/** A clicker's back key: to the start, then to the lesson before.
 * @param {Scene} scene */
export function retreat(scene) {
  const before = scene.player.t === 0 && lessonFrom(scene, -1);
  return before ? openLesson(scene, "lesson", before) : scene.player.seek(0);
}
