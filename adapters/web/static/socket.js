// The line to the bot. It keeps each move until that is answered, and sends it again after a reload or a
// reconnection. The bot knows a repeat by its key.

const PATIENCE_MS = 6000;
const HIDDEN_MS = 20_000; // After this, a hidden page hangs up, so that the game comes to the player's DMs.

/** Storage can be switched off, and then only a reload loses the session. @param {string} name @param {string} [value] */
function kept(name, value) {
  try {
    if (value !== undefined) sessionStorage.setItem(name, value);
    return sessionStorage.getItem(name) ?? "";
  } catch {
    return "";
  }
}

const link = location.hash.slice(1);
let token = link || kept("session");
/** The moves that have yet to be answered. @type {Move[]} */
export let pending = JSON.parse((link ? "" : kept("pending")) || "[]");
/** @type {Map<string, (answer: Answer) => void>} */
const waiting = new Map();
/** @type {WebSocket | undefined} */
let socket;
let [isReady, failures, timer, hiding, offset] = [false, 0, 0, 0, 0];
/** @type {{ frame(frame: Frame, move?: Move): void, lost(): void }} */
let listener;

/** The bot's time in seconds, counted on from its last frame by a clock that never jumps. */
export const now = () => offset + performance.now() / 1000;

/** False if there is neither a link nor a session. @param {typeof listener} heard */
export function start(heard) {
  listener = heard;
  addEventListener("hashchange", () => location.reload());
  if (!token) return false;
  kept("session", token);
  keep(pending);
  history.replaceState(null, "", location.pathname);
  addEventListener("online", connect);
  document.addEventListener("visibilitychange", () => {
    clearTimeout(hiding);
    if (document.hidden) hiding = setTimeout(hangUp, HIDDEN_MS);
    else connect(); // A phone that has slept may hold a socket that is dead.
  });
  connect();
  return true;
}

/** @param {Omit<Move, "key">} parts @returns {Promise<Answer>} */
export function send(parts) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const move = { key, ...parts };
  if (isReady && socket?.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify(move));
    if (!pending.length) after(PATIENCE_MS, lost);
  }
  keep([...pending, move]);
  return new Promise((resolve) => waiting.set(key, resolve));
}

function connect() {
  if (!token) return;
  const old = socket;
  const opened = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  [socket, isReady] = [opened, false];
  opened.onopen = () => opened.send(token);
  opened.onclose = () => opened === socket && lost();
  opened.onmessage = (event) => opened === socket && take(JSON.parse(event.data));
  // The old socket outlasts the new one's opening, so the player's seat never leaves the page.
  for (const type of ["message", "close"]) opened.addEventListener(type, () => old?.close(), { once: true });
  after(PATIENCE_MS, lost);
}

/** @param {Frame} frame */
function take(frame) {
  offset = frame.now - performance.now() / 1000;
  if (frame.ended || frame.session) {
    token = frame.session ?? "";
    kept("session", token);
  }
  if (frame.ended) hangUp();
  const move = pending.find((each) => each.key === frame.answer?.key);
  if (move) keep(pending.filter((each) => each !== move));
  if (move || !isReady) {
    if (pending.length && token) after(PATIENCE_MS, lost);
    else clearTimeout(timer);
  }
  if (!isReady && token) {
    [isReady, failures] = [true, 0];
    for (const each of pending) socket?.send(JSON.stringify(each));
  }
  listener.frame(frame, move);
  if (frame.answer) {
    waiting.get(frame.answer.key)?.(frame.answer);
    waiting.delete(frame.answer.key);
  }
}

function hangUp() {
  clearTimeout(timer);
  socket?.close();
  [socket, isReady] = [undefined, false];
}

function lost() {
  hangUp();
  if (failures) listener.lost();
  after(Math.min(4000, 150 * 2 ** failures++) * (0.5 + Math.random()), connect);
}

/** @param {number} milliseconds @param {() => void} then */
function after(milliseconds, then) {
  clearTimeout(timer);
  timer = setTimeout(then, milliseconds);
}

/** @param {Move[]} moves */
function keep(moves) {
  pending = moves;
  kept("pending", JSON.stringify(moves));
}
