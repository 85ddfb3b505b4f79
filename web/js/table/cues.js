// What goes with each happening: its announcement and its sound. Also the cues that it is one's turn.

import { counted, describe, describeResult, explainScore } from "../felt/words.js";
import { sideOf } from "../notation.js";
import { celebrate } from "./celebrate.js";
import { announce, clearNotice } from "./notice.js";
import { instruction } from "./prompt.js";
import { sound } from "./sound.js";
import { clockReading, company, isMyTurn, state } from "./state.js";

/** @import { FinishedHand } from "../protocol.js" */
/** @import { Step } from "./plan.js" */

const HURRY_AT = 8;

/**
 * @param {NonNullable<Step["news"]>} news
 * @param {boolean} audible
 */
export function cue(news, audible) {
  if (news.type === "take_back") return announce("Your card is taken back.");
  if (news.type === "score") {
    const hand = state.history.find(({ number }) => number === news.number);
    return hand && cueScore(hand);
  }
  const words = describe(news, company());
  if (words) announce(words);
  if (!audible || state.table?.pace.card === 0) return;
  if (news.type === "deal" || news.type === "sweep") sound(news.type);
  else if (news.type === "card" || news.type === "bid" || news.type === "cut") sound("card");
}

/** @param {FinishedHand} hand */
function cueScore(hand) {
  if (!state.table) return;
  const { you, setup } = state.table;
  const { winner } = hand.score.after;
  announce(explainScore(hand, setup.rules.preset, company()).join(" "));
  if (winner) announce(`${describeResult(winner, company())}.`);
  if (!you) return;
  const { NS, EW } = hand.score.points;
  if (winner && winner !== "draw") {
    sound(winner === sideOf(you) ? "matchWon" : "matchLost");
    celebrate(winner === sideOf(you));
  } else {
    sound(NS > EW === (sideOf(you) === "NS") ? "handWon" : "handLost");
  }
}

let cuedPosition = -1;
let hurriedPosition = -1;

/** Runs after every update; each turn is cued once. */
export function cueTurn() {
  const position = state.moment?.now.position ?? 0;
  const myTurn = isMyTurn();
  const title = myTurn ? "▶ Your turn · Whist" : "Whist";
  if (document.title !== title) document.title = title;
  if (myTurn && position !== cuedPosition) {
    cuedPosition = position;
    clearNotice();
    announce(instruction());
    sound("turn");
  }
  const seconds = clockReading();
  if (myTurn && seconds !== null && seconds <= HURRY_AT && position !== hurriedPosition) {
    hurriedPosition = position;
    announce(`${counted(seconds, "second")} left.`);
    sound("hurry");
  }
}
