// A player's place: their cards, and under them an avatar and a name.

import { avatarUrl, cardBack, cardFace, icon } from "../deck.js";
import { figure, h, refill, setAttributes, setVariables, spoken } from "../dom.js";
import { cardName } from "../notation.js";

/**
 * @typedef {object} SeatView
 * @property {string} name
 * @property {string} avatar
 * @property {string[] | number} held
 * @property {number} pack
 * @property {boolean} dealer
 * @property {boolean} grander
 * @property {boolean} turn
 * @property {Note | null} note
 */

/** @typedef {{icon: string, text: string}} Note */
/** @typedef {ReturnType<typeof createSeat>} SeatPlace */

/** @param {string} place "bottom", "left", "top" or "right". */
export function createSeat(place) {
  const fan = h("div", "fan");
  const portrait = h("div", "portrait");
  const name = h("div", "name");
  const note = h("div", "note");
  const plate = h("div", "plate", portrait, name, note);
  const root = h("div", { class: "seat", "data-place": place, role: "group" }, fan, plate);
  return { root, fan, portrait, name, note };
}

/**
 * @param {SeatPlace} seat
 * @param {SeatView} view
 */
export function drawSeat(seat, view) {
  const { avatar, dealer, grander, note } = view;
  setAttributes(seat.root, { "aria-label": view.name, "data-turn": view.turn });
  drawFan(seat.fan, view.held, view.pack);
  refill(seat.portrait, [avatar, dealer, grander], () => [
    avatarImage(avatar),
    dealer && badge("dealer", "Dealer"),
    grander && badge("grander", "Granded"),
  ]);
  refill(seat.name, [view.name, view.turn], () => [
    h("bdi", {}, view.name),
    view.turn && spoken(", to play"),
  ]);
  refill(seat.note, note, () => (note ? [icon(note.icon), h("span", {}, note.text)] : []));
}

/** @param {string} id */
export const avatarImage = (id) =>
  h("img", { class: "avatar", src: avatarUrl(id), alt: "", draggable: "false" });

/**
 * @param {string} name
 * @param {string} label
 */
function badge(name, label) {
  const element = figure(label, `badge ${name}`, icon(name));
  element.title = label;
  return element;
}

/**
 * Backs are kept from one drawing to the next, so that the fan closes smoothly.
 * @param {HTMLElement} fan
 * @param {string[] | number} held
 * @param {number} pack
 */
function drawFan(fan, held, pack) {
  const open = typeof held !== "number";
  const count = open ? held.length : held;
  fan.classList.toggle("open", open);
  refill(fan, open ? held : pack, () =>
    open ? held.map((card) => figure(cardName(card), "card", cardFace(card))) : [],
  );
  while (fan.children.length > count) fan.lastElementChild?.remove();
  while (fan.children.length < count) fan.append(h("span", "card", cardBack(pack)));
  setVariables(fan, { count });
  for (const [index, card] of [...fan.children].entries()) {
    if (card instanceof HTMLElement) setVariables(card, { index });
  }
}
