/**
 * Returns a function that works on one request at a time, and always on the newest, so that a
 * fast drag leaves no backlog. A request equal to the last is not worked on again.
 * @template Request
 * @param {(request: Request) => Promise<void>} work
 * @returns {(request: Request) => Promise<void>} It resolves when the newest request is done.
 */
export function latestOnly(work) {
  /** @type {Request} */
  let wanted;
  let done = "";
  /** @type {Promise<void> | null} */
  let working = null;

  async function catchUp() {
    try {
      do {
        done = JSON.stringify(wanted);
        await work(wanted);
      } while (done !== JSON.stringify(wanted));
    } finally {
      working = null;
    }
  }

  return async (request) => {
    wanted = request;
    if (!working && done !== JSON.stringify(request)) working = catchUp();
    await working;
  };
}
