// The page for a deal of one's own: read it, look at it, choose a seat and a game, and play.

import { loadDeck } from "../deck.js";
import { choice, dropDown, field, form } from "../dialog.js";
import { fill, h } from "../dom.js";
import { counted } from "../felt/words.js";
import { goToNewTable, readDeals } from "../host.js";
import { SEATS } from "../notation.js";
import { writtenHand } from "./diagram.js";

/** @import { FoundDeal, Preset, Seat } from "../protocol.js" */

/** @typedef {Extract<FoundDeal, {type: "good"}>} Board */

const NAMES = { N: "North", E: "East", S: "South", W: "West" };
/** @type {[Seat, string][]} */
const SEAT_OPTIONS = SEATS.map((seat) => [seat, NAMES[seat]]);

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));
const [found, text, file] = [part("found"), part("text"), part("file")];

/** @param {string} message */
const trouble = (message) => h("p", { class: "notice bad", role: "alert" }, message);

/** @param {Blob} source */
async function read(source) {
  try {
    if (source.size > Number(file.dataset.mostBytes)) throw new Error(file.dataset.tooLarge);
    const [deals] = await Promise.all([readDeals(source), loadDeck()]);
    const boards = deals.filter((deal) => deal.type === "good");
    fill(found, faults(deals), boards[0] && chooser(boards, boards[0]));
  } catch (error) {
    fill(found, trouble(/** @type {Error} */ (error).message));
  }
  found.focus({ preventScroll: true });
  found.scrollIntoView();
}

/** @param {FoundDeal[]} deals */
function faults(deals) {
  const lines = deals.flatMap((deal) => (deal.type === "bad" ? [`Line ${deal.line}: ${deal.cause}.`] : []));
  const title = deals.length === 1 ? "That deal" : `${lines.length} of the ${counted(deals.length, "deal")}`;
  const list = h("ul", { tabindex: 0, "aria-label": "Faults" }, ...lines.map((line) => h("li", {}, line)));
  return (
    lines.length > 0 &&
    h("div", { class: "notice bad faults", role: "alert" }, `${title} cannot be played.`, list)
  );
}

/**
 * @param {Board[]} boards
 * @param {Board} first
 */
function chooser(boards, first) {
  const chosen = { board: first, dealer: first.dealer ?? "N", seat: /** @type {Seat} */ ("S") };
  const [layout, dealers, failure] = [h("div", "deal"), h("div"), h("div")];
  const games = /** @type {HTMLTemplateElement} */ (document.getElementById("games"));
  const game = h("select", {}, games.content.cloneNode(true));

  /** @param {Board} board */
  function show(board) {
    Object.assign(chosen, { board, dealer: board.dealer ?? "N" });
    fill(
      layout,
      ...SEATS.map((seat) =>
        h("div", { "data-seat": seat }, h("h3", {}, NAMES[seat]), writtenHand(board.hands[seat])),
      ),
    );
    fill(
      dealers,
      choice("The dealer", SEAT_OPTIONS, chosen.dealer, (dealer) => Object.assign(chosen, { dealer })),
    );
  }
  function play() {
    const { board, dealer, seat } = chosen;
    // The player's usual game keeps its house rules.
    const isUsual = game.selectedOptions[0]?.defaultSelected;
    const rules = isUsual ? {} : { rules: { preset: /** @type {Preset} */ (game.value) } };
    goToNewTable({
      kind: "computer",
      ...rules,
      practice: { from: "deal", deal: board.deal, dealer, seat },
    }).catch((error) => fill(failure, trouble(error.message)));
  }
  show(first);
  /** @type {[Board, string][]} */
  const options = boards.map((board) => [
    board,
    board.label ? `Board ${board.label}` : `The deal on line ${board.line}`,
  ]);
  const settings = form(
    "stack",
    play,
    boards.length > 1 && dropDown(`Which of the ${boards.length} deals`, options, first, show),
    choice("Your seat", SEAT_OPTIONS, chosen.seat, (seat) => Object.assign(chosen, { seat })),
    dealers,
    field("The game", game),
    failure,
    h("button", "button primary", "Play this deal"),
  );
  return h("section", "box", h("h2", {}, "Your deal"), h("div", "columns", layout, settings));
}

part("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  // One deal may be typed with a hand to a line.
  const isOneDeal = /^[^[:]*:[^[:]*$/.test(text.value);
  read(new Blob([isOneDeal ? text.value.replace(/\s+/g, " ") : text.value]));
});
part("use-example").addEventListener("click", () => {
  text.value = part("example").textContent ?? "";
  read(new Blob([text.value]));
});
file.addEventListener("change", () => file.files?.[0] && read(file.files[0]));
// So that a file that was mended can be chosen again.
file.addEventListener("click", () => Object.assign(file, { value: "" }));
