// The socket: joining, joining again, and sending each tap until it is answered.

import { keep, kept } from "./kept.js";
import { notify, state, takeIn, update } from "./store.js";

const ANSWER_MS = 5000;
const LONGEST_WAIT_MS = 8000;
const MESSAGE_BYTES = 32000;
const OFFLINE = "You are offline, so that was not done.";

/** @type {Map<number, {text: string, isPlay: boolean, settle: (answer: any) => void}>} */
const waiting = new Map();
/** @type {WebSocket | undefined} */
let socket;
/** @type {string | undefined} */
let progress;
let token = "";
let series = "";
let lastId = 0;
let tries = 0;
let timer = 0;
let silence = 0;

/** @param {number} ms After so long a silence the socket is dead, though it may never say so. */
function watch(ms) {
  clearTimeout(timer);
  timer = setTimeout(lost, ms);
}

function hangUp() {
  clearTimeout(timer);
  if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
  socket?.close();
  socket = undefined;
  for (const [id, request] of waiting) {
    if (!request.isPlay) settle(id, { ok: false, text: OFFLINE });
  }
}

function lost() {
  hangUp();
  update({ link: "offline" });
  timer = setTimeout(join, Math.min(LONGEST_WAIT_MS, 250 * 2 ** tries++));
}

/** @type {(id: number, answer: object) => void} */
function settle(id, answer) {
  waiting.get(id)?.settle(answer);
  waiting.delete(id);
}

/** @param {string} text It gives way to any other notice. */
function showProgress(text) {
  if (state.notice && state.notice !== progress) return;
  progress = text;
  notify(text);
}

/** @param {Message} message */
function receive(message) {
  if (message.type === "welcome") {
    ({ token, series } = message);
    tries = 0;
    silence = message.beat_seconds * 1000 + ANSWER_MS;
    keep("token", token);
    keep("invitation", null);
    update({ link: "online", farewell: "", sections: {}, notice: state.notice === OFFLINE ? "" : state.notice });
    for (const request of waiting.values()) if (request.isPlay) socket?.send(request.text);
  }
  if (message.type === "answer" && state.notice === progress) update({ notice: "" });
  if (message.type === "answer") settle(message.id, message);
  else if (message.type === "progress") showProgress(message.text);
  else if (message.type !== "beat") takeIn(message);
  watch([...waiting.values()].some((request) => request.isPlay) ? ANSWER_MS : silence);
  if (message.type === "bye") dismissed(message);
}

/** @param {Message} bye */
function dismissed({ reason, text, retry }) {
  update({ farewell: text });
  if (retry) return lost();
  hangUp();
  if (reason === "token") keep("invitation", null);
  if (reason === "token" && kept("token") && kept("token") !== token) {
    token = kept("token");
    notify("That link opens no seat, so this is the seat that you had.");
    return join();
  }
  // A seat that is taken away leaves nothing on the screen.
  update(["token", "revoked"].includes(reason) ? { link: "ended", sections: {} } : { link: "ended" });
}

export function join() {
  hangUp();
  if (!token) return update({ link: "ended", farewell: "Scan the Storyteller's QR code, or open your link." });
  socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
  socket.onopen = () => socket?.send(JSON.stringify({ type: "hello", token }));
  socket.onmessage = (event) => receive(JSON.parse(event.data));
  socket.onclose = lost;
  watch(2 * ANSWER_MS);
}

/** @type {<T extends keyof Answers>(type: T, fields?: object) => Promise<Answer<T>>} */
export function request(type, fields) {
  const [id, isPlay] = [++lastId, type === "play"];
  const text = JSON.stringify({ ...fields, type, id, series: isPlay ? series : undefined });
  const refuse = (/** @type {string} */ text) => Promise.resolve({ ok: /** @type {const} */ (false), text });
  if (state.link !== "online") return refuse(OFFLINE);
  if (new TextEncoder().encode(text).length > MESSAGE_BYTES) return refuse("That is too long.");
  socket?.send(text);
  if (isPlay || type === "ping") watch(ANSWER_MS);
  return new Promise((settle) => waiting.set(id, { text, isPlay, settle }));
}

/** A phone that wakes may hold a socket that is long dead. */
function woken() {
  if (document.hidden || state.link === "ended") return;
  if (state.link === "online") request("ping");
  else if (!socket) join();
}

export function start() {
  if (location.hash) keep("invitation", location.hash.slice(1));
  token = location.hash.slice(1) || kept("invitation") || kept("token");
  history.replaceState(null, "", location.pathname);
  join();
  addEventListener("hashchange", () => location.reload());
  for (const event of ["visibilitychange", "pageshow", "online", "offline"]) addEventListener(event, woken);
}
