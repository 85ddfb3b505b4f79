// What happens at the table, in sentences.

import { cardName, isCard, SEATS, seatAfter, seatsOf, sideOf, suitName } from "../notation.js";

/** @import { Award, Contract, FinishedHand, Preset, Rules, Score, Seat, Side, Winner } from "../protocol.js" */
/** @import { Beat } from "./story.js" */

/**
 * Who is at the table, and which of them is being spoken to.
 * @typedef {object} Company
 * @property {Record<Seat, {name: string, avatar: string}>} players
 * @property {Seat | null} you
 */

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count} ${noun}${Math.abs(count) === 1 ? "" : "s"}`;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} number */
export const signed = (number) => (number > 0 ? `+${number}` : String(number).replace("-", "−"));

/** @param {string[]} names */
export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

/** @type {(company: Company, seat: Seat) => string} */
export const who = ({ players, you }, seat) => (seat === you ? "You" : players[seat].name);

/**
 * "You lead" or "Otto leads".
 * @type {(company: Company, seat: Seat, verb: string) => string}
 */
export const does = (company, seat, verb) =>
  `${who(company, seat)} ${verb}${seat === company.you ? "" : "s"}`;

/**
 * "You and Otto" or "Pip and Saga".
 * @param {Company} company
 * @param {Side} side
 * @param {string} [you] How to write "you".
 */
export function pair(company, side, you = "You") {
  const [first, second] = seatsOf(side).sort((a, b) => Number(b === company.you) - Number(a === company.you));
  return `${first === company.you ? you : who(company, first)} and ${who(company, second)}`;
}

/**
 * A side's name where there is little room.
 * @param {Company} company
 * @param {Side} side
 */
export function sideName(company, side) {
  if (!company.you) return pair(company, side);
  return sideOf(company.you) === side ? "Us" : "Them";
}

/** @param {Contract} contract */
export function contractName({ play, grander, trump }) {
  if (trump) return capital(suitName(trump));
  if (play === "low") return "Low";
  return grander ? "High" : "No trumps";
}

/**
 * Null for a beat that needs no words of its own.
 * @param {Beat} beat
 * @param {Company} company
 */
export function describe(beat, company) {
  switch (beat.type) {
    case "cut": {
      const cuts = SEATS.flatMap((seat) => {
        const card = beat.cards[seat];
        return card ? [`${does(company, seat, "cut")} the ${cardName(card)}.`] : [];
      });
      return `${cuts.join(" ")} ${beat.dealer ? "The lowest deals." : "Equal cards cut again."}`;
    }
    case "deal": {
      const turned = beat.turned ? ` The ${cardName(beat.turned)} is turned up.` : "";
      const cause = beat.thrownInBy ? `${describeThrowIn(company, beat.thrownInBy)} ` : "";
      return `${cause}${does(company, beat.dealer, "deal")} hand ${beat.number}.${turned}`;
    }
    case "bid": {
      const shown = isCard(beat.bid) ? `the ${cardName(beat.bid)}` : "a marker";
      return `${does(company, beat.seat, "bid")} ${beat.grand ? "grand" : "low"} with ${shown}.`;
    }
    case "contract":
      return `${describeContract(beat.contract)} ${does(company, beat.contract.leader, "lead")}.`;
    case "card":
      return `${does(company, beat.seat, "play")} the ${cardName(beat.card)}.`;
    case "trick":
      return `${does(company, beat.winner, "take")} trick ${beat.number}.`;
    default:
      return null;
  }
}

/** @type {(company: Company, seat: Seat) => string} */
export const describeThrowIn = (company, seat) =>
  `${who(company, seat)} had no card above a ten, so this is a new deal.`;

/** @param {Contract} contract */
function describeContract({ play, grander, trump }) {
  if (trump) return `${capital(suitName(trump))} are trumps.`;
  if (play === "low") return "The hand is played low: avoid tricks.";
  return grander ? "The hand is played high: take tricks." : "There are no trumps.";
}

/**
 * Why a hand scored what it did, a sentence for each award.
 * @param {FinishedHand} hand
 * @param {Preset} preset
 * @param {Company} company
 */
export function explainScore(hand, preset, company) {
  return hand.score.awards.map((award, index, awards) => {
    const sentence = explainAward(award, hand, preset, company);
    if (awards[index - 1]?.side !== award.side) return sentence;
    const pronoun = company.you && sideOf(company.you) === award.side ? "You" : "They";
    const named = pair(company, award.side);
    return sentence.startsWith(named) ? pronoun + sentence.slice(named.length) : sentence;
  });
}

/**
 * @param {Award} award
 * @param {FinishedHand} hand
 * @param {Preset} preset
 * @param {Company} company
 */
function explainAward({ side, reason, count, points }, hand, preset, company) {
  const [They, they] = [pair(company, side), pair(company, side, "you")];
  const tricks = counted(hand.tricks[side], "trick");
  const worth = counted(Math.abs(points), "point");
  const grander = who(company, hand.contract.grander ?? "N");
  const partner = seatAfter(hand.contract.grander ?? "N", 2);
  switch (reason) {
    case "odd_tricks":
      return `${They} took ${tricks}: ${count} over six, for ${worth}.`;
    case "grand_made":
      return `${grander} granded, and with ${partner === company.you ? "you" : who(company, partner)} took ${tricks}: ${count} over six, for ${worth}.`;
    case "grand_set": {
      const double = points > count ? ", doubled against a grand" : "";
      return `${grander} granded, but ${they} took ${tricks}: ${count} over six${double}, for ${worth}.`;
    }
    case "grand_lost":
      return `${grander} granded, but with ${partner === company.you ? "you" : who(company, partner)} took only ${tricks}: ${count} under seven, which costs ${worth}.`;
    case "low_won":
      return `The hand was low, and ${they} took only ${tricks}: ${count} under seven, for ${worth}.`;
    case "low_lost":
      return `The hand was low, but ${they} took ${tricks}: ${count} over six, which costs ${worth}.`;
    case "honours":
      return `${They} ${preset === "short" ? "held" : "captured"} ${count} honours, for ${worth}.`;
    case "small_slam":
      return `Twelve tricks are a small slam, for ${worth}.`;
    case "big_slam":
      return `All thirteen tricks are a big slam, for ${worth}.`;
    case "game":
      return `${They} win a ${["first", "second", "third"][count - 1]} game, worth ${worth}.`;
    case "rubber":
      return `Two games win the rubber, worth ${worth} in all.`;
  }
}

/**
 * Why the match is over, or nothing while it goes on. A German rubber can be lost by the side that has just
 * won a game.
 * @param {Score} score
 * @param {Rules} rules
 */
export function explainEnding({ winner, total, games }, { preset, hands, target = 0 }) {
  if (!winner || preset === "short") return "";
  const [high, low] = [Math.max(total.NS, total.EW), Math.min(total.NS, total.EW)];
  const totals = `${high} to ${low}`.replaceAll("-", "−");
  const verdict =
    winner === "draw" ? `The totals are equal, ${totals}.` : `The higher total wins, ${totals}.`;
  if (preset === "robber") {
    const cause = games.NS > 0 && games.EW > 0 ? "both sides have a game" : "one side has three games";
    return `The rubber is over, because ${cause}. ${verdict}`;
  }
  if (hands) return `The last hand has been played. ${verdict}`;
  return high >= target
    ? `The match was to ${target}, and ends ${totals}.`
    : `A side that falls to −${target} loses.`;
}

/**
 * @param {Winner} winner
 * @param {Company} company
 */
export function describeResult(winner, company) {
  return winner === "draw" ? "The match is a draw" : `${pair(company, winner)} win the match`;
}
