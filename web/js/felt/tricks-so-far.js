// All that has been shown so far in a hand: the bids or the turned card, and each trick.

import { writtenCard } from "../diagram.js";
import { openDialog } from "../dialog.js";
import { h, spoken } from "../dom.js";
import { clockwise } from "../notation.js";
import { beatsOf, storyOf } from "./story.js";
import { describe, who } from "./words.js";

/** @import { Seat } from "../protocol.js" */
/** @import { HandSoFar, Played } from "./story.js" */
/** @import { Company } from "./words.js" */

/**
 * @param {HandSoFar} hand
 * @param {Company} company
 */
export function openTricks(hand, company) {
  const story = storyOf(hand);
  const opening = story.filter(({ type }) => ["deal", "bid", "contract"].includes(type));
  const played = beatsOf(story, "card");
  const seats = clockwise(company.you ?? "S");
  const rows = Array.from({ length: Math.ceil(played.length / 4) }, (_, index) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, String(index + 1)),
      ...seats.map((seat) => cell(played.slice(4 * index, 4 * index + 4), seat, hand.winners[index])),
    ),
  );
  const names = seats.map((seat) => h("th", { scope: "col" }, who(company, seat)));
  const heading = h("tr", {}, h("th", { scope: "col" }, spoken("Trick")), ...names);
  openDialog("The play so far", [
    rows.length > 0 && h("table", "tricks", h("thead", {}, heading), h("tbody", {}, ...rows)),
    rows.length > 0 && h("p", "aside", "An arrow marks the card that was led. The winning card is framed."),
    h("p", {}, opening.flatMap((beat) => describe(beat, company) ?? []).join(" ")),
  ]);
}

/**
 * @param {Played[]} trick
 * @param {Seat} seat
 * @param {Seat | undefined} winner
 */
function cell(trick, seat, winner) {
  const card = trick.find((played) => played.seat === seat)?.card;
  const [led, won] = [trick[0]?.seat === seat, winner === seat];
  const marked = card && h("span", { "data-led": led, "data-won": won }, writtenCard(card));
  return h("td", {}, marked, led && spoken(", led"), won && spoken(", won"));
}
