// A clicker's two keys, which lead from the opening screen through the plan and back to it.

import { togglePlay } from "#widgets/state/actions.js";
import { close, neighbour, openLesson } from "#widgets/state/detours.js";

/** After a detour, such as a situation, the plan goes on from where it was left.
 * @param {Scene} scene */
function goOn(scene) {
  const { plan, reached, lessonKind } = scene;
  const step = lessonKind === "tour" && neighbour(scene, 1);
  if (step) return step();
  const next = plan[plan.indexOf(reached) + 1];
  if (next) return openLesson(scene, "lesson", next);
  scene.reached = "";
  return scene.lesson ? close(scene) : openLesson(scene, "lesson", plan[0]);
}

/** Opens the vote, reveals or runs, pauses, and then goes on.
 * @param {Scene} scene */
export function advance(scene) {
  const { room, player } = scene;
  if (room && scene.isVoting) return room.reveal();
  if (room?.isReadyToVote) return room.open();
  return player.finished ? goOn(scene) : togglePlay(scene);
}

/** Goes to the run's start, and then to the lesson before. In a vote, it starts another.
 * @param {Scene} scene */
export function retreat(scene) {
  const { room, player, plan, values } = scene;
  if (room && scene.isVoting) return room.teacher?.voted ? room.open() : room.withdraw();
  if (player.t > 0) return player.seek(0);
  if (values.lesson !== plan[0]) return neighbour(scene, -1)?.();
  scene.reached = "";
  return close(scene);
}
