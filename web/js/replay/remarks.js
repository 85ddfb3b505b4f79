// What the review has to say about one step.

import { h } from "../dom.js";
import { counted, does } from "../felt/words.js";
import { cardName } from "../notation.js";
import { isUntried, mistakeAt } from "./mistakes.js";

/** @import { BidReview, Call, CardReview, MomentKind, Principle, Review, Verdict } from "../protocol.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { State } from "./state.js" */
/** @import { Step } from "./steps.js" */

/**
 * @typedef {object} Remark
 * @property {Verdict | MomentKind | "unturned"} kind
 * @property {string} text
 * @property {string[]} better The cards to point out.
 * @property {Principle | null} [principle]
 * @property {Mistake} [mistake]
 * @property {boolean} [untried] The answer is kept back.
 */

/** @type {Record<Remark["kind"], string>} */
const LABELS = {
  forced: "No choice",
  best: "Best",
  fine: "Fine",
  mistake: "Mistake",
  well_played: "Well played",
  unlucky: "Unlucky",
  swing: "Turning point",
  unturned: "Not turned over",
};

/** @param {Remark["kind"]} kind */
export const chip = (kind) => h("span", { class: "chip", "data-kind": kind }, LABELS[kind]);

/** @type {(state: State) => Review | undefined} */
export const reviewOf = ({ reviews, seat }) => reviews[seat]?.review;

/**
 * @param {State} state
 * @param {Step} step
 * @returns {Remark | null}
 */
export function remarkOn(state, { kind, index }) {
  const review = reviewOf(state);
  if (!review) return null;
  const mistake = mistakeAt(state, kind === "bids" ? "bid" : (index ?? -1));
  if (mistake) return { kind: "mistake", mistake, ...remarkOnMistake(state, review, mistake) };
  if (kind === "bids") return review.bid && remarkOnBid(state, review.bid);
  if (kind !== "card") return null;
  const own = review.cards.find((card) => card.index === index);
  const swing = review.swings.find((each) => each.index === index);
  const moment = review.moments.find((each) => each.index === index);
  const better = swing?.best ?? [];
  if (moment) return { kind: moment.kind, text: moment.reason, better };
  if (swing) return { kind: own ? "unlucky" : "swing", text: swing.reason, better };
  return own ? remarkOnSoundCard(own) : null;
}

/** @type {(state: State, review: Review, mistake: Mistake) => Omit<Remark, "kind">} */
function remarkOnMistake(state, { swings, all_seen }, mistake) {
  if (isUntried(state, mistake.place)) return { text: challenge(mistake.place), better: [], untried: true };
  if ("bid" in mistake) {
    const { champion, reason, principle } = mistake.bid;
    return { text: `${reason} The champion would bid ${champion}.`, better: [], principle };
  }
  const { index, card, champion, reason, principle } = mistake.card;
  const lost = swings.find((swing) => swing.index === index)?.tricks;
  const isKnown = all_seen[index] !== null && all_seen[index + 1] !== null;
  const luck = ` As the cards really lay, the ${cardName(card)} ${lost ? `cost ${counted(lost, "trick")}` : "did no harm"}.`;
  return { text: reason + (isKnown ? luck : ""), better: [champion], principle };
}

/** @param {Mistake["place"]} place */
export const challenge = (place) =>
  place === "bid" ? "Look at your cards once more." : "There was a better card. Can you find it?";

/** @type {(card: CardReview) => Remark} */
function remarkOnSoundCard({ verdict, champion, reason, principle }) {
  if (verdict !== "fine") return { kind: verdict, text: reason, better: [], principle };
  const text = `The champion prefers the ${cardName(champion)}, but the difference is small or uncertain.`;
  return { kind: verdict, text, better: [champion] };
}

/** @type {(bid: BidReview, call: Call) => Verdict} */
export const verdictOnCall = (bid, call) => (call === bid.champion ? "best" : bid.other_call);

/**
 * @param {State} state
 * @param {BidReview} bid
 * @returns {Remark}
 */
export function remarkOnBid({ replay, seat, company }, bid) {
  const call = replay.calls[seat];
  const turned = replay.hand.shown.some(([bidder]) => bidder === seat);
  const kind = call && turned ? verdictOnCall(bid, call) : "unturned";
  const laid = call ? `${does(company, seat, "bid")} ${call}. ` : "";
  const choice = call === bid.champion ? "" : `The champion would bid ${bid.champion}. `;
  return { kind, text: laid + choice + bid.reason, better: [] };
}
