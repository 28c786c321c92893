// The live host: timelines come from Python, over the Panel session's socket.

import { mount } from "tl/scene/mount.js";
import { showNotice } from "tl/views/notices.js";

const RETRY_MS = 1000;
const CONNECT_WITHIN_MS = 15_000;

const root = /** @type {HTMLElement} */ (document.getElementById("scene"));
const data = JSON.parse(document.getElementById("scene-data")?.textContent ?? "");

/** @type {Map<number, {resolve: (result: Foreign) => void, reject: (error: Error) => void}>} */
const waiting = new Map();
let requests = 0;
let lost = false;

/** @type {Promise<Foreign>} */
const bridge = new Promise((resolve) => {
  const offered = () => Reflect.get(window, "tokenLanesBridge");
  if (offered()) resolve(offered());
  else window.addEventListener("tokenlanes:bridge", () => resolve(offered()));
});

/** @param {string} service @param {Values} request @returns {Promise<Foreign>} */
async function ask(service, request) {
  const channel = await bridge;
  return new Promise((resolve, reject) => {
    waiting.set(++requests, { resolve, reject });
    if (!lost) channel.send_msg({ id: requests, service, request });
  });
}

/** A session does not outlive its server, so the page reloads: the address holds its state. */
async function recover() {
  if (lost) return;
  lost = true;
  const script = /** @type {HTMLScriptElement} */ (document.querySelector("script[src]"));
  const answers = () =>
    fetch(script.src, { method: "HEAD", cache: "no-store" }).then(
      (response) => response.ok,
      () => false,
    );
  const words =
    "The connection to the server is lost. This run still plays, and your changes will apply when the server is back.";
  showNotice(root, "server", words);
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while (!(await answers()));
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

mount(root, data, { simulate: (settings) => ask("simulate", settings) });
