// The line above the hand: what is happening, and the one next step.

import { icon, suitSign } from "../deck.js";
import { button, h, refill, setAttributes } from "../dom.js";
import { callButton, TAP_AGAIN, turnWords } from "../felt/choosing.js";
import { contractName, does, listed, who } from "../felt/words.js";
import { cardName, colourOf, isCard } from "../notation.js";
import { act, move, suitLed } from "./moves.js";
import { backToNight } from "./night.js";
import { clockReading, company, currentHint, isMyTurn, mySeat, state, update, wanted } from "./state.js";

/** @import { Felt } from "../felt/felt.js" */
/** @import { Call, Seat } from "../protocol.js" */

const PRIMARY = { class: "button primary" };

/** What to do on one's turn. */
export function instruction() {
  if (wanted() === "bid") return "Your bid: grand or low?";
  return turnWords(suitLed(), state.moment?.now.hand?.mine?.legal ?? []);
}

/**
 * What the player would press to make a bid or play a card.
 * @param {string} choice
 */
export function choiceName(choice) {
  const mine = state.moment?.now.hand?.mine;
  return choice === mine?.grand ? "Grand" : choice === mine?.low ? "Low" : cardName(choice);
}

/** What is going on when it is not one's turn. */
function happening() {
  const { moment, table, settled } = state;
  const beat = moment?.beats.at(-1);
  const people = company();
  if (!moment || !beat || beat.type === "score") return "";
  if (settled && table?.stage === "closed")
    return table.booking ? "The organiser has stopped this table" : "This match was put away";
  if (beat.type === "cut")
    return `${beat.dealer ? `${does(people, beat.dealer, "cut")} lowest` : "Equal cards cut again"}. Tap to skip`;
  if (beat.type === "laid") return "Turning the bids";
  if (beat.type === "bid")
    return beat.grand ? `${does(people, beat.seat, "grand")}!` : `${does(people, beat.seat, "bid")} low`;
  if (beat.type === "trick") return `${does(people, beat.winner, "take")} the trick`;
  if (beat.type === "deal" && !settled) return does(people, beat.dealer, "deal");
  if (beat.type === "contract")
    return `${contractName(beat.contract)}: ${does(people, beat.contract.leader, "lead")}`;
  const awaited = settled ? moment.now.awaiting.filter((seat) => table?.seats[seat]?.player) : [];
  if (awaited.length > 0) return `Waiting for ${listed(awaited.map((seat) => who(people, seat)))}`;
  return "";
}

/** Someone whose turn it is, who has lost their connection, and for whom a computer may be asked to play. */
export function absentee() {
  const { table, moment, settled } = state;
  if (!settled || !table?.you || table.setup.rated || table.stage !== "playing") return undefined;
  return moment?.now.awaiting.find((seat) => {
    const player = table.seats[seat];
    return player?.player && !player.connected && !player.covered;
  });
}

/** @param {Seat} seat */
export const coverButton = (seat) =>
  button(`Let the computer play for ${who(company(), seat)}`, () => act({ type: "cover", seat }), {
    icon: "computer",
  });

export const resumeButton = () => button("I’m back", () => act({ type: "resume" }), PRIMARY);

const clock = h("span", { class: "clock", role: "timer" });

/** @param {Felt} felt */
export function drawPrompt({ prompt, step }) {
  const seconds = isMyTurn() ? clockReading() : null;
  refill(clock, seconds, () => (seconds === null ? [] : [icon("clock"), `${seconds} s`]));

  const scored = state.moment?.beats.at(-1)?.type === "score";
  const covered = !scored && state.table?.stage === "playing" && mySeat()?.covered;
  const mine = wanted() === "bid" ? state.moment?.now.hand?.mine : null;
  const absent = !scored && !isMyTurn() && absentee();
  const closed = !scored && state.settled && state.table?.stage === "closed" && state.table.you;
  const hint = currentHint();
  const tapAgain = state.lifted && !state.moving && wanted() === "card" && TAP_AGAIN;
  const text = isMyTurn() ? tapAgain || instruction() : happening();
  setAttributes(prompt, { "data-turn": isMyTurn() });

  refill(step, covered || [mine && [mine.grand, mine.low], absent, text, hint], () => {
    if (covered) return [h("p", "line", "The computer has your seat"), resumeButton()];
    const booking = state.table?.booking;
    if (closed && booking) return [h("p", "line", text), backToNight(booking, PRIMARY)];
    if (closed)
      return [h("p", "line", text), button("Play again", () => act({ type: "play_again" }), PRIMARY)];
    if (absent) return [coverButton(absent)];
    if (!mine?.grand || !mine.low) return [text && h("p", "line", text), clock];
    return [
      bidButton("grand", mine.grand, mine.grand === hint?.choice),
      bidButton("low", mine.low, mine.low === hint?.choice),
      clock,
    ];
  });
}

/**
 * @param {Call} call
 * @param {string} bid
 * @param {boolean} hinted
 */
function bidButton(call, bid, hinted) {
  const element = callButton(call, () => move({ type: "bid", bid }));
  const suits = isCard(bid) ? [...(colourOf(bid) === "red" ? "HD" : "SC")] : [];
  element.prepend(h("span", "signs", ...suits.map(suitSign)));
  setAttributes(element, { "data-hinted": hinted });
  // Pointing at the button shows which card it would lay.
  /** @type {(lifted: string | null) => (event: PointerEvent) => void} */
  const preview = (lifted) => (event) => {
    if (event.pointerType === "mouse" && !state.moving && wanted() === "bid") update({ lifted });
  };
  element.addEventListener("pointerenter", preview(bid));
  element.addEventListener("pointerleave", preview(null));
  return element;
}
