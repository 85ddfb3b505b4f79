// What the replay page shows, and the things that change it.

import { fetchReview } from "../host.js";
import { stepsOf } from "./steps.js";

/** @import { Catalogue, Replay, ReviewState, Seat } from "../protocol.js" */
/** @import { Place } from "./mistakes.js" */
/** @import { Step } from "./steps.js" */

/** Milliseconds. */
const ASK_EVERY = 350;
const CARD_PAUSE = 1300;
const TRICK_PAUSE = 2300;

/** @typedef {ReturnType<typeof createState>} State */

/**
 * @param {Replay} replay
 * @param {Catalogue} catalogue
 * @param {Seat} seat
 * @param {() => void} draw
 */
export function createState(replay, catalogue, seat, draw) {
  return {
    replay,
    catalogue,
    company: { players: replay.players, you: replay.you },
    steps: stepsOf(replay.hand),
    draw,
    /** Who sits at the bottom, and is reviewed. */
    seat,
    at: 0,
    /** Whether `at` has just gone on by one, so that the cards should move. */
    stepped: false,
    allOpen: true,
    /** On a small screen the review covers the table. */
    reviewInFront: false,
    /** @type {Place | null} The mistake that is being tried again. */
    trying: null,
    /** @type {Place[]} The viewer's own mistakes whose answers they have had. */
    answered: [],
    /** @type {ReturnType<typeof setTimeout> | null} */
    playing: null,
    /** @type {Partial<Record<Seat, ReviewState>>} */
    reviews: {},
    /** @type {string | null} */
    failure: null,
    /** @type {string | undefined} The viewer's unfinished match, if that is another. */
    matchLeft: undefined,
    /** @type {Set<Seat>} */
    asking: new Set(),
  };
}

/** @type {(state: State) => Step} */
export const stepOf = ({ steps, at }) => /** @type {Step} */ (steps[at]);

/** @type {(state: State, changes: Partial<State>) => void} */
export function change(state, changes) {
  Object.assign(state, changes).draw();
  state.stepped = false;
}

/**
 * @param {State} state
 * @param {number} step
 */
export function goTo(state, step) {
  clearTimeout(state.playing ?? undefined);
  const at = Math.max(0, Math.min(step, state.steps.length - 1));
  change(state, { at, stepped: at === state.at + 1, playing: null });
}

/**
 * Brings the table to the front, just after a card was played.
 * @param {State} state
 * @param {number | null} index The cards played before it; null for the bids.
 */
export function goToCard(state, index) {
  state.reviewInFront = false;
  goTo(
    state,
    state.steps.findIndex((step) => (index === null ? step.kind === "bids" : step.index === index)),
  );
}

/**
 * Goes to a card from the review, to which the browser's Back then returns.
 * @param {State} state
 * @param {number | null} index
 */
export function openMoment(state, index) {
  if (!history.state?.atMoment) history.pushState({ atMoment: true }, "");
  goToCard(state, index);
}

/** @param {State} state */
export function showReview(state) {
  if (history.state?.atMoment) history.back();
  else change(state, { reviewInFront: true });
}

/** @param {State} state */
export function playOrPause(state) {
  const last = state.steps.length - 1;
  /** @param {number} at */
  const show = (at) => {
    const pause = state.steps[at]?.beats.at(-1)?.type === "card" ? CARD_PAUSE : TRICK_PAUSE;
    change(state, { at, stepped: at > 0, playing: at < last ? setTimeout(show, pause, at + 1) : null });
  };
  if (state.playing) goTo(state, state.at);
  else show(state.at < last ? state.at + 1 : 0);
}

/**
 * Moves to a seat, and asks for its review until that is done.
 * @param {State} state
 * @param {Seat} seat
 */
export async function sitAt(state, seat) {
  change(state, { seat, failure: null });
  if (state.asking.has(seat)) return;
  state.asking.add(seat);
  try {
    while (state.seat === seat && !state.reviews[seat]?.done) {
      const next = await fetchReview(state.replay.table, state.replay.hand.number, seat);
      // Another node of the server may be less far on.
      if (next.done || next.progress >= (state.reviews[seat]?.progress ?? 0)) {
        change(state, { reviews: { ...state.reviews, [seat]: next } });
      }
      if (!next.done) await new Promise((resume) => setTimeout(resume, ASK_EVERY));
    }
  } catch (error) {
    if (state.seat === seat) change(state, { failure: /** @type {Error} */ (error).message });
  }
  state.asking.delete(seat);
}
