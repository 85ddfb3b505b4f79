// Seats and cards: their order and their names.

/** @import { Seat, Side, SortOrder } from "./protocol.js" */

/** @type {Seat[]} */
export const SEATS = ["N", "E", "S", "W"];

const RANKS = "23456789TJQKA";
const RANK_NAMES = "two three four five six seven eight nine ten jack queen king ace".split(" ");

/** Black and red take turns. */
const SUITS = ["S", "H", "C", "D"];
const SUIT_NAMES = ["spades", "hearts", "clubs", "diamonds"];

/** @type {(seat: Seat, steps: number) => Seat} */
export const seatAfter = (seat, steps) => /** @type {Seat} */ (SEATS[(SEATS.indexOf(seat) + steps) % 4]);

/** @type {(from: Seat, to: Seat) => number} */
export const stepsBetween = (from, to) => (SEATS.indexOf(to) - SEATS.indexOf(from) + 4) % 4;

/** @type {(first: Seat) => Seat[]} */
export const clockwise = (first) => SEATS.map((_, steps) => seatAfter(first, steps));

/** @type {(seat: Seat) => Side} */
export const sideOf = (seat) => (seat === "N" || seat === "S" ? "NS" : "EW");

/** @type {(side: Side) => Side} */
export const otherSide = (side) => (side === "NS" ? "EW" : "NS");

/** @type {(side: Side) => [Seat, Seat]} */
export const seatsOf = (side) => (side === "NS" ? ["S", "N"] : ["W", "E"]);

/**
 * @template T
 * @param {(seat: Seat) => T} make
 * @returns {Record<Seat, T>}
 */
export const bySeat = (make) => ({ N: make("N"), E: make("E"), S: make("S"), W: make("W") });

/**
 * Whether a card beats the one that is winning a trick.
 * @type {(card: string, best: string, trump: string | null) => boolean}
 */
export const beats = (card, best, trump) =>
  suitOf(card) === suitOf(best)
    ? RANKS.indexOf(card.charAt(1)) > RANKS.indexOf(best.charAt(1))
    : suitOf(card) === trump;

/**
 * A bid is a card, or a marker from a hand that lacks the colour.
 * @param {string} bid
 */
export const isCard = (bid) => bid.length === 2;

/** @param {string} card */
export const suitOf = (card) => card.charAt(0);

/** @param {string} card A card or a suit. */
export const colourOf = (card) => (SUITS.indexOf(suitOf(card)) % 2 ? "red" : "black");

/** @param {string} card A card or a suit. */
export const suitName = (card) => SUIT_NAMES[SUITS.indexOf(suitOf(card))] ?? "";

/** @param {string} card */
const rankOf = (card) => RANKS.indexOf(card.charAt(1));

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[rankOf(card)]} of ${suitName(card)}`;

/**
 * Sorts by suit, with colours alternating wherever the suits held allow it.
 * @param {string[]} cards
 * @param {SortOrder} order
 */
export function sortHand(cards, order) {
  const held = SUITS.filter((suit) => cards.some((card) => suitOf(card) === suit));
  const black = held.filter((suit) => colourOf(suit) === "black");
  const red = held.filter((suit) => colourOf(suit) === "red");
  const [outer, inner] = red.length > black.length ? [red, black] : [black, red];
  const suits = [outer[0], inner[0], outer[1], inner[1]];
  const direction = order === "high_first" ? -1 : 1;
  return [...cards].sort(
    (a, b) => suits.indexOf(suitOf(a)) - suits.indexOf(suitOf(b)) || direction * (rankOf(a) - rankOf(b)),
  );
}
