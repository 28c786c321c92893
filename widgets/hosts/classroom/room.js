// A page's part in a class's votes. The server has the truth, and tells all of it each time. A phone
// repeats its pick until that shows it, so a lost message, a reload or a second tab is no special case.

import { readRun } from "#widgets/state/link.js";
import { keysToAsk, quizOf } from "#widgets/state/quiz.js";

export class Room {
  connected = false;
  /** @type {Vote | null} */
  vote = null;
  /** @type {RoomState["teacher"]} */
  teacher;
  #scene;
  #send;

  /** @param {Scene} scene @param {(message: object) => void} send */
  constructor(scene, send) {
    this.#scene = scene;
    this.#send = send;
  }

  get canOpen() {
    const choices = quizOf(this.#scene)?.choices ?? [];
    return Boolean(this.teacher && this.connected && !this.#scene.isVoting && choices.length > 1);
  }

  /** For a clicker: the question has not been run, and there is somebody to ask. */
  get isReadyToVote() {
    return (
      this.canOpen && this.#scene.question.stage === "asking" && Boolean(this.teacher?.present)
    );
  }

  /** The latest two rounds on the question and the run that are on show, once they may be seen. */
  get tallies() {
    const scene = this.#scene;
    const { vote } = this;
    const { stage } = scene.question;
    if (!vote?.tallies || stage === "asking" || stage === "voting") return undefined;
    if (scene.question.vote === vote.id) return vote.tallies;
    const quiz = quizOf(scene);
    return quiz && keysToAsk(scene, quiz) === vote.keys ? vote.tallies : undefined;
  }

  /** @param {RoomState} state */
  receive(state) {
    const scene = this.#scene;
    const { vote, mine } = state;
    this.vote = vote;
    this.teacher = state.teacher;
    this.connected = true;
    const lostAPick = this.#hasLostAPick(state);
    if (vote?.stage === "open") {
      if (!scene.isVoting || scene.question.vote !== vote.id)
        this.#show(vote, { type: "vote_opened", vote: vote.id, lostAPick });
      scene.tell({ type: "vote_counted", counted: mine });
      if (scene.question.isUnconfirmed) this.#sendPick();
    } else if (scene.isVoting && vote?.stage === "revealed") {
      const shown = this.#show(vote, {
        type: "vote_revealed",
        vote: vote.id,
        counted: mine,
        lostAPick,
      });
      shown.then(() => scene.question.vote === vote.id && scene.player.replay());
    } else scene.tell({ type: "vote_left", lostAPick });
  }

  lose() {
    this.connected = false;
    this.#scene.notify();
  }

  /** @param {number} choice */
  pick(choice) {
    if (this.teacher) return;
    this.#scene.tell({ type: "picked", choice });
    this.#sendPick();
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

  #sendPick() {
    const { vote, guess } = this.#scene.question;
    this.#send({ do: "pick", vote_id: vote, choice: guess });
  }

  /** @param {object} message */
  #lead(message) {
    if (this.teacher) this.#send(message);
  }

  /** Whether the server lacks a pick that this page sent. It tells of an earlier vote's too.
   * @param {RoomState} state */
  #hasLostAPick({ vote, mine, earlier }) {
    const { question } = this.#scene;
    if (!question.isUnconfirmed) return false;
    if (vote?.id === question.vote) return mine !== question.guess;
    return earlier?.id !== question.vote || earlier.choice !== question.guess;
  }

  /** Puts the vote's question on this page. Only the teacher has its answer before Reveal.
   * @param {Vote} vote @param {QuestionEvent} event */
  #show({ keys, answer = null }, event) {
    const scene = this.#scene;
    const isOnADetour = scene.lesson || scene.values.question;
    scene.pick(null);
    return scene.apply(
      { ...readRun(scene.data, keys), answer, predict: true },
      { question: event, remembers: isOnADetour ? undefined : "detour" },
    );
  }
}
