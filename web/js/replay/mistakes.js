// The mistakes of the seat under review, and the way into and out of trying one again.

import { address, here } from "../addresses.js";
import { closeDialog } from "../dialog.js";
import { change } from "./state.js";

/** @import { BidReview, CardReview } from "../protocol.js" */
/** @import { State } from "./state.js" */

/** @typedef {number | "bid"} Place The cards played before a choice, or the bid. */
/** @typedef {{place: "bid", bid: BidReview} | {place: number, card: CardReview}} Mistake */

/**
 * In the order of play.
 * @param {State} state
 * @returns {Mistake[]}
 */
export function mistakesOf({ reviews, replay, seat }) {
  const { bid, cards = [] } = reviews[seat]?.review ?? {};
  const call = replay.calls[seat];
  const turned = replay.hand.shown.some(([bidder]) => bidder === seat);
  const played = cards
    .filter(({ verdict }) => verdict === "mistake")
    .map((card) => ({ place: card.index, card }));
  const misbid = bid?.other_call === "mistake" && turned && call && call !== bid.champion;
  return misbid ? [{ place: "bid", bid }, ...played] : played;
}

/** @type {(state: State, place: Place) => Mistake | undefined} */
export const mistakeAt = (state, place) => mistakesOf(state).find((mistake) => mistake.place === place);

/**
 * Whether the answer is kept back, as it is from a player who has yet to try their own mistake again.
 * @type {(state: State, place: Place) => boolean}
 */
export const isUntried = (state, place) =>
  state.seat === state.replay.you && !state.answered.includes(place) && Boolean(mistakeAt(state, place));

/** @type {(state: State, place: Place) => void} */
export function giveAnswer(state, place) {
  change(state, { answered: state.seat === state.replay.you ? [...state.answered, place] : state.answered });
}

/** @returns {Place | null} What the page's address asks to try. */
export function placeAskedFor() {
  const { attempt } = here();
  return attempt === "bid" ? attempt : attempt && /^\d+$/.test(attempt) ? Number(attempt) : null;
}

/**
 * The browser's Back leaves it again.
 * @param {State} state
 * @param {Place} place
 */
export function tryAgain(state, place) {
  const page = address.attempt(state.replay.table, state.replay.hand.number, state.seat, place);
  if (state.trying === null) history.pushState({ ...history.state, fromReview: true }, "", page);
  else history.replaceState(history.state, "", page);
  closeDialog();
  clearTimeout(state.playing ?? undefined);
  change(state, { trying: place, playing: null });
}

/**
 * @param {State} state
 * @param {() => void} [then]
 */
export function stopTrying(state, then = () => {}) {
  closeDialog();
  if (history.state?.fromReview) {
    addEventListener("popstate", then, { once: true });
    return history.back();
  }
  history.replaceState(null, "", address.hand(state.replay.table, state.replay.hand.number, state.seat));
  change(state, { trying: null, reviewInFront: true });
  then();
}
