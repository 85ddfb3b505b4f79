// The felt at one step of the replay.

import { writtenHand } from "../diagram.js";
import { h, refill } from "../dom.js";
import { createFelt, drawFelt } from "../felt/felt.js";
import { sceneOf } from "../felt/scene.js";
import { bySeat, clockwise, isCard, SEATS, sideOf } from "../notation.js";
import { remarkOn } from "./remarks.js";
import { goToCard, stepOf } from "./state.js";

/** @import { Scene } from "../felt/scene.js" */
/** @import { State } from "./state.js" */

const GLIDE = { card: 320, deal: 0 };

/** @param {State} state */
export function createStage(state) {
  const felt = createFelt();
  const plaques = felt.seats.map((place) => place.root.insertBefore(h("div", "plaque"), place.fan));
  felt.hand.root.addEventListener("click", ({ target }) => {
    const card = target instanceof Element && target.closest("[data-card]")?.getAttribute("data-card");
    if (card) goToCard(state, state.replay.hand.plays.indexOf(card));
  });
  // It is not dealt out again each time the page opens.
  felt.handNumber = state.replay.hand.number;

  function draw() {
    const { replay, seat, company, allOpen } = state;
    const step = stepOf(state);
    const scene = sceneAt(state);
    const { hands } = scene;
    const own = hands[seat];
    const better = remarkOn(state, step)?.better ?? [];
    for (const [steps, holder] of clockwise(seat).entries()) {
      const cards = hands[holder];
      const written = holder !== seat && typeof cards !== "number";
      refill(/** @type {HTMLElement} */ (plaques[steps]), written && [cards, better], () => [
        written && writtenHand(cards, better),
      ]);
    }
    const last = step.told.findLast((beat) => beat.type === "card");
    const held = typeof own === "number" ? [] : own;
    const view = {
      scene: { ...scene, hands: bySeat((each) => (allOpen && each !== seat ? 0 : hands[each])) },
      bottom: seat,
      company,
      rules: replay.rules,
      score: step.kind === "score" ? replay.hand.score.after : replay.score_before,
      sort: replay.settings.sort,
      turn: last ? [last.seat] : [],
      offer: { legal: held, lifted: null, hinted: better.find((card) => held.includes(card)) ?? null },
    };
    drawFelt(felt, view, state.stepped ? GLIDE : undefined);
  }
  return { root: h("div", "table", felt.root), draw };
}

/**
 * @param {State} state
 * @returns {Scene}
 */
function sceneAt(state) {
  const { replay, seat, allOpen } = state;
  const { kind, beats } = stepOf(state);
  const open = allOpen ? SEATS : [seat];
  const dealt = Object.fromEntries(open.map((each) => [each, replay.dealt[each]]));
  const bids = kind === "bids" ? Object.fromEntries(open.map((each) => [each, replay.bids[each]])) : {};
  const scene = sceneOf(beats, dealt, bids);
  if (kind === "bids") {
    for (const laid of scene.centre.filter(({ card }) => !card)) {
      const bid = bids[laid.seat];
      if (bid && isCard(bid)) Object.assign(laid, { card: bid, tag: "Not turned" });
    }
    scene.contract = replay.hand.contract;
  }
  if (kind === "deal" && replay.hand.shown.length === 0) scene.contract = replay.hand.contract;

  // A replay stops on the full trick, and sweeps it only as the next card is led.
  const last = beats.at(-1);
  if (last?.type === "trick") scene.tricks[sideOf(last.winner)] += 1;
  scene.sweptTo = kind === "score" || beats.at(-2)?.type === "sweep" ? scene.lastWinner : null;
  scene.lastWinner = null;
  if (kind === "score") scene.hands = bySeat((each) => dealt[each] ?? 0);
  return scene;
}
