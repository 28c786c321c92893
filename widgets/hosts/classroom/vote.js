// The vote in the banner: the teacher's buttons, a phone's receipt, and the tallies.

import * as dom from "#widgets/dom.js";
import { quizOf } from "#widgets/state/quiz.js";
import { number, numberStyle, say } from "#widgets/text/words.js";

const wholePercent = numberStyle({ style: "percent" });

/** @param {Room} room */
function statusOf({ voting, connected, teacher, guess, isCounted, wasLate, vote, tallies }) {
  if (!voting) return wasLate && tallies ? say("vote.late") : "";
  const round = Number(vote?.round);
  if (teacher && !connected) return say("vote.server_away");
  if (teacher) return round > 1 ? say("vote.round", { number: round }) : "";
  if (isCounted) return say("vote.counted");
  if (guess !== null) return say(connected ? "vote.sending" : "vote.waiting");
  return say(round > 1 ? "vote.again" : "vote.pick");
}

/** One round's count for a choice, as a bar and as numbers.
 * @param {number[]} tally @param {number} place @param {string} label @param {boolean} isLatest */
function countOf(tally, place, label, isLatest) {
  const share = tally[place] / (tally.reduce((sum, count) => sum + count) || 1);
  const [fill, count] = [dom.make("i", ""), dom.make("b", "", number(tally[place]))];
  fill.style.width = `${share * 100}%`;
  count.dataset.testid = isLatest ? "votes" : "earlier-votes";
  const cells = [dom.make("small", "", label), dom.make("span", "track", fill), count];
  return dom.make(
    "p",
    isLatest ? "" : "earlier-round",
    ...cells,
    dom.make("small", "", wholePercent(share)),
  );
}

/** The right answer is marked once the run has shown it.
 * @param {Scene} scene @param {number[][]} tallies @param {number} round */
function tallyRows(scene, tallies, round) {
  const [quiz, { values, prediction }] = [quizOf(scene), scene];
  return (quiz?.choices ?? []).map((choice, place) => {
    const counts = tallies.map((tally, index) => {
      const which = round + 1 + index - tallies.length;
      const label = tallies.length > 1 ? say("vote.round", { number: which }) : "";
      return countOf(tally, place, label, which === round);
    });
    const isRight = !values.predict && !quiz?.departed && place === quiz?.answer;
    const marks = [isRight && say("vote.right"), place === prediction.guess && say("vote.yours")];
    const name = dom.make(
      "h3",
      "",
      choice,
      ...marks.flatMap((mark) => (mark ? [" ", dom.make("small", "", mark)] : [])),
    );
    return dom.make("li", isRight ? "right" : "", name, ...counts);
  });
}

/** A vote takes over a phone's screen, wherever its reader had got to.
 * @param {HTMLElement} root */
function callAttention(root) {
  for (const dialog of root.querySelectorAll("dialog")) dialog.close();
  scrollTo(0, 0);
}

/** @param {HTMLElement} root @param {Scene} scene @param {Room} room */
export function connectVote(root, scene, room) {
  const [button, list] = [dom.parts(root, "vote"), dom.find(root, "tallies")];
  const [voteChanged, playChanged, talliesChanged] = [0, 0, 0].map(dom.changeDetector);
  dom.onClicks(root, {
    "vote-open": () => room.open(),
    "vote-again": () => room.open(),
    "vote-reveal": () => room.reveal(),
    "vote-download": () => room.download(),
  });

  scene.onChange(() => {
    const { voting, teacher, connected, tallies, vote, canOpen } = room;
    const leads = Boolean(teacher && connected);
    root.toggleAttribute("data-voting", voting);
    root.toggleAttribute("data-teacher", Boolean(teacher));
    root.toggleAttribute("data-tallied", Boolean(tallies));
    if (voteChanged(voting && vote?.id) && voting && !teacher) callAttention(root);
    // A phone has room for the tally or the run. The banner comes back into view at the run's end.
    if (
      playChanged(scene.player.playing) &&
      scene.player.playing &&
      tallies &&
      scene.values.predict
    )
      dom.find(root, "stage").scrollIntoView({ block: "nearest" });
    const shown = {
      ...{ open: canOpen, reveal: leads && voting, again: leads && voting && teacher?.voted },
      download: leads && !voting && teacher?.has_tallies,
    };
    for (const [name, is] of Object.entries(shown)) dom.setShown(button[name], Boolean(is));
    // Where there is a class to ask, asking it comes before running.
    button.open.classList.toggle("primary", room.isReadyToVote);
    dom.find(root, "banner-run").classList.toggle("primary", !room.isReadyToVote);
    dom.setText(button.status, statusOf(room));

    const counts = teacher && (voting || tallies);
    dom.setShown(dom.find(root, "turnout"), Boolean(teacher && (counts || canOpen)));
    dom.setText(dom.find(root, "voted"), counts ? say("vote.voted", { count: teacher.voted }) : "");
    const present = teacher ? say("vote.present", { count: teacher.present }) : "";
    for (const name of ["present", "phone-present"]) dom.setText(dom.find(root, name), present);

    dom.setShown(list, Boolean(tallies));
    const { values, prediction } = scene;
    if (talliesChanged(tallies && vote?.id, values, prediction.guess))
      list.replaceChildren(...(tallies && vote ? tallyRows(scene, tallies, vote.round) : []));
  });
}
