// The middle of the table: a trick, the bids, the cut or the turned card.

import { cardBack, cardFace } from "../deck.js";
import { fill, h, setAttributes } from "../dom.js";
import { cardName, isCard, stepsBetween } from "../notation.js";
import { flyIn, flyOut, turnOver } from "./motion.js";
import { who } from "./words.js";

/** @import { Seat } from "../protocol.js" */
/** @import { Laid } from "./scene.js" */
/** @import { Company } from "./words.js" */

/**
 * Where on the screen a seat is.
 * @type {(bottom: Seat, seat: Seat) => string}
 */
export const placeOf = (bottom, seat) => ["bottom", "left", "top", "right"][stepsBetween(bottom, seat)] ?? "";

/**
 * @typedef {object} TrickView
 * @property {Laid[]} centre
 * @property {Seat} bottom
 * @property {number} pack
 * @property {Company} company
 */

/**
 * @typedef {object} TrickMotion
 * @property {number} duration
 * @property {(laid: Laid) => DOMRect} from
 * @property {(laid: Laid) => DOMRect} to
 * @property {boolean} gather Whether the cards leave as one pile.
 */

/** @typedef {ReturnType<typeof createTrick>} Trick */

export function createTrick() {
  const root = h("div", { class: "trick", role: "group", "aria-label": "Cards on the table" });
  return { root, /** @type {Map<Seat, {laid: Laid, element: HTMLElement}>} */ cards: new Map() };
}

/**
 * @param {Trick} trick
 * @param {TrickView} view
 * @param {TrickMotion} [motion]
 */
export function drawTrick({ root, cards }, view, motion) {
  const pile = motion?.gather ? root.querySelector(".best")?.getBoundingClientRect() : undefined;
  for (const [seat, { laid, element }] of cards) {
    const stays = view.centre.some((next) => next.seat === seat && (!laid.card || next.card === laid.card));
    if (stays) continue;
    cards.delete(seat);
    if (motion) flyOut(element, motion.to(laid), motion.duration * (pile ? 1.5 : 1), pile);
    else element.remove();
  }
  for (const laid of view.centre) {
    const before = cards.get(laid.seat);
    const element = before?.element ?? root.appendChild(h("div", { role: "img" }));
    cards.set(laid.seat, { laid, element });
    const name = laid.card ? (isCard(laid.card) ? cardName(laid.card) : "marker") : "face down";
    setAttributes(element, {
      class: `card laid${laid.best ? " best" : ""}`,
      "data-place": placeOf(view.bottom, laid.seat),
      "aria-label": `${who(view.company, laid.seat)}: ${name}${laid.tag ? `, ${laid.tag}` : ""}`,
    });
    if (before && before.laid.card === laid.card && before.laid.tag === laid.tag) continue;
    fill(element, print(laid.card, view.pack), laid.tag && h("span", "tag", laid.tag));
    if (!motion) continue;
    if (before) turnOver(element, h("div", "cover", cardBack(view.pack)), motion.duration);
    else flyIn(element, motion.from(laid), motion.duration);
  }
}

/**
 * @param {string | null} card
 * @param {number} pack
 */
function print(card, pack) {
  if (!card) return cardBack(pack);
  return isCard(card) ? cardFace(card) : h("span", "marker");
}
