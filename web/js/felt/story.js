// A hand as a list of beats: the things that happen at the table, one at a time. The animations, the log
// and the announcements are all read off this list.

import { seatAfter } from "../notation.js";

/** @import { Contract, Cut, HandInfo, Seat } from "../protocol.js" */

/** @typedef {{seat: Seat, card: string}} Played */

/**
 * @typedef {{type: "cut", cards: Cut["rounds"][number], dealer: Seat | null}
 *   | {type: "deal", number: number, dealer: Seat, turned: string | null, thrownInBy?: Seat}
 *   | {type: "laid"}
 *   | {type: "bid", seat: Seat, bid: string, grand: boolean}
 *   | {type: "contract", contract: Contract}
 *   | {type: "card", seat: Seat, card: string}
 *   | {type: "trick", number: number, winner: Seat, cards: Played[]}
 *   | {type: "sweep", winner: Seat}
 *   | {type: "score", number: number}} Beat
 */

/** @typedef {Pick<HandInfo, "number" | "dealer" | "turned" | "shown" | "contract" | "plays" | "winners" | "thrown_in_by">} HandSoFar */

/**
 * @param {HandSoFar} hand
 * @param {Cut | null} [cut] The cut that came before it.
 * @returns {Beat[]}
 */
export function storyOf(hand, cut) {
  const { number, dealer, turned, contract, thrown_in_by: thrownInBy } = hand;
  /** @type {Beat[]} */
  const beats = (cut?.rounds ?? []).map((cards, index, rounds) => ({
    type: "cut",
    cards,
    dealer: index === rounds.length - 1 ? (cut?.dealer ?? null) : null,
  }));
  beats.push({ type: "deal", number, dealer, turned, ...(thrownInBy && { thrownInBy }) });
  if (!contract) return beats;

  if (hand.shown.length > 0) beats.push({ type: "laid" });
  for (const [seat, bid] of hand.shown)
    beats.push({ type: "bid", seat, bid, grand: seat === contract.grander });
  beats.push({ type: "contract", contract });

  for (const [index, leader] of [contract.leader, ...hand.winners].entries()) {
    const cards = hand.plays
      .slice(4 * index, 4 * index + 4)
      .map((card, steps) => ({ seat: seatAfter(leader, steps), card }));
    for (const played of cards) beats.push({ type: "card", ...played });
    const winner = hand.winners[index];
    if (winner) beats.push({ type: "trick", number: index + 1, winner, cards }, { type: "sweep", winner });
  }
  if (hand.winners.length === 13) beats.push({ type: "score", number });
  return beats;
}

/**
 * @template {Beat["type"]} Type
 * @param {Beat[]} beats
 * @param {Type} type
 */
export function beatsOf(beats, type) {
  return /** @type {Extract<Beat, {type: Type}>[]} */ (beats.filter((beat) => beat.type === type));
}
