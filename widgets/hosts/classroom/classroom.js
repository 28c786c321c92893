// The classroom host: the static page, and a socket to the room that mends itself.

import { download, find } from "#widgets/dom.js";
import { Room } from "#widgets/hosts/classroom/room.js";
import { connectVote } from "#widgets/hosts/classroom/vote.js";
import { scene } from "#widgets/hosts/static/static.js";
import { root } from "#widgets/page/mount.js";
import { stored } from "#widgets/storage.js";
import { say } from "#widgets/text/words.js";
import { showNotice } from "#widgets/views/notices.js";

// The server answers each message, and speaks every five seconds. Dead Wi-Fi gives no other sign.
const ANSWER_WITHIN_MS = 4000;
const SILENCE_MS = 12_000;
// Each phone waits a time of its own, so that a whole room does not come back in one instant.
const RETRY_MS = 1000;

const key = stored("sessionStorage", "teacher", "");
const reloadedFor = stored("sessionStorage", "reloaded-for", "");

/** A random name for this browser, so that its vote counts once. */
function deviceName() {
  const device = stored("localStorage", "device", "");
  if (!device.get()) device.set(crypto.getRandomValues(new Uint32Array(4)).join("-"));
  return device.get();
}

/** @type {WebSocket | null} */
let socket = null;
let timer = 0;

/** @param {number} ms @param {() => void} action */
function after(ms, action) {
  clearTimeout(timer);
  timer = setTimeout(action, ms);
}

function drop() {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = null;
  if (room.connected) room.lose();
  after(RETRY_MS * (1 + Math.random()), connect);
}

/** @param {object} message */
function send(message) {
  if (socket?.readyState !== WebSocket.OPEN) return;
  socket.send(JSON.stringify(message));
  after(ANSWER_WITHIN_MS, drop);
}

/** @param {RoomState & {csv?: string, content_hash: string}} message */
function receive(message) {
  after(SILENCE_MS, drop);
  if (message.csv) return download("votes.csv", "text/csv", message.csv);
  // This page may be from the browser's cache, and from a class with other lessons.
  const { contentHash } = find(document, "content-hash").dataset;
  if (message.content_hash !== contentHash && reloadedFor.get() !== message.content_hash) {
    reloadedFor.set(message.content_hash);
    return location.reload();
  }
  if (key.get() && !message.teacher) {
    key.set("");
    showNotice(root, "teacher", say("vote.old_key"));
  }
  room.receive(message);
}

function connect() {
  if (!navigator.onLine && !key.get()) return drop();
  const address = new URL("room", location.href);
  address.protocol = location.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  socket.onopen = () => send({ do: "join", device: deviceName(), key: key.get() });
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  socket.onclose = drop;
  after(SILENCE_MS, drop);
}

const room = new Room(scene, send);
scene.room = room;
connectVote(root, scene, room);
scene.notify();
connect();
// A phone that wakes may hold a socket that died while it slept.
document.addEventListener("visibilitychange", () => document.hidden || send({ do: "hello" }));
