// The page's end of the Panel session. A lost session gives way to a new one, with no reload.

import { pageLoaded } from "#widgets/page/arriving.js";
import { data, root } from "#widgets/page/mount.js";
import { unpack } from "#widgets/playback/run.js";
import { say } from "#widgets/text/words.js";
import { clearNotice, Refusal, showNotice } from "#widgets/views/notices.js";

const RETRY_MS = 1000;
const CONNECT_WITHIN_MS = 15_000;
// Bokeh's socket closes on a message of 20 MB.
const MOST_BYTES = 19e6;

/** @param {number} ms */
const wait = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Joins the session that a copy of the page was served with. Resolves to nothing if that fails.
 * @param {Document} page @returns {Promise<Foreign>} */
async function join(page) {
  const item = JSON.parse(page.getElementById("session")?.textContent ?? "");
  const bridged = new Promise((resolve) => {
    addEventListener("tokenlanes:bridge", (event) => resolve(Reflect.get(event, "detail")), {
      once: true,
    });
  });
  const roots = Object.fromEntries(Object.keys(item.roots).map((id) => [id, "bridge"]));
  // A restarted server reuses its ids, and Panel would take the old bridge for the new.
  for (const view of Bokeh.index.roots) if (view.el?.parentElement?.id === "bridge") view.remove();
  const joined = Bokeh.embed.embed_items({}, [{ ...item, roots, use_for_title: false }]);
  const ready = joined.then((/** @type {Foreign[]} */ [views]) => views && bridged);
  return Promise.race([ready, wait(CONNECT_WITHIN_MS)]);
}

/** Each copy of the page comes with a new session. */
async function freshPage() {
  for (; ; await wait(RETRY_MS)) {
    const html = await fetch(`?lang=${data.words.language}`, { cache: "no-store" })
      .then((answer) => answer.text())
      .catch(() => "");
    const page = new DOMParser().parseFromString(html, "text/html");
    const [theirs, ours] = [page, document].map(
      (each) => each.getElementById("scene-data")?.textContent,
    );
    if (theirs === ours) return page;
    // The server was started again with another recording, or as another version.
    if (theirs) location.reload();
  }
}

/** `ask` waits for a lost server to come back. `askNow` is for a press of a button, which needs an
 * answer at once, and so is refused while the server is away.
 * @returns {Record<"ask" | "askNow", Ask>} */
export function openSession() {
  /** @type {Map<number, {message: string, resolve: (result: Foreign) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let requests = 0;
  /** @type {Foreign} */
  let channel;
  let connection = new AbortController();

  /** @param {string} message */
  function receive(message) {
    const { id, result, error } = unpack(message);
    if (error) waiting.get(id)?.reject(new Refusal(error));
    else waiting.get(id)?.resolve(result);
    waiting.delete(id);
  }

  async function stayConnected() {
    await pageLoaded;
    for (let page = document; ; page = await freshPage()) {
      channel = await join(page);
      if (channel) {
        clearNotice(root, "server");
        if (connection.signal.aborted) connection = new AbortController();
        channel.on("msg:custom", receive);
        for (const { message } of waiting.values()) channel.send_msg(message);
        await new Promise((resolve) => channel.document.on_event("connection_lost", resolve));
        channel = null;
      }
      connection.abort(new Refusal(say("notice.server_away")));
      showNotice(root, "server", say("notice.server_lost"));
      await wait(RETRY_MS);
    }
  }
  stayConnected();

  /** @type {Ask} */
  const ask = (service, request, signal) =>
    new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const id = ++requests;
      clearNotice(root, "failure");
      // As one string: Bokeh would read an object with a "type" or "id" as one of its own.
      const message = JSON.stringify({ id, service, request });
      if (new TextEncoder().encode(JSON.stringify(message)).length > MOST_BYTES)
        throw new Refusal(say("notice.too_much", { megabytes: MOST_BYTES / 1e6 }));
      waiting.set(id, { message, resolve, reject });
      channel?.send_msg(message);
      signal?.addEventListener("abort", () => {
        if (waiting.delete(id)) channel?.send_msg(JSON.stringify({ id }));
        reject(signal.reason);
      });
    });
  return { ask, askNow: (service, request) => ask(service, request, connection.signal) };
}
