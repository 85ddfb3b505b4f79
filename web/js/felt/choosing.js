// Asking for a bid or a card in the same way, wherever there is a felt.

import { button, h, setAttributes } from "../dom.js";
import { suitName, suitOf } from "../notation.js";
import { capital } from "./words.js";

/** @import { Call } from "../protocol.js" */

export const TAP_AGAIN = "Tap it again to play it";

/**
 * @param {string | null | undefined} led The card or the suit that was led, if any.
 * @param {string[]} legal
 */
export function turnWords(led, legal) {
  if (!led) return "Your lead";
  const follows = legal.some((card) => suitOf(card) === suitOf(led));
  return follows ? `Your turn: follow ${suitName(led)}` : "Your turn: play any card";
}

/** @param {string} led The card or the suit that was led. */
export const mustFollow = (led) => `You must follow suit: play one of your ${suitName(led)}.`;

/** @type {(call: Call, onPress: () => unknown) => HTMLElement} */
export function callButton(call, onPress) {
  const meaning = call === "grand" ? "take tricks" : "avoid tricks";
  const element = button(capital(call), onPress, { class: "button bid" });
  element.append(h("small", { "aria-hidden": "true" }, meaning));
  setAttributes(element, { "aria-description": meaning });
  return element;
}

/**
 * Reports each press on a card of the hand, and whether a finger made it.
 * @param {HTMLElement} hand
 * @param {(card: string, byFinger: boolean) => void} onPress
 * @param {AddEventListenerOptions} [options]
 */
export function onCardPressed(hand, onPress, options) {
  let byTouch = false;
  /** @param {PointerEvent} press */
  const note = ({ pointerType }) => {
    byTouch = pointerType !== "mouse";
  };
  /** @param {MouseEvent} click */
  const report = ({ target, detail }) => {
    const card = target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card");
    // Keyboards and screen readers click without a count.
    if (card) onPress(card, byTouch && detail > 0);
  };
  hand.addEventListener("pointerdown", note, options);
  hand.addEventListener("click", report, options);
}
