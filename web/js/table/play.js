// The match in play: turns the page's state into the felt's plain data.

import { createFelt, drawFelt } from "../felt/felt.js";
import { sceneOf } from "../felt/scene.js";
import { beatsOf, storyOf } from "../felt/story.js";
import { bySeat, SEATS } from "../notation.js";
import { legalCards } from "./moves.js";
import { flightTime } from "./plan.js";
import { drawPrompt } from "./prompt.js";
import { drawRedeal } from "./redeal.js";
import { clockReading, company, currentHint, secondsLeft, state } from "./state.js";

/** @import { HandInfo, Seat, TableInfo } from "../protocol.js" */
/** @import { Note } from "../felt/seat.js" */
/** @import { Moment } from "./state.js" */

export const felt = createFelt();

/** The card that this player laid, kept for while the bids are being turned. */
let myBid = /** @type {string | null} */ (null);

/** @type {string | undefined} */
let dealShown;

/**
 * Chosen and shared deals have no target. On a phone, only the board tells them from the real match.
 * @param {TableInfo} table
 * @param {number} number
 */
function captionOf({ contest, practice, booking }, number) {
  if (booking) return undefined;
  if (contest?.type === "daily") return Array(2).fill(`Hand ${number} of ${contest.hands}`);
  if (contest) return ["Challenge · one hand", "Challenge"];
  return practice ? ["Practice · one hand", "Practice"] : undefined;
}

/**
 * @param {TableInfo} table
 * @param {Moment} moment
 */
export function drawPlay(table, moment) {
  const { you, pace } = table;
  const { hand } = moment.now;
  if (hand?.mine && (hand.mine.bid || !hand.contract)) myBid = hand.mine.bid;
  // A hand that is dealt again keeps its number, by which the felt knows a new deal.
  if (hand?.thrown_in_by && hand.hash !== dealShown) felt.handNumber = 0;
  dealShown = hand?.hash;
  const laid = SEATS.filter((seat) => hand?.laid[seat]).map((seat) => [seat, seat === you ? myBid : null]);
  const dealt = you && hand ? { [you]: cardsDealt(hand, you) } : {};
  const scored = moment.beats.at(-1)?.type === "score";
  const turn = state.settled && !scored && table.stage === "playing" ? moment.now.awaiting : [];

  drawFelt(
    felt,
    {
      scene: sceneOf(moment.beats, dealt, Object.fromEntries(laid)),
      bottom: you ?? "S",
      company: company(),
      rules: table.setup.rules,
      score: moment.score,
      caption: captionOf(table, hand?.number ?? 1),
      sort: state.settings.sort,
      turn,
      offer: { legal: legalCards(), lifted: state.lifted, hinted: currentHint()?.choice ?? null },
      notes: bySeat((seat) => noteOn(table, seat, turn.includes(seat))),
    },
    moment.animated ? { card: flightTime(pace), deal: pace.deal } : undefined,
  );
  drawPrompt(felt);
  drawRedeal();
}

/**
 * @param {HandInfo} hand
 * @param {Seat} you
 */
function cardsDealt(hand, you) {
  const played = beatsOf(storyOf(hand), "card").filter(({ seat }) => seat === you);
  return [...(hand.mine?.cards ?? []), ...played.map(({ card }) => card)];
}

/**
 * @param {TableInfo} table
 * @param {Seat} seat
 * @param {boolean} awaited
 * @returns {Note | null}
 */
function noteOn(table, seat, awaited) {
  const player = table.seats[seat];
  if (!player?.player || seat === table.you) return null;
  if (player.covered && table.stage === "playing") return { icon: "computer", text: "Computer plays" };
  const seconds = awaited ? secondsLeft() : null;
  if (!player.connected) return { icon: "offline", text: seconds === null ? "Away" : `Away, ${seconds} s` };
  return awaited && clockReading() !== null ? { icon: "clock", text: `${seconds} s` } : null;
}
