// A page's part in a class's votes. The server has the truth, and tells all of it each time.

import { snapshot } from "#widgets/state/actions.js";
import { readRun } from "#widgets/state/link.js";
import { keysToAsk, quizOf } from "#widgets/state/quiz.js";

/** The vote that this page is in, and a pick that the server has yet to confirm.
 * @typedef {{id: string, pick: number | null}} Ballot */

export class Room {
  connected = false;
  /** @type {Vote | null} */
  vote = null;
  /** @type {RoomState["teacher"]} */
  teacher;
  /** A pick that was still on its way at Reveal. */
  wasLate = false;
  /** @type {number | null} */
  #mine = null;
  /** @type {Ballot | null} */
  #ballot;
  /** The vote whose question this page has opened. */
  #entered = "";
  #scene;
  #send;
  #keep;

  /** @param {Scene} scene @param {(message: object) => void} send
   * @param {Ballot | null} ballot From before a reload. @param {(ballot: Ballot | null) => void} keep */
  constructor(scene, send, ballot, keep) {
    this.#scene = scene;
    this.#send = send;
    this.#keep = keep;
    this.#ballot = scene.values.predict ? ballot : null;
    if (this.#ballot) scene.player.hold(true);
  }

  get voting() {
    return Boolean(this.#ballot);
  }

  /** The open vote's name, once its question is the one on show. */
  get enteredVote() {
    return this.#entered === this.#ballot?.id ? this.#entered : undefined;
  }

  get guess() {
    return this.#ballot?.pick ?? this.#mine;
  }

  get isCounted() {
    return this.#ballot?.pick === null && this.#mine !== null;
  }

  get canOpen() {
    const choices = quizOf(this.#scene)?.choices ?? [];
    return Boolean(this.teacher && this.connected && !this.voting && choices.length > 1);
  }

  /** For a clicker: the question has not been run, and there is somebody to ask. */
  get isReadyToVote() {
    const { values, prediction } = this.#scene;
    return this.canOpen && values.predict && !prediction.locked && Boolean(this.teacher?.present);
  }

  /** The latest two rounds on the question that is on show, once they may be seen. */
  get tallies() {
    const [{ data, values, prediction }, { vote }] = [this.#scene, this];
    if (!vote?.tallies || this.voting || (values.predict && !prediction.locked)) return undefined;
    const { lesson, question, choices } = readRun(data, vote.keys);
    const same = lesson === values.lesson && question === values.question;
    return same && choices === values.choices ? vote.tallies : undefined;
  }

  /** @param {RoomState} state */
  receive({ vote, mine, teacher }) {
    [this.vote, this.#mine, this.teacher, this.connected] = [vote, mine, teacher, true];
    if (vote?.stage === "open") this.#takePart(vote);
    else if (this.#ballot && vote?.stage === "revealed") this.#play(vote);
    else if (this.#ballot) this.#leave();
    this.#scene.notify();
  }

  lose() {
    this.connected = false;
    this.#scene.notify();
  }

  /** @param {number} choice */
  pick(choice) {
    if (!this.#ballot || this.teacher) return;
    this.#setBallot({ ...this.#ballot, pick: choice });
    this.#send({ do: "pick", vote_id: this.#ballot.id, choice });
    this.#scene.notify();
  }

  open() {
    const quiz = quizOf(this.#scene);
    if (!quiz) return;
    const { question: text, choices, answer: right } = quiz;
    const keys = keysToAsk(this.#scene, quiz);
    this.#lead({ do: "open", keys, text, choices, right, answer: this.#scene.values.answer });
  }

  reveal() {
    this.#lead({ do: "reveal" });
  }

  withdraw() {
    this.#lead({ do: "withdraw" });
  }

  download() {
    this.#lead({ do: "download" });
  }

  /** The teacher ends the vote for all, and anybody else leaves it. */
  quit() {
    this.withdraw();
    this.#leave();
  }

  /** Frees this page. If the vote is still open when the server is next heard, it comes back. */
  #leave() {
    this.#entered = "";
    this.#setBallot(null);
    this.#scene.player.hold(false);
  }

  /** @param {object} message */
  #lead(message) {
    if (this.teacher) this.#send(message);
  }

  /** @param {Ballot | null} ballot */
  #setBallot(ballot) {
    this.#ballot = ballot;
    this.#keep(ballot);
  }

  /** @param {Vote} vote */
  #takePart(vote) {
    const scene = this.#scene;
    const waiting = this.#ballot?.id === vote.id ? this.#ballot.pick : null;
    this.#setBallot({ id: vote.id, pick: waiting === this.#mine ? null : waiting });
    if (waiting !== null && waiting !== this.#mine) this.pick(waiting);
    if (this.#entered === vote.id) return;
    this.wasLate = false;
    if (!scene.lesson && !scene.values.question) scene.beforeLesson = snapshot(scene);
    scene.pick(null);
    scene.player.hold(true);
    // The teacher's page keeps the answer, to open a second vote with.
    const answer = this.teacher ? scene.values.answer : null;
    scene.open({ ...readRun(scene.data, vote.keys), answer });
    this.#entered = vote.id;
  }

  /** @param {Vote} vote */
  async #play({ keys, answer = null }) {
    const [scene, guess] = [this.#scene, this.#mine];
    this.wasLate = this.guess !== guess;
    this.#leave();
    const opening = scene.open({ ...readRun(scene.data, keys), answer });
    Object.assign(scene.prediction, { guess, locked: true });
    await opening;
    if (!this.voting) scene.player.replay();
  }
}
