// Cards written out, as in a book: easier to read than thirteen small pictures.

import { suitSign } from "./deck.js";
import { figure, h } from "./dom.js";
import { cardName, sortHand, suitOf } from "./notation.js";

/** @param {string} card */
const rankText = (card) => card.charAt(1).replace("T", "10");

/** @param {string} card */
export const writtenCard = (card) =>
  figure(cardName(card), `written ink-${suitOf(card)}`, rankText(card), suitSign(suitOf(card)));

/**
 * A hand, suit by suit.
 * @param {string[]} cards
 * @param {string[]} [marked]
 */
export function writtenHand(cards, marked = []) {
  const sorted = sortHand(cards, "high_first");
  const suits = ["S", "H", "D", "C"].map((suit) => {
    const ranks = sorted
      .filter((card) => suitOf(card) === suit)
      .map((card) => h(marked.includes(card) ? "mark" : "span", {}, rankText(card)));
    return h(
      "span",
      `suit ink-${suit}`,
      suitSign(suit),
      h("span", "ranks", ...(ranks.length ? ranks : ["–"])),
    );
  });
  return figure(sorted.map(cardName).join(", ") || "No cards", "diagram", ...suits);
}
