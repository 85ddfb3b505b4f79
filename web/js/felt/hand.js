// The hand at the bottom of the screen. Each card is a button as wide as its visible strip.

import { cardBack, cardFace } from "../deck.js";
import { h, refill, setAttributes, setVariables } from "../dom.js";
import { cardName, suitOf } from "../notation.js";

/** The most cards in one row of a narrow screen. */
const ROW = 8;

/**
 * @typedef {object} Offer What can be done with the cards just now.
 * @property {string[]} legal Empty when no card is wanted.
 * @property {string | null} lifted
 * @property {string | null} hinted
 */

/** @typedef {ReturnType<typeof createHand>} Hand */

export function createHand() {
  const root = h("div", { class: "hand", role: "group", tabindex: -1 });
  const backs = root.appendChild(h("div"));
  root.addEventListener("keydown", (event) => moveFocus(root, event));
  return { root, backs, /** @type {Map<string, HTMLElement>} */ cards: new Map() };
}

/**
 * @param {Hand} hand
 * @param {string[] | number} held In order, or just how many.
 * @param {number} pack
 * @param {Offer} [offer]
 */
export function drawHand({ root, backs, cards }, held, pack, offer) {
  const faces = typeof held === "number" ? [] : held;
  const hidden = typeof held === "number" ? held : 0;
  refill(backs, [hidden, pack], () =>
    Array.from({ length: hidden }, (_, index) =>
      place(
        h("div", "slot", h("span", "card", cardBack(pack))),
        index,
        hidden,
        hidden > ROW ? hidden >> 1 : 0,
      ),
    ),
  );

  const focused = document.activeElement;
  const focusedAt = focusedIndex(root);
  for (const [card, element] of cards) {
    if (faces.includes(card)) continue;
    element.remove();
    cards.delete(card);
  }
  const split = splitAt(faces);
  /** @type {Element} */
  let previous = backs;
  for (const [index, card] of faces.entries()) {
    const element = cards.get(card) ?? cardButton(card);
    cards.set(card, element);
    if (previous.nextElementSibling !== element) previous.after(element);
    previous = place(element, index, faces.length, split);
    const legal = offer?.legal.includes(card) ?? false;
    setAttributes(element, {
      "aria-disabled": String(!legal),
      "data-dimmed": !legal && Boolean(offer?.legal.length),
      "data-lifted": card === offer?.lifted,
      "data-hinted": card === offer?.hinted,
    });
  }
  if (focusedAt >= 0 && document.activeElement !== focused) {
    const neighbour = cards.get(faces[Math.min(focusedAt, faces.length - 1)] ?? "");
    const heir = focused instanceof HTMLElement && focused.isConnected ? focused : neighbour;
    (heir ?? root).focus({ preventScroll: true });
  }
}

/** @param {HTMLElement} root */
const focusedIndex = (root) =>
  [...root.querySelectorAll("button")].findIndex((each) => each.contains(document.activeElement));

/** @param {string} card */
function cardButton(card) {
  const attributes = { type: "button", class: "slot", "data-card": card, "aria-label": cardName(card) };
  return h("button", attributes, h("span", "card", cardFace(card)));
}

/**
 * How many cards go in the back row of a narrow screen. Suits stay together if they can.
 * @param {string[]} cards
 */
function splitAt(cards) {
  if (cards.length < ROW) return 0;
  const half = cards.length / 2;
  const [nearest] = [...cards.keys()]
    .filter((index) => index > 0 && suitOf(cards[index] ?? "") !== suitOf(cards[index - 1] ?? ""))
    .filter((index) => Math.max(index, cards.length - index) <= ROW)
    .sort((a, b) => Math.abs(a - half) - Math.abs(b - half));
  return nearest ?? Math.floor(half);
}

/**
 * Gives the style sheet a card's place both in one row and in two; it picks by the screen's shape.
 * @param {HTMLElement} element
 * @param {number} index
 * @param {number} count
 * @param {number} split
 */
function place(element, index, count, split) {
  const behind = index < split;
  setVariables(element, {
    index,
    count,
    behind: Number(behind),
    "row-index": behind ? index : index - split,
    "row-count": behind ? split : count - split,
  });
  return element;
}

/**
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
function moveFocus(root, event) {
  const all = [...root.querySelectorAll("button")];
  const at = focusedIndex(root);
  const onwards = [...all.slice(at + 1), ...all.slice(0, Math.max(at, 0))];
  const playable = onwards.filter((each) => each.getAttribute("aria-disabled") === "false");
  const target = {
    ArrowRight: onwards[0],
    ArrowLeft: onwards.at(-1),
    ArrowDown: playable[0],
    ArrowUp: playable.at(-1),
    Home: all[0],
    End: all.at(-1),
  }[event.key];
  if (!target || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  target.focus();
}
