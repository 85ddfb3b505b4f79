// The end of a match on the ladder leads on to the next rung.

import { address } from "../addresses.js";
import { button, link } from "../dom.js";
import { fetchNextRung, goToNewTable } from "../host.js";
import { seatAfter, sideOf } from "../notation.js";
import { attempt } from "./notice.js";
import { update } from "./state.js";

/** @import { Rung, TableInfo, Winner } from "../protocol.js" */

/** @type {Rung | null | undefined} Null at the top; undefined until the host has said. */
let next;
let asked = false;

/**
 * Whether the player is alone against a pair of one computer player.
 * @param {TableInfo} table
 */
export function isOnLadder({ kind, you, seats, practice }) {
  if (kind !== "computer" || !you || practice) return false;
  return seats[seatAfter(you, 1)]?.avatar === seats[seatAfter(you, 3)]?.avatar;
}

/**
 * What follows a match that was won on the ladder. Null after any other.
 * @param {TableInfo} table
 * @param {Winner | null} winner
 */
export function climb(table, winner) {
  if (!table.you || winner !== sideOf(table.you) || !isOnLadder(table)) return null;
  if (!asked) {
    asked = true;
    // Without an answer, the button to the ladder's page still leads on.
    fetchNextRung().then(
      (rung) => {
        next = rung;
        update();
      },
      () => {},
    );
  }
  return { next, news: next === null && "You have reached the top of the ladder." };
}

/**
 * @param {TableInfo} table
 * @param {Rung | null | undefined} rung
 */
export function ladderSteps({ setup: { rules } }, rung) {
  const primary = { class: "button primary" };
  if (!rung) return [link("The ladder", address.ladder, primary)];
  const play = () =>
    attempt(goToNewTable({ kind: "computer", rules, computers: rung.computers, trial: true }));
  return [link("The ladder", address.ladder), button(`Next: ${rung.name}`, play, primary)];
}
