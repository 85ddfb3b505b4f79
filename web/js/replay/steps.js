// The places where a replay can stop: the deal, the bids, each card, and the score.

import { storyOf } from "../felt/story.js";

/** @import { FinishedHand } from "../protocol.js" */
/** @import { Beat } from "../felt/story.js" */

/**
 * @typedef {object} Step
 * @property {"deal" | "bids" | "card" | "score"} kind
 * @property {Beat[]} beats All so far.
 * @property {Beat[]} told Those that this step adds.
 * @property {number | null} index For a card, how many were played before it.
 * @property {number} played
 */

/** @param {FinishedHand} hand */
export function stepsOf(hand) {
  const story = storyOf(hand);
  /** @type {Step[]} */
  const steps = [];
  let played = 0;
  for (const [position, beat] of story.entries()) {
    if (beat.type === "card") played += 1;
    const kind = kindEndedBy(beat, story[position + 1]);
    if (!kind) continue;
    const beats = story.slice(0, position + 1);
    const told = beats.slice(steps.at(-1)?.beats.length ?? 0);
    steps.push({ kind, beats, told, index: kind === "card" ? played - 1 : null, played });
  }
  return steps;
}

/**
 * @param {Beat} beat
 * @param {Beat | undefined} next
 * @returns {Step["kind"] | null}
 */
function kindEndedBy(beat, next) {
  switch (beat.type) {
    case "deal":
      return "deal";
    case "bid":
      return next?.type === "bid" ? null : "bids";
    case "card":
      return next?.type === "trick" ? null : "card";
    case "trick":
      return "card";
    case "score":
      return "score";
    default:
      return null;
  }
}

/** @param {Step} step */
export function nameOf({ kind, index }) {
  const trick = `Trick ${Math.floor((index ?? 0) / 4) + 1}`;
  return { deal: "The deal", bids: "The bids", card: trick, score: "The score" }[kind];
}
