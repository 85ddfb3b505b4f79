// What the player does: choosing cards by mouse, touch or keyboard, and sending moves.

import { mustFollow, onCardPressed } from "../felt/choosing.js";
import { suitOf } from "../notation.js";
import { expectSecondTap } from "../taps.js";
import { clearNotice, notify } from "./notice.js";
import { send } from "./socket.js";
import { currentHint, state, update, wanted } from "./state.js";

/** @import { Action } from "../protocol.js" */

/**
 * Sends any action, and tells the player if it is refused.
 * @param {Action} action
 * @returns {Promise<boolean>} Whether it was taken.
 */
export const act = async (action) => !(await ask(action));

/** @param {Action} action */
async function ask(action) {
  const refusal = await send(action);
  if (refusal && refusal.cause !== "late" && refusal.cause !== "repeated") notify(refusal.message);
  return refusal;
}

/**
 * Sends an action that answers the position on the screen, one at a time.
 * @param {Action} action
 * @returns Why it was refused, if it was.
 */
export async function move(action) {
  if (state.moving || !state.settled) return null;
  clearNotice();
  const lifted = action.type === "play" ? action.card : action.type === "bid" ? action.bid : null;
  const answered = ask(action);
  update({ moving: true, lifted });
  const refusal = await answered;
  update({ moving: false, lifted: null });
  return refusal;
}

/** The cards that may be chosen now. */
export const legalCards = () => (wanted() && !state.moving && state.moment?.now.hand?.mine?.legal) || [];

/**
 * @param {HTMLElement} table
 * @param {HTMLElement} hand
 */
export function listenForMoves(table, hand) {
  onCardPressed(hand, (card, byFinger) => choose(card, byFinger && !state.settings.single_tap));
  table.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault();
    if (event.key === "Escape" && !state.moving) update({ lifted: null });
  });
  table.addEventListener("click", (event) => {
    const isOnCard = event.target instanceof Element && event.target.closest(".hand [data-card]");
    if (!isOnCard && state.lifted && !state.moving) update({ lifted: null });
  });
}

/**
 * @param {string} card
 * @param {boolean} liftFirst
 */
function choose(card, liftFirst) {
  if (state.moving || !state.settled) return;
  // A hinted card already stands out of the hand.
  const isUp = card === state.lifted || card === currentHint()?.choice;
  if (!legalCards().includes(card)) {
    // Or "Tap it again" would seem to speak of the card that was refused.
    update({ lifted: null });
    notify(whyNot());
  } else if (liftFirst && !isUp) lift(card);
  else move(wanted() === "bid" ? { type: "bid", bid: card } : { type: "play", card });
}

/** @param {string} card */
function lift(card) {
  expectSecondTap();
  update({ lifted: card });
  // In play the line above the hand says so; in the bidding, the buttons have its place.
  if (wanted() === "bid") notify("Tap it again to bid with this card.");
}

function whyNot() {
  const hand = state.moment?.now.hand;
  if (wanted() === "bid") return "In a rated match, bid with the Grand or Low button.";
  if (wanted() === "card") return mustFollow(suitLed() ?? "");
  return hand?.contract ? "It is not your turn yet." : "Your bid is down. The others are still choosing.";
}

/** The suit led to the trick in progress. */
export function suitLed() {
  const hand = state.moment?.now.hand;
  const led = hand?.plays[4 * hand.winners.length];
  return led ? suitOf(led) : null;
}
