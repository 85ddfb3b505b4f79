// Hints and take-backs. The first in a match says what help does to the player's results.

import { catchUp, latest } from "./director.js";
import { holdForcedCard } from "./forced.js";
import { move } from "./moves.js";
import { notify } from "./notice.js";
import { state } from "./state.js";

const STILL_COUNTS = "The match still counts, marked “with help”.";
/** The computer players may move while a take-back is on its way; there are only three. */
const TRIES = 4;

let hintIsFirstHelp = false;

const isFirstHelp = () =>
  !state.table?.practice && !latest()?.hand?.helped && !state.history.some((hand) => hand.helped);

export function askForHint() {
  if (state.moving) return;
  hintIsFirstHelp = isFirstHelp();
  move({ type: "hint" });
}

/** @param {string} reason */
export const explainHint = (reason) => (hintIsFirstHelp ? `${reason} ${STILL_COUNTS}` : reason);

/** Cards that are still moving, or a full trick that is still in sight, do not stand in the way. */
export const canTakeBack = () => Boolean(latest()?.hand?.mine?.can_take_back);

export async function takeBack() {
  const first = isFirstHelp();
  for (let tries = 0; tries < TRIES && canTakeBack() && !state.moving; tries += 1) {
    catchUp();
    holdForcedCard();
    const refusal = await move({ type: "take_back" });
    if (!refusal && first) notify(STILL_COUNTS);
    if (refusal?.cause !== "late") return;
  }
}
