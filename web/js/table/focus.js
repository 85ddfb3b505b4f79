// Keeps a keyboard's place. The focus moves only when the control that had it is gone.

import { felt } from "./play.js";
import { sheet } from "./sheet.js";

/**
 * Call before drawing, and call the result afterwards.
 * @returns {() => void}
 */
export function guardFocus() {
  const before = document.activeElement;
  return () => {
    const parked = document.activeElement === felt.hand.root;
    const lost = before !== document.body && !isShown(document.activeElement);
    if (parked || lost) nextStep()?.focus({ preventScroll: true });
  };
}

/** @param {Element | null} element */
const isShown = (element) => element !== null && element !== document.body && !element.closest("[hidden]");

function nextStep() {
  const candidates = [
    document.querySelector(".curtain .primary"),
    sheet.querySelector(".primary"),
    felt.prompt.querySelector(".bid"),
    felt.hand.root.querySelector('[aria-disabled="false"]'),
    felt.hand.root,
  ];
  return candidates
    .filter((each) => each instanceof HTMLElement)
    .find((each) => each.isConnected && isShown(each));
}
