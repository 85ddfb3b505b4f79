// Shows the server's states one step at a time, and hurries when it falls behind.

import { cue } from "./cues.js";
import { plan } from "./plan.js";
import { send } from "./socket.js";
import { state, update } from "./state.js";

/** @import { Now, TableInfo } from "../protocol.js" */
/** @import { Step } from "./plan.js" */

/** With more steps than these waiting, they are shown faster, or at once. */
const BEHIND = 9;
const FAR_BEHIND = 24;

/** @type {Step[]} */
const queue = [];
let timer = 0;

/**
 * @param {Now} now
 * @param {TableInfo} table
 */
export function show(now, table) {
  const from = queue.at(-1)?.moment ?? state.moment ?? beforeTheDeal(now);
  const steps = plan(from, now, table);
  // Once the screen has caught up, only a card is still landing, and nothing need wait for that.
  if (state.settled) clearTimeout(timer);
  queue.push(...steps);
  if (state.settled || !timer) advance();
}

/**
 * A page that opens on a fresh deal shows it being dealt, but not again after a reload.
 * @param {Now} now
 */
function beforeTheDeal(now) {
  const { hand, score } = now;
  if (!hand || hand.plays.length > 0 || hand.shown.length > 0 || hand.mine?.bid) return null;
  if (history.state?.dealt === hand.hash) return null;
  return { now: { ...now, hand: null }, beats: [], score, animated: false };
}

/** The newest state, which the screen may not have reached. */
export const latest = () => (queue.at(-1)?.moment ?? state.moment)?.now;

/** Shows the newest state at once. */
export function catchUp() {
  clearTimeout(timer);
  advance(true);
  for (const motion of document.getAnimations())
    if (motion.effect?.getComputedTiming().endTime !== Infinity) motion.finish();
}

/** A tap skips the cut and the deal. */
export function skipOpening() {
  const beat = state.moment?.beats.at(-1)?.type;
  if (state.settled || (beat !== "cut" && beat !== "deal")) return;
  catchUp();
  if (state.table?.you) send({ type: "skip" });
}

function advance(atOnce = false) {
  timer = 0;
  for (let step = queue.shift(); step; step = queue.shift()) {
    const { moment, news } = step;
    const skip = atOnce || document.hidden || queue.length > FAR_BEHIND;
    const hold = skip ? 0 : step.hold / (queue.length > BEHIND ? 3 : 1);
    // A player need not wait for the last card to land, but must see a whole hand before choosing from it.
    const settled = queue.length === 0 && (hold === 0 || news?.type !== "deal");
    if (news?.type === "deal") history.replaceState({ ...history.state, dealt: moment.now.hand?.hash }, "");
    if (news) cue(news, !skip);
    update({ moment: skip ? { ...moment, animated: false } : moment, settled });
    if (hold > 0) {
      timer = window.setTimeout(() => advance(), hold);
      return;
    }
  }
  if (!state.settled) update({ settled: true });
}
