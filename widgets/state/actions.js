// What Play, Stop, Stall and Pin do.

import { clamp } from "#sim/numbers.js";
import { modelEnd } from "#widgets/playback/run.js";
import { writePin } from "#widgets/state/link.js";

/** @param {Scene} scene */
export async function togglePlay(scene) {
  scene.pick(null);
  if (scene.player.finished && scene.values.stop_once) await scene.apply({ stop_at_ms: 0 });
  if (scene.player.playing) scene.player.pause();
  else scene.player.play();
}

/** @param {Scene} scene */
export async function restart(scene) {
  scene.player.restart();
  if (scene.values.stop_once) await scene.apply({ stop_at_ms: 0 });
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
  await scene.apply({ stop_at_ms: pressedAt, stop_once: true }, { clock: "waits" });
  if (!scene.player.playing) scene.player.seek(pressedAt);
}

/** A stall starts now. Once the reply is written there is nothing left to stall, so it replays.
 * @param {Scene} scene */
export async function toggleStall(scene) {
  const { run, t, playing } = scene.player;
  if (scene.values.stall_ms > 0) return scene.apply({ stall_ms: 0 });
  const stall = { stall_ms: scene.data.stall_switch_ms };
  if (!run?.phases.length || (t === 0 && !playing)) return scene.apply(stall);
  const written = run.timeline.tokens.written_ms;
  const last = modelEnd(run);
  if (t >= last) {
    await scene.apply(stall);
    return scene.player.replay();
  }
  const share = t > written[0] ? (t - written[0]) / (last - written[0]) : 0;
  // Rounded so that a paused scene is inside the stall, and a playing one loses no sent token.
  const percent = (playing ? Math.ceil : Math.floor)(share * 1e6) / 1e4;
  return scene.apply({ ...stall, stall_at_percent: percent }, { clock: "waits" });
}

/** @param {Scene} scene */
export const togglePin = (scene) =>
  scene.apply({ pin: scene.values.pin ? null : writePin(scene.data, scene.values) });
