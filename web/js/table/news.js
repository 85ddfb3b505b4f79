// Telling the whole table who has come, gone or changed seats.

import { closeDialog } from "../dialog.js";
import { SEATS } from "../notation.js";
import { flash } from "./chat.js";
import { announce } from "./notice.js";
import { isInvitationOpen } from "./people.js";
import { sound } from "./sound.js";
import { peopleAt, state } from "./state.js";
import { isTransferOpen } from "./transfer.js";

/** @import { Seat, TableInfo } from "../protocol.js" */

/**
 * @param {TableInfo} before
 * @param {TableInfo} after
 */
export function tellChanges(before, after) {
  if (before.stage === "waiting" && after.stage !== "waiting") return isTransferOpen() || closeDialog();
  if (after.rematch_by && !before.rematch_by) announce(`${after.rematch_by} would like to play again.`);
  for (const seat of SEATS) announcePresence(before, after, seat);
  tellOfKnocks(before, after);

  const news = [
    ...SEATS.map((seat) => seatNews(before, after, seat)),
    ...benchNews(before, after),
    hostNews(before, after),
  ];
  const text = news.filter(Boolean).join(" ");
  if (!text) return;
  announce(text);
  flash({ text });
}

/**
 * @param {TableInfo} before
 * @param {TableInfo} after
 * @param {Seat} seat
 */
function announcePresence(before, after, seat) {
  const player = after.seats[seat];
  if (!player?.player || (seat === after.you && !player.covered)) return;
  const was = SEATS.map((each) => before.seats[each]).find((each) => each?.player === player.player);
  if (!was) {
    if (after.stage === "waiting") announce(`${player.name} has joined.`);
  } else if (player.covered && !was.covered) announce(`The computer is playing for ${player.name}.`);
  else if (player.connected !== was.connected)
    announce(`${player.name} is ${player.connected ? "back" : "away"}.`);
}

/**
 * @param {TableInfo} before
 * @param {TableInfo} after
 * @param {Seat} seat
 */
function seatNews(before, after, seat) {
  const [was, is] = [before.seats[seat], after.seats[seat]];
  if (!was || !is || was.player === is.player || (after.stage === "waiting" && !was.player)) return null;
  // A seat that is kept for someone has a negative id.
  if (was.player && was.player < 0) return seat === after.you ? null : `${is.name} is here.`;
  if (is.player && is.player < 0) return null;
  const namesakes = was.player && is.player && was.name.toLowerCase() === is.name.toLowerCase();
  if (seat === after.you) return namesakes ? "You have your seat back." : `You take ${was.name}’s seat.`;
  if (seat === before.you) return null;
  return namesakes ? `${is.name} now plays from another device.` : `${is.name} takes ${was.name}’s seat.`;
}

/**
 * @param {TableInfo} before
 * @param {TableInfo} after
 */
function benchNews(before, after) {
  const known = new Set([state.me?.id, ...peopleAt(before).map(({ player }) => player)]);
  const bench = before.group && after.stage !== "waiting" ? (after.group?.bench ?? []) : [];
  const come = bench.filter(({ person, resting }) => !known.has(person.player) && !resting);
  return come.map(({ person }) => `${person.name} is on the bench.`);
}

/**
 * @param {TableInfo} before
 * @param {TableInfo} after
 */
function hostNews(before, { host, group, stage }) {
  if (!host || !before.host || host.player === before.host.player || (!group && stage !== "waiting"))
    return null;
  return host.player === state.me?.id ? "You are now the host." : `${host.name} is now the host.`;
}

/**
 * @param {TableInfo} before
 * @param {TableInfo} after
 */
function tellOfKnocks(before, after) {
  for (const knock of after.you ? (after.group?.knocks ?? []) : []) {
    const was = before.group?.knocks.find(({ person }) => person.player === knock.person.player);
    const losesSeat =
      knock.claims === after.you && knock.time_left !== null && (was?.time_left ?? null) === null;
    // There are only seconds to refuse, so nothing may hide the question.
    if (losesSeat) closeDialog();
    if (was && !losesSeat) continue;
    // Whoever holds out the QR code is waiting for this knock, and the dialog would hide it.
    if (isInvitationOpen()) closeDialog();
    announce(
      losesSeat ? "Your seat is about to go to another device." : `${knock.person.name} asks to be let in.`,
    );
    sound(losesSeat ? "hurry" : "chat");
  }
}
