// The four chairs of a waiting table, and the host's choices for each.

import { closeDialog, openDialog } from "../dialog.js";
import { button, h, refill } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { placeOf } from "../felt/trick.js";
import { clockwise, SEATS, seatAfter } from "../notation.js";
import { act } from "./moves.js";
import { isHost, state } from "./state.js";

/** @import { Action, Seat, TableInfo } from "../protocol.js" */

export const chairs = h("div", { class: "chairs", role: "group", "aria-label": "Seats" });

/** @param {TableInfo} table */
export function drawChairs(table) {
  const { you, host, seats, held, setup, group } = table;
  refill(chairs, [you, host, seats, held, setup, group?.bench], () => [
    ...clockwise(you ?? "S").map((seat) => chair(table, seat)),
    h("p", "seating", setup.cut_for_partners ? "Partners will be cut" : "Partners sit opposite"),
  ]);
}

/**
 * @param {TableInfo} table
 * @param {Seat} seat
 */
function chair(table, seat) {
  const { you, host } = table;
  const [player, held] = [table.seats[seat], table.held[seat]];
  const rating = player?.rating && `${player.rating.value}${player.rating.provisional ? "?" : ""}`;
  const hosts = Boolean(host) && player?.player === host?.player;
  const nameless = hosts && !host?.named;
  const facts = [
    seat === you && !nameless && "You",
    hosts && (!nameless || seat === you) && "Host",
    player && !player.player && "Computer",
    player?.player && !player.connected && "Away",
    rating,
  ];
  const small = { class: "button small" };
  const control = isHost()
    ? (seat !== you || table.group?.bench.length) &&
      button(player || held ? "Change" : "Choose", () => openChair(seat), small)
    : you &&
      !player &&
      !held &&
      !table.setup.cut_for_partners &&
      button("Sit here", () => act({ type: "sit", seat }), small);
  if (control) control.dataset.key = seat;
  const name = nameless ? (seat === you ? "You" : "The host") : (player?.name ?? held?.name ?? "Empty seat");
  const face = player ?? held;
  const where = held && whereabouts(table, held.player);
  const awaited = Boolean(where) && where !== "Here";
  return h(
    "div",
    {
      class: "chair",
      role: "group",
      "aria-label": awaited ? `Waiting for ${name}` : name,
      "data-place": placeOf(you ?? "S", seat),
      "data-held": awaited,
    },
    face ? avatarImage(face.avatar) : h("span", "avatar vacant"),
    h("bdi", "name", name),
    h("small", {}, where ?? facts.filter(Boolean).join(" · ")),
    control || null,
  );
}

/** @param {Seat} seat */
function openChair(seat) {
  const { table, catalogue } = state;
  if (!table) return;
  const [player, held] = [table.seats[seat], table.held[seat]];
  const opposite = seatAfter(table.you ?? "S", 2);
  /** @type {(label: string, avatar: string, detail: string, action: Action) => HTMLElement} */
  const candidate = (label, avatar, detail, action) => {
    const item = button(label, async () => (await act(action)) && closeDialog(), { class: "item character" });
    item.prepend(avatarImage(avatar));
    item.append(h("small", {}, detail));
    return item;
  };
  const partner = async () => {
    if (table.setup.cut_for_partners)
      await act({ type: "configure", setup: { ...table.setup, cut_for_partners: false } });
    if (seat !== opposite) await act({ type: "swap", a: seat, b: opposite });
    closeDialog();
  };
  const empty = async () => (await act({ type: "assign", seat, computer: null })) && closeDialog();
  const bench = (table.group?.bench ?? []).map(({ person, resting }) =>
    candidate(person.name, person.avatar, resting ? "Wants just to watch" : "On the bench", {
      type: "place",
      player: person.player,
      seat,
    }),
  );
  const cast = catalogue.cast
    .filter(({ id }) => !SEATS.some((each) => table.seats[each]?.avatar === id))
    .map(({ id, name, level, style }) =>
      candidate(`${name}, level ${level}`, id, style, { type: "assign", seat, computer: id }),
    );
  const canPartner =
    player &&
    table.you &&
    seat !== table.you &&
    !table.setup.rated &&
    (seat !== opposite || table.setup.cut_for_partners);
  openDialog(player?.name ?? (held ? `Waiting for ${held.name}` : "Empty seat"), [
    bench.length > 0 && h("div", {}, h("h3", {}, "Give this seat to"), ...bench),
    canPartner && button("Make my partner", partner, { icon: "swap" }),
    (player || held) && button("Empty this seat", empty, { icon: "close" }),
    !player?.player && h("div", {}, h("h3", {}, "Seat a computer player"), ...cast),
  ]);
}

/**
 * Of someone for whom a seat is kept. Whoever comes by the link is on the bench until they press "Join", or the match
 * starts.
 * @param {TableInfo} table
 * @param {number} player
 */
export function whereabouts({ group }, player) {
  const come = group?.bench.find(({ person }) => person.player === player);
  return come ? (come.resting ? "Just watching" : "Here") : "Not here";
}
