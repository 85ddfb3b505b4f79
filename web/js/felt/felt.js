// The whole table, drawn from plain data. What moves is worked out from the difference between the scene
// drawn last and the new one.

import { cardBack } from "../deck.js";
import { h, refill, setAttributes, setVariables } from "../dom.js";
import { clockwise, sortHand, stepsBetween } from "../notation.js";
import { drawScore, drawTally, packOf } from "./boards.js";
import { createHand, drawHand } from "./hand.js";
import { canMove, dealOut } from "./motion.js";
import { createSeat, drawSeat } from "./seat.js";
import { createTrick, drawTrick } from "./trick.js";

/** @import { Rules, Score, Seat, Settings, SortOrder } from "../protocol.js" */
/** @import { Offer } from "./hand.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Note, SeatPlace } from "./seat.js" */
/** @import { Company } from "./words.js" */

/**
 * @typedef {object} FeltView
 * @property {Scene} scene
 * @property {Seat} bottom
 * @property {Company} company
 * @property {Rules} rules
 * @property {Score} score
 * @property {string[]} [caption] In place of how the match stands: in full, and in a few letters.
 * @property {SortOrder} sort
 * @property {Seat[]} turn
 * @property {Offer} [offer]
 * @property {Partial<Record<Seat, Note | null>>} [notes]
 */

/** @typedef {ReturnType<typeof createFelt>} Felt */

/** @type {Note} */
const TOOK_LAST = { icon: "check", text: "Took last trick" };

// After a resize or a turn, WebKit can keep the old shape's media queries until something outside the table
// is laid out.
addEventListener("resize", () => {
  document.body.getBoundingClientRect();
  const probe = document.body.appendChild(h("div", {}, "."));
  probe.getBoundingClientRect();
  probe.remove();
});

/** Put `root` in an element of the class "table". `prompt` and its `step` are left for the page to fill. */
export function createFelt() {
  const step = h("div", "step");
  const parts = {
    score: h("div", { class: "board score", role: "group", "aria-label": "Score" }),
    tally: h("div", { class: "board tally", role: "group", "aria-label": "Tricks" }),
    seats: ["bottom", "left", "top", "right"].map(createSeat),
    trick: createTrick(),
    prompt: h("div", "prompt", step),
    step,
    hand: createHand(),
    spare: h("div", "spare-pack"),
  };
  const { score, tally, seats, trick, prompt, hand, spare } = parts;
  const places = seats.map((seat) => seat.root);
  const root = h("div", "felt", score, tally, spare, ...places, trick.root, prompt, hand.root);
  return { ...parts, root, handNumber: 0 };
}

/**
 * Shows a player's choice of cloth and cards.
 * @param {Pick<Settings, "theme" | "four_colour" | "large_cards">} settings
 */
export function applyLook({ theme, four_colour, large_cards }) {
  setAttributes(document.documentElement, {
    "data-theme": theme,
    "data-deck": four_colour && "four",
    "data-cards": large_cards && "large",
  });
}

/**
 * @param {Felt} felt
 * @param {FeltView} view
 * @param {{card: number, deal: number}} [timing] In milliseconds; without it nothing moves.
 */
export function drawFelt(felt, view, timing) {
  const { scene, bottom, company } = view;
  const pack = packOf(scene.number);
  const dealing = scene.number > 0 && scene.number !== felt.handNumber;
  felt.handNumber = scene.number;
  const motion = timing && canMove(timing.card) ? timing : undefined;
  setVariables(felt.root, { glide: motion?.card ?? 0 });

  /** @param {Seat} seat */
  const held = (seat) => {
    const cards = scene.hands[seat];
    return typeof cards === "number" ? cards : sortHand(cards, view.sort);
  };
  /** @param {Seat} seat */
  const rectOf = (seat) => placeAt(felt, bottom, seat).portrait.getBoundingClientRect();

  // The trick goes first, while a card that is played can still be found in the hand.
  drawTrick(
    felt.trick,
    { centre: scene.centre, bottom, pack, company },
    motion && {
      duration: motion.card,
      gather: scene.sweptTo !== null,
      to: ({ seat }) => rectOf(scene.sweptTo ?? seat),
      from: ({ seat, card }) => {
        const own = felt.hand.cards.get(card ?? (seat === bottom ? (view.offer?.lifted ?? "") : ""));
        return own?.firstElementChild?.getBoundingClientRect() ?? rectOf(seat);
      },
    },
  );
  const owner = bottom === company.you ? "Your" : `${company.players[bottom].name}’s`;
  setAttributes(felt.hand.root, { "aria-label": `${owner} hand` });
  drawHand(felt.hand, held(bottom), pack, view.offer);
  for (const seat of clockwise(bottom)) {
    drawSeat(placeAt(felt, bottom, seat), {
      ...company.players[seat],
      held: seat === bottom ? 0 : held(seat),
      pack,
      dealer: seat === scene.dealer,
      grander: seat === scene.contract?.grander,
      turn: view.turn.includes(seat),
      note: view.notes?.[seat] ?? (seat === scene.lastWinner ? TOOK_LAST : null),
    });
  }
  drawScore(felt.score, { ...view, number: scene.number });
  drawTally(felt.tally, view);
  refill(felt.spare, pack, () => [h("span", "card", cardBack(1 - pack))]);

  if (dealing && motion && scene.dealer) {
    dealOut(inDealingOrder(felt, bottom, scene.dealer), rectOf(scene.dealer), motion.deal);
  }
}

/** @type {(felt: Felt, bottom: Seat, seat: Seat) => SeatPlace} */
const placeAt = (felt, bottom, seat) => /** @type {SeatPlace} */ (felt.seats[stepsBetween(bottom, seat)]);

/**
 * @param {Felt} felt
 * @param {Seat} bottom
 * @param {Seat} dealer
 */
function inDealingOrder(felt, bottom, dealer) {
  const hands = [...clockwise(dealer).slice(1), dealer].map((seat) =>
    seat === bottom ? felt.hand.root.querySelectorAll(".slot") : placeAt(felt, bottom, seat).fan.children,
  );
  const rounds = Array.from({ length: 13 }, (_, round) => hands.map((cards) => cards[round]));
  return rounds.flat().filter((card) => card instanceof HTMLElement);
}
