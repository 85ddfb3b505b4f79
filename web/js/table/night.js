// A table of a club's night: the way back to the night, and on to the next table.

import { address } from "../addresses.js";
import { followPlace, followTonight, goToPlace, rememberPlace } from "../club/tonight.js";
import { link } from "../dom.js";
import { sideOf } from "../notation.js";
import { shownHistory, update } from "./state.js";

/** @import { BookingInfo, TableInfo } from "../protocol.js" */

let isAwaited = false;

/**
 * @param {BookingInfo} booking
 * @param {{class: string, icon?: string}} look
 */
export const backToNight = ({ night }, look) => link("Back to the night", address.night(night), look);

/**
 * @param {BookingInfo} booking
 * @param {TableInfo} table
 */
export function afterRound({ round }, { you }) {
  const hands = shownHistory();
  const ours = hands.reduce((sum, { tricks }) => sum + tricks[sideOf(you ?? "S")], 0);
  const countsTricks = you && hands.length > 0 && hands.every(({ shown }) => shown.length === 0);
  return [
    countsTricks
      ? `The night counts tricks: your side took ${ours} of ${13 * hands.length}.`
      : `That was round ${round}.`,
    isAwaited ? "Every result is in, and the others wait for you to go on." : "",
  ].join(" ");
}

/**
 * Only a change leads away, so an earlier table can be looked at again.
 * @param {TableInfo} table As it was first seen.
 */
export function followNight({ id, booking, you, stage }) {
  if (!booking) return void followTonight();
  let place = you && stage === "playing" ? id : "";
  if (place) rememberPlace(booking.night, place);
  followPlace(booking.night, place, (now, awaited) => {
    if (place && now !== place) goToPlace(booking.night);
    [place, isAwaited] = [now, awaited];
    update();
  });
}
