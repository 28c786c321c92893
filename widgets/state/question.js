// A question's way from being asked to being answered. Pure, so that Node tests it.
//
//   asking ──────────── the clock starts ───────────▶ running ── the run ends ──▶ revealed
//      └─ a vote opens ─▶ voting ── the teacher reveals ──┘

/** With no question, too, nothing is hidden.
 * @type {Question} */
export const NOTHING_HIDDEN = {
  stage: "revealed",
  guess: null,
  vote: null,
  isUnconfirmed: false,
  lostAPick: false,
};

/** @type {Question} */
const ASKED = { ...NOTHING_HIDDEN, stage: "asking" };

/** @param {Question} question @param {{playing: boolean, finished: boolean, t: number}} clock
 * @returns {Question} */
function afterTheClockMoved(question, { playing, finished, t }) {
  const isUnderWay =
    question.stage === "running" || (question.stage === "asking" && (playing || t > 0));
  if (!isUnderWay) return question;
  const stage = finished && !playing ? "revealed" : "running";
  return stage === question.stage ? question : { ...question, stage };
}

/** The server has the truth, but for a pick that is still on its way to it.
 * @param {Question} question @param {number | null} counted */
function afterACount(question, counted) {
  if (question.isUnconfirmed && counted !== question.guess) return question;
  const isKnown = !question.isUnconfirmed && counted === question.guess;
  return isKnown ? question : { ...question, guess: counted, isUnconfirmed: false };
}

/** Returns the same object if nothing changes.
 * @param {Question} question @param {QuestionEvent} event @returns {Question} */
export function after(question, event) {
  const { stage } = question;
  switch (event.type) {
    case "asked":
      return ASKED;
    case "closed":
      return NOTHING_HIDDEN;
    case "restored":
      return event.question;
    case "picked":
      if (stage !== "asking" && stage !== "voting") return question;
      return { ...question, guess: event.choice, isUnconfirmed: stage === "voting" };
    case "clock_moved":
      return afterTheClockMoved(question, event);
    case "vote_opened":
      return { ...ASKED, stage: "voting", vote: event.vote, lostAPick: event.lostAPick };
    case "vote_counted":
      return stage === "voting" ? afterACount(question, event.counted) : question;
    case "vote_revealed": {
      const { vote, counted: guess, lostAPick } = event;
      return { ...ASKED, stage: "running", vote, guess, lostAPick };
    }
    case "vote_left":
      return stage === "voting" ? { ...ASKED, lostAPick: event.lostAPick } : question;
  }
}
