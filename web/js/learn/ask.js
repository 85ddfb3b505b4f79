// Waiting for a bid or a card, by mouse, touch or keyboard. The host has listed those that are allowed.

import { h, setAttributes } from "../dom.js";
import { callButton, mustFollow, onCardPressed, TAP_AGAIN, turnWords } from "../felt/choosing.js";
import { expectSecondTap } from "../taps.js";
import { announce } from "./announcer.js";
import { offerActions } from "./slate.js";
import { NO_OFFER } from "./stage.js";

/** @import { Choice, Question, Settings } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */

/**
 * @param {Stage} stage
 * @param {Question} question
 * @param {Settings} settings
 * @param {boolean} pointing Whether the best choice is marked.
 * @returns {Promise<Choice>}
 */
export function ask(stage, question, settings, pointing) {
  const hinted = pointing ? question.best : null;
  return question.sight.contract
    ? askCard(stage, question, settings, hinted)
    : askBid(stage, question, hinted);
}

/**
 * @param {Stage} stage
 * @param {Question} question
 * @param {string | null} hinted
 * @returns {Promise<Choice>}
 */
function askBid(stage, { choices }, hinted) {
  stage.offer(NO_OFFER);
  return new Promise((resolve) => {
    const buttons = choices.map((choice) => {
      const element = callButton(choice.call ?? "low", () => resolve(choice));
      setAttributes(element, { "data-hinted": choice.move === hinted });
      return element;
    });
    const hadFocus = document.activeElement?.closest(".actions");
    offerActions(...buttons);
    if (hadFocus) buttons[0]?.focus();
  });
}

/**
 * @param {Stage} stage
 * @param {Question} question
 * @param {Settings} settings
 * @param {string | null} hinted
 * @returns {Promise<Choice>}
 */
function askCard(stage, { sight, choices }, settings, hinted) {
  const hand = stage.felt.hand.root;
  const legal = choices.map((choice) => choice.move);
  const led = sight.plays[4 * sight.winners.length];
  /** @type {string | null} */
  let lifted = null;

  /** @type {(card: string | null, instruction: string) => void} */
  const lift = (card, instruction) => {
    lifted = card;
    stage.offer({ legal, lifted, hinted });
    offerActions(h("p", "instruction", instruction));
    announce(instruction);
  };
  lift(null, turnWords(led, legal));
  if (!hand.contains(document.activeElement) && !document.activeElement?.closest(".bar, dialog"))
    hand.focus({ preventScroll: true });

  const asking = new AbortController();
  return new Promise((resolve) => {
    /** @type {(card: string, byFinger: boolean) => void} */
    const press = (card, byFinger) => {
      const choice = choices.find(({ move }) => move === card);
      if (!choice) lift(null, mustFollow(led ?? ""));
      else if (byFinger && !settings.single_tap && card !== lifted && card !== hinted) {
        expectSecondTap();
        lift(card, TAP_AGAIN);
      } else {
        asking.abort();
        resolve(choice);
      }
    };
    onCardPressed(hand, press, { signal: asking.signal });
  });
}
