// Playing a forced card for the player. Among people it takes as long as one of the player's own recent
// choices took, so that the wait does not tell anyone that there was no choice.

import { SEATS } from "../notation.js";
import { legalCards, move } from "./moves.js";
import { mySeat, state, wanted } from "./state.js";

const LONGEST = 6000;

/** How long the last few free choices took; it starts with likely times. */
const thinkingTimes = [1200, 1700, 2400];

/** @type {{position: number, since: number, free: boolean, timer: number} | null} */
let turn = null;

/** A position at which nothing more is played unasked: it was tried already, or came from a take-back. */
let heldPosition = -1;

/** Runs after every update. */
export function playForcedCard() {
  const legal = wanted() === "card" && !mySeat()?.covered ? legalCards() : [];
  const position = state.moment?.now.position ?? 0;
  if (turn && (legal.length === 0 || turn.position !== position)) {
    clearTimeout(turn.timer);
    if (turn.free && state.moving) thinkingTimes.push(Math.min(LONGEST, performance.now() - turn.since));
    if (thinkingTimes.length > 12) thinkingTimes.shift();
    turn = null;
  }
  const [card] = legal;
  if (!card) return;
  turn ??= { position, since: performance.now(), free: legal.length > 1, timer: 0 };
  if (turn.free || turn.timer || !state.settings.auto_play || position === heldPosition) return;
  turn.timer = window.setTimeout(() => {
    heldPosition = position;
    move({ type: "play", card });
  }, delay());
}

/** Leaves a card that is about to be taken back in the hand, even if it was forced. */
export function holdForcedCard() {
  heldPosition = (state.moment?.now.position ?? 0) + 1;
}

function delay() {
  const { table, moment } = state;
  const amongPeople = SEATS.some((seat) => seat !== table?.you && table?.seats[seat]?.player);
  if (!amongPeople || moment?.now.hand?.mine?.cards.length === 1) return table?.pace.card;
  const sample = thinkingTimes[Math.floor(Math.random() * thinkingTimes.length)] ?? LONGEST;
  return sample * (0.85 + Math.random() * 0.3);
}
