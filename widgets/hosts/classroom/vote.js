// The vote in the banner: the teacher's buttons, a phone's receipt, and the tallies.

import * as dom from "#widgets/dom.js";
import { quizOf } from "#widgets/state/quiz.js";
import { number, numberStyle, say } from "#widgets/text/words.js";

const wholePercent = numberStyle({ style: "percent" });

/** @param {Question} question @param {Room} room */
function statusOf({ stage, guess, isUnconfirmed, lostAPick }, { connected, teacher, vote }) {
  if (stage !== "voting") return lostAPick ? say("vote.late") : "";
  const round = Number(vote?.round);
  if (teacher && !connected) return say("vote.server_away");
  if (teacher) return round > 1 ? say("vote.round", { number: round }) : "";
  if (isUnconfirmed) return say(connected ? "vote.sending" : "vote.waiting");
  if (guess !== null) return say("vote.counted");
  if (lostAPick) return say("vote.missed");
  return say(round > 1 ? "vote.again" : "vote.pick");
}

/** One round's count for a choice, as a bar and as numbers.
 * @param {number[]} tally @param {number} place @param {string} label @param {boolean} isLatest */
function countOf(tally, place, label, isLatest) {
  const share = tally[place] / (tally.reduce((sum, count) => sum + count) || 1);
  const fill = dom.make("i", "");
  const count = dom.make("b", "", number(tally[place]));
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
  const quiz = quizOf(scene);
  return (quiz?.choices ?? []).map((choice, place) => {
    const counts = tallies.map((tally, index) => {
      const which = round + 1 + index - tallies.length;
      const label = tallies.length > 1 ? say("vote.round", { number: which }) : "";
      return countOf(tally, place, label, which === round);
    });
    const isRight = !scene.outcomeHidden && !quiz?.departed && place === quiz?.answer;
    const marks = [
      isRight && say("vote.right"),
      place === scene.question.guess && say("vote.yours"),
    ];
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
function showButtons(root, { isVoting }, room) {
  const { teacher, connected, canOpen, isReadyToVote } = room;
  const leads = Boolean(teacher && connected);
  const shown = {
    open: canOpen,
    reveal: leads && isVoting,
    again: leads && isVoting && teacher?.voted,
    download: leads && !isVoting && teacher?.has_tallies,
  };
  for (const [name, is] of Object.entries(shown))
    dom.setShown(dom.find(root, `vote-${name}`), Boolean(is));
  // Where there is a class to ask, asking it comes before running.
  dom.find(root, "vote-open").classList.toggle("primary", isReadyToVote);
  dom.find(root, "banner-run").classList.toggle("primary", !isReadyToVote);
}

/** @param {HTMLElement} root @param {Scene} scene @param {Room} room */
function showTurnout(root, { isVoting }, { teacher, tallies, canOpen }) {
  const counts = teacher && (isVoting || tallies);
  dom.setShown(dom.find(root, "turnout"), Boolean(teacher && (counts || canOpen)));
  dom.setText(dom.find(root, "voted"), counts ? say("vote.voted", { count: teacher.voted }) : "");
  const present = teacher ? say("vote.present", { count: teacher.present }) : "";
  for (const name of ["present", "phone-present"]) dom.setText(dom.find(root, name), present);
}

/** @param {HTMLElement} root @param {Scene} scene @param {Room} room */
export function connectVote(root, scene, room) {
  const list = dom.find(root, "tallies");
  const voteChanged = dom.changeDetector();
  const playChanged = dom.changeDetector();
  const talliesChanged = dom.changeDetector();
  dom.onClicks(root, {
    "vote-open": () => room.open(),
    "vote-again": () => room.open(),
    "vote-reveal": () => room.reveal(),
    "vote-download": () => room.download(),
  });

  scene.onChange(() => {
    const { teacher, tallies, vote } = room;
    const { isVoting, question, player, values } = scene;
    root.toggleAttribute("data-voting", isVoting);
    root.toggleAttribute("data-teacher", Boolean(teacher));
    root.toggleAttribute("data-tallied", Boolean(tallies));
    if (voteChanged(isVoting && question.vote) && isVoting && !teacher) callAttention(root);
    // A phone has room for the tally or the run. The banner comes back into view at the run's end.
    const starts = playChanged(player.playing) && player.playing;
    if (starts && tallies && scene.outcomeHidden)
      dom.find(root, "stage").scrollIntoView({ block: "nearest" });
    showButtons(root, scene, room);
    showTurnout(root, scene, room);
    dom.setText(dom.find(root, "vote-status"), statusOf(question, room));
    dom.setShown(list, Boolean(tallies));
    if (talliesChanged(tallies && vote?.id, values, question))
      list.replaceChildren(...(tallies && vote ? tallyRows(scene, tallies, vote.round) : []));
  });
}
