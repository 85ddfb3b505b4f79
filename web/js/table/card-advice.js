// What the guide says when a card is wanted. It offers only what the player's cards can do.

import { beats, suitOf } from "../notation.js";

/** @import { Contract } from "../protocol.js" */

/**
 * @param {Pick<Contract, "play" | "trump">} contract
 * @param {string[]} trick The cards played to it so far.
 * @param {string[]} legal
 */
export function cardAdvice({ play, trump }, trick, legal) {
  const [led] = trick;
  if (!led) {
    return play === "low"
      ? "You lead: choose any card. A small one is likely to lose the trick, as you want."
      : "You lead: choose any card. Your longest suit is a good start, and an ace usually wins.";
  }
  const best = trick.reduce((winning, card) => (beats(card, winning, trump) ? card : winning));
  const winners = legal.filter((card) => beats(card, best, trump));
  const follows = legal.some((card) => suitOf(card) === suitOf(led));
  const start = follows ? "You must play the suit that was led." : "You have none of that suit.";
  if (play === "low") {
    if (!follows) return `${start} You cannot take the trick, so get rid of a high card.`;
    if (winners.length < legal.length) return `${start} Stay just under the highest card.`;
    return `${start} All of yours are higher, so you ${trick.length === 3 ? "will" : "may"} take this trick.`;
  }
  if (best === trick.at(-2)) {
    const isAtRisk = trick.length === 2 && winners.length > 0 && !/[JQKA]$/.test(best);
    if (!isAtRisk) return `${start} Your partner is winning so far: save your high cards.`;
    return `${start} Your partner’s small card may be beaten: ${follows ? "play high" : "a trump is safer"}.`;
  }
  if (winners.length > 0)
    return `${start} ${follows ? "A higher card" : suitOf(best) === trump ? "A higher trump" : "A trump"} can win the trick.`;
  const hasTrumps = !follows && legal.some((card) => suitOf(card) === trump);
  return `${start} ${hasTrumps ? "Your trumps are too low to win" : "You cannot win this trick"}, so play a small card.`;
}
