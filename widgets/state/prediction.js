/** A student's pick, from the question's opening to the end of its run. */
export class Prediction {
  /** The place of the choice.
   * @type {number | null} */
  guess = null;
  /** Once the run has begun, the pick stands. */
  locked = false;
  #wasUnderWay = false;

  /** @param {{playing: boolean, finished: boolean, t: number}} player */
  lockIfBegun({ playing, finished, t }) {
    this.locked ||= playing || (!finished && t > 0);
  }

  /** Whether the run has just played to its end. One that opened finished has not.
   * @param {Frame} frame */
  comesOut({ outcomeHidden, finished, playing }) {
    const ended = outcomeHidden && finished && !playing && this.#wasUnderWay;
    this.#wasUnderWay = outcomeHidden && (!finished || playing);
    return ended;
  }
}
