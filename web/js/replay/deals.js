// The page for a deal of one's own: read it, look at it, choose a seat, a game and trumps, and play.

import { loadDeck } from "../deck.js";
import { writtenHand } from "../diagram.js";
import { choice, dropDown, field, form } from "../dialog.js";
import { fill, h } from "../dom.js";
import { capital, counted } from "../felt/words.js";
import { goToNewTable, readDeals } from "../host.js";
import { SEATS, suitName, suitOf } from "../notation.js";

/** @import { FoundDeal, Preset, Seat, Suit } from "../protocol.js" */

/** @typedef {Extract<FoundDeal, {type: "good"}>} Board */

/** @type {Suit[]} */
const SUITS = ["S", "H", "D", "C"];
/** Browsers limit the size of what history keeps. */
const LONGEST_KEPT = 100_000;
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
    fill(found, faults(deals, "bad"), faults(deals, "warning"), boards[0] && chooser(boards, boards[0]));
  } catch (error) {
    fill(found, trouble(/** @type {Error} */ (error).message));
  }
  found.focus({ preventScroll: true });
  found.scrollIntoView();
}

/**
 * @param {FoundDeal[]} deals
 * @param {"bad" | "warning"} type
 */
function faults(deals, type) {
  const lines = deals.flatMap((deal) => {
    if (deal.type === "good" || deal.type !== type) return [];
    return [`${deal.label ? `Board ${deal.label}, line` : "Line"} ${deal.line}: ${deal.cause}.`];
  });
  const all = deals.filter((deal) => deal.type !== "warning").length;
  const some = all === 1 ? "That deal" : `${lines.length} of the ${counted(all, "deal")}`;
  const title = type === "bad" ? `${some} cannot be played.` : "Please check what you gave.";
  const name = type === "bad" ? "Faults" : "Warnings";
  const list = h("ul", { tabindex: 0, "aria-label": name }, ...lines.map((line) => h("li", {}, line)));
  return lines.length > 0 && h("div", { class: `notice ${type} faults`, role: "alert" }, title, list);
}

/**
 * The card that the dealer turns up for each suit held: the file's, or else the lowest.
 * @param {Board} board
 * @param {Seat} dealer
 */
function cardsToTurn({ hands, turned }, dealer) {
  const cards = [...hands[dealer], ...hands[dealer].filter((card) => card === turned)];
  return new Map(cards.map((card) => [suitOf(card), card]));
}

/**
 * @param {Board[]} boards
 * @param {Board} first
 */
function chooser(boards, first) {
  /** @type {{board: Board, dealer: Seat, seat: Seat, trump: Suit | null}} */
  const chosen = { board: first, dealer: "N", seat: "S", trump: "H" };
  const [layout, dealers, trumps, failure] = [h("div", "deal"), h("div"), h("div", "stack"), h("div")];
  const games = /** @type {HTMLTemplateElement} */ (document.getElementById("games"));
  const game = h("select", {}, games.content.cloneNode(true));
  const turnsACard = () => games.dataset.turning?.split(" ").includes(game.value);
  const hasTrumps = () => turnsACard() || game.value === "rotating";
  let ownGame = game.value;
  game.addEventListener("change", () => {
    ownGame = game.value;
    showTrumps();
  });

  /** @param {Board} board */
  function show(board) {
    const { trump } = board;
    const canDeal = (/** @type {Seat} */ seat) => !trump || cardsToTurn(board, seat).has(trump);
    Object.assign(chosen, { board, dealer: board.dealer ?? SEATS.find(canDeal), trump });
    if (!trump && board.game !== "rotating") chosen.trump = "H";
    game.value = board.game ?? ownGame;
    if (trump && !hasTrumps()) game.value = "classic";
    // There, trumps need no card of the dealer's.
    if (!canDeal(chosen.dealer)) game.value = "rotating";
    fill(
      layout,
      ...SEATS.map((seat) =>
        h("div", { "data-seat": seat }, h("h3", {}, NAMES[seat]), writtenHand(board.hands[seat])),
      ),
    );
    fill(
      dealers,
      choice("The dealer", SEAT_OPTIONS, chosen.dealer, (dealer) => {
        chosen.dealer = dealer;
        showTrumps();
      }),
    );
    showTrumps();
  }
  function showTrumps() {
    const cards = cardsToTurn(chosen.board, chosen.dealer);
    const missing = turnsACard() ? SUITS.filter((suit) => !cards.has(suit)) : [];
    const suits = turnsACard() ? SUITS.filter((suit) => cards.has(suit)) : [...SUITS, null];
    if (!suits.includes(chosen.trump)) chosen.trump = suits[0] ?? null;
    /** @type {[Suit | null, string][]} */
    const options = suits.map((suit) => [suit, suit ? capital(suitName(suit)) : "No trumps"]);
    trumps.hidden = !hasTrumps();
    fill(
      trumps,
      dropDown("Trumps", options, chosen.trump, (trump) => Object.assign(chosen, { trump })),
      missing.length > 0 &&
        h(
          "p",
          "aside",
          `The dealer turns up a trump, and has no ${missing.map(suitName).join(" or ")} to turn.`,
        ),
    );
  }
  function play() {
    const { board, dealer, seat, trump } = chosen;
    // The player's usual game keeps its house rules.
    const isUsual = game.selectedOptions[0]?.defaultSelected;
    const preset = /** @type {Preset} */ (game.value);
    const rules = preset === "rotating" ? { preset, trumps: [trump] } : isUsual ? undefined : { preset };
    const turned = trump ? cardsToTurn(board, dealer).get(trump) : undefined;
    goToNewTable({
      kind: "computer",
      rules,
      practice: { from: "deal", deal: board.deal, dealer, seat, turned },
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
    trumps,
    failure,
    h("button", "button primary", "Play this deal"),
  );
  return h("section", "box", h("h2", {}, "Your deal"), h("div", "columns", layout, settings));
}

function readTyped() {
  // Back from the table then finds the deal as it was typed.
  if (text.value.length <= LONGEST_KEPT) history.replaceState({ typed: text.value }, "");
  read(new Blob([text.value]));
}

part("paste").addEventListener("submit", (event) => {
  event.preventDefault();
  readTyped();
});
text.value ||= history.state?.typed ?? "";
part("use-example").addEventListener("click", () => {
  text.value = part("example").textContent ?? "";
  readTyped();
});
file.addEventListener("change", () => file.files?.[0] && read(file.files[0]));
// So that a file that was mended can be chosen again.
file.addEventListener("click", () => Object.assign(file, { value: "" }));
