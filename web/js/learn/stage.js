// The felt of a lesson or a puzzle. It acts out what the host sends, and reports the card that is chosen.

import { h } from "../dom.js";
import { createFelt, drawFelt } from "../felt/felt.js";
import { sceneOf } from "../felt/scene.js";
import { storyOf } from "../felt/story.js";
import { describe } from "../felt/words.js";
import { bySeat, sideOf, stepsBetween } from "../notation.js";
import { announce } from "./announcer.js";

/** @import { Face, Learner, Sight } from "../protocol.js" */
/** @import { Offer } from "../felt/hand.js" */
/** @import { Beat } from "../felt/story.js" */
/** @import { Company } from "../felt/words.js" */

/** @type {Offer} */
export const NO_OFFER = { legal: [], lifted: null, hinted: null };

/** In milliseconds, at the normal speed. A learner needs longer than a player. */
const TIMES = { beat: 750, flight: 320, deal: 900 };
const SLOWNESS = { slow: 1.5, normal: 1, fast: 0.5, instant: 0 };

/** @typedef {ReturnType<typeof createStage>} Stage */

/**
 * @param {Learner} learner
 * @param {Face[]} others Clockwise from the learner's left.
 */
export function createStage({ settings, face }, others) {
  const felt = createFelt();
  const slowness = SLOWNESS[settings.speed];
  const timing = { card: TIMES.flight * slowness, deal: TIMES.deal * slowness };
  /** @type {Sight | undefined} */
  let sight;
  /** @type {Beat[]} */
  let beats = [];
  let offer = NO_OFFER;

  /** @type {(sight: Sight) => Company} */
  const companyAt = ({ seat }) => ({
    you: seat,
    players: bySeat((each) => others[stepsBetween(seat, each) - 1] ?? face),
  });

  function draw(animated = true) {
    if (!sight) return;
    const { seat, rules, score, bid } = sight;
    const scene = sceneOf(beats, { [seat]: sight.dealt }, bid ? { [seat]: bid } : {});
    const last = beats.at(-1);
    // A full trick lies there while it is talked about, and already counts.
    if (last?.type === "trick") {
      scene.tricks[sideOf(last.winner)] += 1;
      scene.lastWinner = last.winner;
    }
    // So do the bids, once the last is turned.
    if (last?.type === "bid" && last.seat === sight.shown.at(-1)?.[0]) scene.contract = sight.contract;
    felt.root.toggleAttribute("data-scoreless", score.total.NS === 0 && score.total.EW === 0);
    const turn = offer.legal.length > 0 ? [seat] : [];
    const view = { scene, bottom: seat, company: companyAt(sight), rules, score, sort: settings.sort };
    drawFelt(felt, { ...view, turn, offer }, animated ? timing : undefined);
  }

  /** @param {number} milliseconds */
  const wait = async (milliseconds) =>
    slowness > 0 && (await new Promise((resume) => setTimeout(resume, milliseconds * slowness)));

  /**
   * @param {Sight} next
   * @param {Beat[]} story Goes on from the beats that have been shown.
   */
  async function actOut(next, story) {
    [sight, offer] = [next, NO_OFFER];
    draw();
    for (const beat of story.slice(beats.length)) {
      beats = [...beats, beat];
      draw();
      const words = describe(beat, companyAt(next));
      if (words) announce(words);
      await wait(beat === story.at(-1) || !words ? TIMES.flight : TIMES.beat);
    }
  }

  /** @param {Sight} next */
  function lay(next) {
    const story = storyOf(next);
    const inProgress = next.plays.length - 4 * next.winners.length;
    [sight, offer, beats] = [next, NO_OFFER, story.slice(0, story.length - inProgress)];
  }

  return {
    root: h("div", "table", felt.root),
    felt,
    companyAt,
    /** What is on the felt, or on its way there. */
    sight: () => sight,

    /**
     * Shows a hand at once, without the trick in progress.
     * @param {Sight} next
     */
    lay(next) {
      lay(next);
      draw(false);
    },

    /**
     * Lays out another hand, and acts out the trick in progress.
     * @param {Sight} next
     */
    async open(next) {
      lay(next);
      const isDealt = next.winners.length === 0;
      felt.handNumber = isDealt ? 0 : next.number;
      draw(isDealt);
      await wait(isDealt ? TIMES.deal : TIMES.flight);
      await actOut(next, storyOf(next));
    },

    /** @param {Sight} next Later in the same hand. */
    playOn: (next) => actOut(next, storyOf(next)),

    /**
     * The same, but leaves the last trick, or the bids, lying on the table.
     * @param {Sight} next
     */
    playAndRest(next) {
      const story = storyOf(next);
      const end = story.findLastIndex(({ type }) => ["deal", "bid", "card", "trick"].includes(type));
      return actOut(next, story.slice(0, end + 1));
    },

    /** @param {Offer} next */
    offer(next) {
      offer = next;
      draw();
    },
  };
}
