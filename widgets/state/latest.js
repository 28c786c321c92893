// Short enough to drop a long sweep at once, and long enough for a quick one to follow a drag.
const PATIENCE_MS = 250;

/** Returns a function that works on one request at a time, and always on the newest, so that a fast
 * drag leaves no backlog. A request equal to the last is worked on again only if it failed.
 * @template Request @param {(request: Request, outdated: AbortSignal) => Promise<void>} work
 * @returns {(request: Request) => Promise<void>} It resolves when the newest request is done. */
export function latestOnly(work) {
  /** @type {Request} */
  let wanted;
  let done = "";
  /** @type {Promise<void> | null} */
  let working = null;
  let attempt = new AbortController();
  const isWanted = () => done === JSON.stringify(wanted);

  async function catchUp() {
    do {
      done = JSON.stringify(wanted);
      attempt = new AbortController();
      await work(wanted, attempt.signal).catch((error) => {
        const matters = isWanted() && !attempt.signal.aborted;
        done = "";
        if (matters) throw error;
      });
    } while (!isWanted());
  }

  return async (request) => {
    wanted = request;
    const overtaken = attempt;
    if (working && !isWanted()) setTimeout(() => overtaken.abort(), PATIENCE_MS);
    if (!isWanted()) {
      working ??= catchUp().finally(() => {
        working = null;
      });
    }
    await working;
  };
}
