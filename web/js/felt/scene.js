// Where every card lies after some beats of a hand.

import { bySeat, clockwise, isCard, SEATS, sideOf } from "../notation.js";

/** @import { Contract, Seat, Side } from "../protocol.js" */
/** @import { Beat } from "./story.js" */

/**
 * A card in the middle of the table.
 * @typedef {object} Laid
 * @property {Seat} seat
 * @property {string | null} card A card or a bid's marker; null while it is face down.
 * @property {string} [tag] A word shown on it.
 * @property {boolean} [best] It wins the trick, the cut or the bidding.
 */

/**
 * @typedef {object} Scene
 * @property {number} number The hand's, or 0 before the deal.
 * @property {Seat | null} dealer
 * @property {Contract | null} contract
 * @property {Record<Seat, string[] | number>} hands The cards held, or just how many.
 * @property {Laid[]} centre In the order that they were laid.
 * @property {Seat | null} sweptTo Where the cards that have just left the centre went, if not home.
 * @property {Seat | null} lastWinner
 * @property {Record<Side, number>} tricks
 */

/**
 * @param {Beat[]} beats
 * @param {Partial<Record<Seat, string[]>>} dealt The hands that the viewer may see, as they were dealt.
 * @param {Partial<Record<Seat, string | null>>} [bids] The bids laid so far; null where one is secret.
 * @returns {Scene}
 */
export function sceneOf(beats, dealt, bids = {}) {
  /** @type {Scene} */
  const scene = {
    number: 0,
    dealer: null,
    contract: null,
    hands: bySeat(() => 0),
    centre: [],
    sweptTo: null,
    lastWinner: null,
    tricks: { NS: 0, EW: 0 },
  };
  /** @type {string | null} */
  let turned = null;
  for (const beat of beats) {
    if (beat.type === "deal") {
      scene.hands = bySeat((seat) => dealt[seat] ?? 13);
      turned = beat.turned;
    }
    advance(scene, beat);
  }
  if (scene.dealer && scene.number > 0) {
    if (!scene.contract) layBids(scene, beats, bids);
    if (turned && !scene.lastWinner && scene.centre.length < 3) {
      take(scene, scene.dealer, turned);
      scene.centre.unshift({ seat: scene.dealer, card: turned, tag: "Turned up" });
    }
  }
  return scene;
}

/**
 * @param {Scene} scene
 * @param {Beat} beat
 */
function advance(scene, beat) {
  scene.sweptTo = null;
  switch (beat.type) {
    case "cut":
      scene.dealer = beat.dealer;
      scene.centre = SEATS.filter((seat) => beat.cards[seat]).map((seat) => ({
        seat,
        card: beat.cards[seat],
        ...(seat === beat.dealer && { tag: "Deals", best: true }),
      }));
      break;
    case "deal":
      scene.number = beat.number;
      scene.dealer = beat.dealer;
      scene.centre = [];
      scene.sweptTo = beat.dealer;
      break;
    case "contract":
      scene.contract = beat.contract;
      break;
    case "card":
      take(scene, beat.seat, beat.card);
      scene.centre.push({ seat: beat.seat, card: beat.card });
      break;
    case "trick":
      scene.centre = beat.cards.map((played) => ({ ...played, best: played.seat === beat.winner }));
      break;
    case "sweep":
      scene.centre = [];
      scene.sweptTo = beat.winner;
      scene.lastWinner = beat.winner;
      scene.tricks[sideOf(beat.winner)] += 1;
      break;
  }
}

/**
 * @param {Scene} scene
 * @param {Beat[]} beats
 * @param {Partial<Record<Seat, string | null>>} bids
 */
function layBids(scene, beats, bids) {
  const allLaid = beats.some((beat) => beat.type === "laid");
  for (const seat of clockwise(scene.dealer ?? "N").filter((each) => allLaid || each in bids)) {
    const shown = beats.find((beat) => beat.type === "bid" && beat.seat === seat);
    if (shown?.type === "bid") {
      take(scene, seat, shown.bid);
      scene.centre.push({ seat, card: shown.bid, tag: shown.grand ? "Grand" : "Low", best: shown.grand });
    } else {
      take(scene, seat, bids[seat] ?? null);
      scene.centre.push({ seat, card: null });
    }
  }
}

/**
 * @param {Scene} scene
 * @param {Seat} seat
 * @param {string | null} card
 */
function take(scene, seat, card) {
  if (card && !isCard(card)) return;
  const held = scene.hands[seat];
  scene.hands[seat] = typeof held === "number" ? held - 1 : held.filter((each) => each !== card);
}
