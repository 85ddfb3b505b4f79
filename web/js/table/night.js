// A table of a club's night: the way back to the night, and on to the next table.

import { address } from "../addresses.js";
import { follow } from "../club/follow.js";
import { link } from "../dom.js";

/** @import { BookingInfo, TableInfo } from "../protocol.js" */

/**
 * @param {BookingInfo} booking
 * @param {{class: string, icon?: string}} look
 */
export const backToNight = ({ night }, look) => link("Back to the night", address.night(night), look);

/**
 * Only a change leads away, so an earlier table can be looked at again.
 * @param {TableInfo} table As it was first seen.
 */
export function followNight({ id, booking, you, stage }) {
  if (!booking) return;
  const night = address.night(booking.night);
  let place = you && stage === "playing" ? id : "";
  follow(`${night}/place`, place, (now) => {
    if (place && now !== place) location.assign(`${night}/table`);
    place = now;
  });
}
