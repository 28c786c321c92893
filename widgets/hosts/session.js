// The page's end of the Panel session.

import { showNotice } from "#widgets/views/notices.js";

/** @typedef {(service: string, request: Values) => Promise<Foreign>} Ask */

const RETRY_MS = 1000;
const CONNECT_WITHIN_MS = 15_000;
const LOST =
  "The connection to the server is lost. This run still plays, and your changes will apply when the server is back.";

/** @type {Promise<Foreign>} */
const bridge = new Promise((resolve) => {
  const offered = () => Reflect.get(window, "tokenLanesBridge");
  if (offered()) resolve(offered());
  else window.addEventListener("tokenlanes:bridge", () => resolve(offered()));
});

function serverAnswers() {
  const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[src]"));
  return fetch(script.src, { method: "HEAD", cache: "no-store" }).then(
    (response) => response.ok,
    () => false,
  );
}

/** Returns a function that asks Python for one of its services. @param {HTMLElement} root @returns {Ask} */
export function openSession(root) {
  /** @type {Map<number, {resolve: (result: Foreign) => void, reject: (error: Error) => void}>} */
  const waiting = new Map();
  let requests = 0;
  let lost = false;

  /** A session does not outlive its server, so the page reloads: the address holds its state. */
  async function recover() {
    if (lost) return;
    lost = true;
    showNotice(root, "server", LOST);
    do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    while (!(await serverAnswers()));
    location.reload();
  }

  window.addEventListener("load", () => {
    const giveUp = setTimeout(recover, CONNECT_WITHIN_MS);
    bridge.then(() => clearTimeout(giveUp));
  });

  bridge.then((channel) => {
    channel.document.on_event("connection_lost", recover);
    channel.on("msg:custom", (/** @type {string} */ message) => {
      const { id, result, error } = JSON.parse(message);
      if (error) waiting.get(id)?.reject(new Error(error));
      else waiting.get(id)?.resolve(result);
      waiting.delete(id);
    });
  });

  return async (service, request) => {
    const channel = await bridge;
    return new Promise((resolve, reject) => {
      waiting.set(++requests, { resolve, reject });
      // As one string: Bokeh would read an object with a "type" or "id" as one of its own.
      if (!lost) channel.send_msg(JSON.stringify({ id: requests, service, request }));
    });
  };
}
