// The connection to the table, which mends itself.

import { here } from "../addresses.js";
import { openLine, UNREACHABLE } from "../host.js";
import { state, update } from "./state.js";

/** @import { Action, Command, Message, Refusal } from "../protocol.js" */

const RETRY_AFTER = [200, 500, 1000, 2000, 3000];
const PING_EVERY = 10_000;
/** A socket that stays silent for this long when it owes an answer is taken for dead. */
const PATIENCE = 10_000;

/** The actions that name a position, and so can safely be sent twice. */
const MOVES = ["bid", "play", "throw_in", "next_hand", "take_back"];

const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0] ?? 0;
const tab = randomId();

/** @type {Map<number, {command: Command, sent: boolean, settle: (refusal: Refusal | null) => void}>} */
const unanswered = new Map();

/** @type {import("../transport.js").Line | null} */
let socket = null;
/** @type {(message: Message) => void} */
let deliver;
let failures = 0;
let retry = 0;
let watchdog = 0;
/** Until the server has given this tab the table, it asks for it outright rather than resuming. */
let admitted = false;

/** @param {(message: Message) => void} onMessage */
export function connect(onMessage) {
  deliver = onMessage;
  open();
  setInterval(() => state.link === "open" && check(), PING_EVERY);
  addEventListener("online", check);
  addEventListener("pageshow", check);
  // A page that is kept for the Back button must not go on counting as present.
  addEventListener("pagehide", () => socket && hangUp("lost"));
  addEventListener("offline", () => socket && !state.server.alone && lose());
  document.addEventListener("visibilitychange", () => document.hidden || check());
}

/** Connects anew, taking the seat from any other tab. */
export function reopen() {
  admitted = false;
  hangUp("connecting");
  open();
}

/**
 * Closes the connection, and does not try again.
 * @param {import("./state.js").Link} link
 */
export function hangUp(link) {
  discard();
  update({ link });
}

/**
 * Resolves once the server has answered: to null if the action was taken. While the connection is down,
 * the command waits for it.
 * @param {Action} action
 * @returns {Promise<Refusal | null>}
 */
export function send(action) {
  const command = { id: randomId(), position: state.moment?.now.position ?? 0, action };
  return new Promise((settle) => {
    unanswered.set(command.id, { command, sent: false, settle });
    flush();
  });
}

function flush() {
  if (state.link !== "open") return;
  for (const entry of unanswered.values()) {
    if (entry.sent) continue;
    entry.sent = true;
    socket?.send(entry.command);
    expectAnswer();
  }
}

function open() {
  discard();
  const { table, invitation } = here();
  socket = openLine({ table, tab, resume: admitted, invitation }, receive, lose);
  expectAnswer();
}

function discard() {
  clearTimeout(retry);
  stopWatchdog();
  if (!socket) return;
  socket.close();
  socket = null;
  for (const [id, entry] of unanswered) {
    if (MOVES.includes(entry.command.action.type)) entry.sent = false;
    else if (entry.sent) answer(id, { cause: "unavailable", message: UNREACHABLE });
  }
}

function lose() {
  hangUp("lost");
  // The jitter keeps a whole server's players from knocking at the same instant after a restart.
  const wait = RETRY_AFTER[Math.min(failures, RETRY_AFTER.length - 1)] ?? 0;
  retry = window.setTimeout(open, wait * (0.75 + Math.random() / 2));
  failures += 1;
}

function check() {
  if (state.link === "open") send({ type: "ping" });
  else if (state.link === "lost") open();
}

function expectAnswer() {
  watchdog ||= window.setTimeout(lose, PATIENCE);
}

function stopWatchdog() {
  clearTimeout(watchdog);
  watchdog = 0;
}

/**
 * @param {number} id
 * @param {Refusal | null} refusal
 */
function answer(id, refusal) {
  unanswered.get(id)?.settle(refusal);
  unanswered.delete(id);
}

/** @param {Message} message */
function receive(message) {
  stopWatchdog();
  if (message.type === "replaced") return hangUp("replaced");
  if (message.type === "ack") answer(message.id, null);
  else if (message.type === "error" && message.id !== null) answer(message.id, message);
  else if (message.type === "error" && message.cause === "not_found") return hangUp("missing");
  else deliver(message);

  if (message.type === "state" && state.link !== "open") {
    failures = 0;
    admitted = true;
    update({ link: "open" });
    flush();
  }
  if (socket && (state.link !== "open" || unanswered.size > 0)) expectAnswer();
}
