// A newcomer's first hand: a line of advice for each moment.

import { icon } from "../deck.js";
import { button, h } from "../dom.js";
import { beatsOf } from "../felt/story.js";
import { who } from "../felt/words.js";
import { seatAfter, suitName } from "../notation.js";
import { cardAdvice } from "./card-advice.js";
import { showMessage } from "./messages.js";
import { announce } from "./notice.js";
import { lowColour } from "./rules-text.js";
import { changeSettings } from "./settings.js";
import { company, scoredHand, state, wanted } from "./state.js";

/** @import { Seat, TableInfo } from "../protocol.js" */
/** @import { Moment } from "./state.js" */

const dismiss = button("Hide the guide", () => changeSettings({ guide_seen: true }), {
  class: "close",
  icon: "close",
});

/** Advice is spoken only the first time. */
const said = new Set();

/**
 * @param {TableInfo} table
 * @param {Moment} moment
 */
export function drawGuide(table, moment) {
  const guiding = !state.settings.guide_seen && table.you && table.stage !== "waiting";
  if (guiding && scoredHand())
    queueMicrotask(() => state.settings.guide_seen || changeSettings({ guide_seen: true }));
  const text = guiding && table.you && !scoredHand() ? advice(table, table.you, moment) : null;
  showMessage("guide", text, () => [icon("help"), h("p", {}, text), dismiss]);
  if (text && !said.has(text)) announce(text);
  said.add(text);
}

/**
 * @param {TableInfo} table
 * @param {Seat} you
 * @param {Moment} moment
 */
function advice({ setup: { rules } }, you, { beats, now }) {
  const contract = beatsOf(beats, "contract")[0]?.contract;
  if (wanted() === "bid")
    return "Many aces and kings? Choose Grand, to take tricks. Mostly small cards? Choose Low, to avoid them.";
  if (!contract && (now.hand?.mine?.bid || beatsOf(beats, "laid").length > 0)) {
    return `The bids are turned one by one. The first ${rules.grand_colour} card makes the hand high; four ${lowColour(rules)} cards make it low.`;
  }
  if (!contract)
    return `Welcome! ${who(company(), seatAfter(you, 2))}, across the table, is your partner. The other two play against you.`;
  if (wanted() === "card" && now.hand?.mine)
    return cardAdvice(contract, now.hand.plays.slice(4 * now.hand.winners.length), now.hand.mine.legal);
  if (contract.play === "low")
    return "This hand is low: the side with fewer tricks scores. The highest card of the suit led takes a trick.";
  if (contract.trump)
    return `Any of the ${suitName(contract.trump)} beats the other suits. Your side scores with seven tricks or more.`;
  return "Your side scores with seven tricks or more. The highest card of the suit led takes a trick.";
}
