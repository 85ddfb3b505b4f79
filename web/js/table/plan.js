// From the difference between two states to the steps that act it out.

import { storyOf } from "../felt/story.js";

/** @import { Now, Pace, TableInfo } from "../protocol.js" */
/** @import { Beat } from "../felt/story.js" */
/** @import { Moment } from "./state.js" */

/**
 * @typedef {object} Step
 * @property {Moment} moment
 * @property {Beat | {type: "take_back"} | null} news
 * @property {number} hold The milliseconds before the next step.
 */

/**
 * How long a card is in the air.
 * @param {Pace} pace
 */
export const flightTime = (pace) => Math.min(pace.card * 0.55, pace.trick * 0.25, 420);

/**
 * @param {Beat} beat
 * @param {Pace} pace
 */
function holdOf(beat, pace) {
  const flight = flightTime(pace);
  return {
    cut: pace.cut,
    deal: pace.deal,
    laid: pace.reveal / 2,
    bid: beat.type === "bid" && beat.grand ? pace.reveal * 1.5 : pace.reveal,
    contract: flight,
    card: flight,
    trick: pace.trick - flight,
    sweep: flight,
    score: 0,
  }[beat.type];
}

/**
 * What has been shown of the hand that is in play now. When one is dealt again, only its cut stands.
 * @param {Moment} from
 * @param {Now} now
 */
function beatsShared({ now: { hand }, beats }, now) {
  if (hand?.number !== now.hand?.number) return [];
  return hand?.hash === now.hand?.hash ? beats : beats.filter((beat) => beat.type === "cut");
}

/**
 * @param {Moment | null} from Where the steps planned so far will end.
 * @param {Now} now
 * @param {Pick<TableInfo, "cut" | "pace">} table
 * @returns {Step[]}
 */
export function plan(from, now, { cut, pace }) {
  const story = now.hand ? storyOf(now.hand, now.hand.number === 1 ? cut : null) : [];
  if (!from)
    return [{ moment: { now, beats: story, score: now.score, animated: false }, news: null, hold: 0 }];

  const before = beatsShared(from, now);
  const differs = before.findIndex((beat, index) => JSON.stringify(beat) !== JSON.stringify(story[index]));
  const kept = differs < 0 ? before.length : differs;
  const finished = story.at(-1)?.type === "score";

  /** @param {number} count */
  const after = (count) => ({
    now,
    beats: story.slice(0, count),
    // The score waits for the last trick to be shown.
    score: finished && count < story.length ? from.score : now.score,
    animated: true,
  });

  /** @type {Step[]} */
  const steps = story
    .slice(kept)
    .map((beat, index) => ({ moment: after(kept + index + 1), news: beat, hold: holdOf(beat, pace) }));
  if (differs >= 0)
    steps.unshift({ moment: after(kept), news: { type: "take_back" }, hold: flightTime(pace) });
  return steps.length > 0 ? steps : [{ moment: after(kept), news: null, hold: 0 }];
}
