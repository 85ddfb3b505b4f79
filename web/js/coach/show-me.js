// "Show me": two cards played out side by side, a trick at a time, on one likely layout of the hidden cards.

import { cardFace } from "../deck.js";
import { writtenCard, writtenHand } from "../diagram.js";
import { dropDown, openDialog } from "../dialog.js";
import { button, figure, fill, h, refill, setAttributes, setVariables, spoken } from "../dom.js";
import { createTrick, drawTrick, placeOf } from "../felt/trick.js";
import { capital, counted, does, signed, who } from "../felt/words.js";
import { bySeat, cardName, clockwise, seatAfter, sideOf, stepsBetween, suitName } from "../notation.js";

/** @import { Child } from "../dom.js" */
/** @import { Company } from "../felt/words.js" */
/** @import { Line, ShowMe } from "../protocol.js" */

/**
 * @typedef {object} Showing
 * @property {(other?: string) => Promise<ShowMe>} load Gets a card only if the player picks one of `others`.
 * @property {Company} [company]
 * @property {string} [betterLabel] A word or two above each card.
 * @property {string} [otherLabel]
 * @property {string[]} [others] The cards that the better one can be compared with.
 * @property {Child} [note] The reason.
 * @property {(() => void) | undefined} [onClose]
 */

/** Long enough to read two tricks. */
const WATCHING_PAUSE = 4500;
const PLACES = ["You", "Left", "Partner", "Right"];

/** @param {Showing} showing */
export function openShowMe(showing) {
  const [outcomes, tricks, rest] = [h("div", "two-lines"), h("div", "two-lines"), h("div", "stack")];
  const [heading, status] = [h("p", "likely"), h("p", { class: "spoken", role: "status" })];
  const layout = h("section", "stack");
  const controls = h("div", "show-controls");
  const dialog = openDialog("Show me", [outcomes, heading, tricks, layout, rest, showing.note, status], {
    footer: [controls],
    class: "show-me",
  });
  /** @type {ShowMe | undefined} */
  let shown;
  /** The tricks played so far: none while the layout is looked at. */
  let at = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let watching;
  let loads = 0;

  /** @type {(other?: string) => Promise<void>} */
  async function load(other) {
    const ticket = ++loads;
    goTo(0);
    fill(heading, "The coach is playing both cards out…");
    const answer = await showing.load(other).catch((/** @type {Error} */ error) => error);
    if (ticket !== loads) return;
    if (answer instanceof Error) {
      fill(status, answer.message);
      return fill(
        heading,
        answer.message,
        " ",
        button("Try again", () => load(other), { class: "button small" }),
      );
    }
    const isFirst = !shown;
    shown = answer;
    fill(outcomes, ...outcomeBoxes(answer, showing));
    refill(rest, answer.other.card, () => [comparing(answer, showing, load), h("p", "aside", odds(answer))]);
    goTo(0);
    if (isFirst) controls.querySelector("[data-key=Next]")?.closest("button")?.focus();
  }

  /** @type {(step: number, goesOn?: boolean) => void} */
  function goTo(step, goesOn = false) {
    clearTimeout(watching);
    if (!shown || !dialog.open) return;
    const [show, company, last] = [shown, companyOf(shown, showing), shown.better.tricks.length];
    at = Math.max(0, Math.min(step, last));
    watching = goesOn && at < last ? setTimeout(goTo, WATCHING_PAUSE, at + 1, true) : undefined;
    const lines = [show.better, show.other];
    const title = at === 0 ? "One likely layout." : `Trick ${13 - last + at} of 13,`;
    const gloss = at === 0 ? " The hidden cards are a guess." : " on one likely layout.";
    fill(heading, h("b", {}, title), gloss);
    refill(tricks, [at, show.other.card], () =>
      at === 0 ? [] : lines.map((line) => trickOf(show, line, at, company)),
    );
    refill(layout, [at === 0, show.hands, show.other.card], () => [
      at > 0 && h("h3", {}, "The cards at the start"),
      layoutOf(show, company),
    ]);
    const told = lines.map(
      (line) =>
        `After the ${cardName(line.card)}: ${at === 0 ? result(show, line).join(", ") : story(show, line, at, company)}.`,
    );
    fill(status, [title + gloss, ...told].join(" "));
    refill(controls, [Boolean(watching), at === last], () => buttons(at === last));
    setAttributes(controls.firstElementChild ?? controls, { "aria-disabled": String(at === 0) });
    (at > 0 ? tricks : outcomes).scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} isOver */
  function buttons(isOver) {
    const back = button("Back", () => goTo(at - 1));
    const watch = button(watching ? "Pause" : "Watch", () =>
      watching ? goTo(at) : goTo(isOver ? 1 : at + 1, true),
    );
    const next = button(isOver ? "Done" : "Next", () => (isOver ? dialog.close() : goTo(at + 1)), {
      class: "button primary",
    });
    setAttributes(back, { "data-repeats": true });
    setAttributes(watch, { "data-key": "Watch" });
    setAttributes(next, { "data-key": "Next", "data-repeats": !isOver });
    return [back, watch, next];
  }

  dialog.addEventListener("keydown", ({ key, target, altKey }) => {
    const step = { ArrowLeft: at - 1, ArrowRight: at + 1 }[key];
    if (step !== undefined && !altKey && !(target instanceof HTMLSelectElement)) goTo(step);
  });
  dialog.addEventListener("close", () => showing.onClose?.());
  load();
  return dialog;
}

/** @type {(show: ShowMe, showing: Showing) => Company} */
const companyOf = ({ seat }, { company }) =>
  company ?? {
    you: seat,
    players: bySeat((each) => ({ name: PLACES[stepsBetween(seat, each)] ?? "", avatar: "" })),
  };

/** @type {(show: ShowMe, company: Company) => string} */
const sideWord = ({ seat }, company) => (seat === company.you ? "Your side" : `${who(company, seat)}’s side`);

/** @type {(show: ShowMe, line: Line) => [tricks: string, points: string]} */
const result = ({ seat }, { taken, points }) => [
  counted(taken[sideOf(seat)], "trick"),
  `${signed(points)} ${Math.abs(points) === 1 ? "point" : "points"}`,
];

/** @type {(show: ShowMe, showing: Showing) => HTMLElement[]} */
function outcomeBoxes(show, { betterLabel = "Better", otherLabel = "Instead" }) {
  /** @type {(line: Line, rival: Line, label: string) => HTMLElement} */
  const box = (line, rival, label) => {
    const [tricks, points] = result(show, line);
    return h(
      "div",
      { class: "outcome", "data-ahead": line.points > rival.points },
      figure(cardName(line.card), "card", cardFace(line.card)),
      h("p", {}, h("span", {}, label), spoken(": "), h("b", {}, tricks), spoken(", "), h("span", {}, points)),
    );
  };
  return [box(show.better, show.other, betterLabel), box(show.other, show.better, otherLabel)];
}

/** @type {(line: Line, at: number) => Line["tricks"][number]} */
const trickAt = ({ tricks }, at) => /** @type {Line["tricks"][number]} */ (tricks[at - 1]);

/** @type {(show: ShowMe, line: Line, at: number, company: Company) => string} */
function tally(show, line, at, company) {
  const side = sideOf(show.seat);
  const won = line.tricks.slice(0, at).filter(({ winner }) => sideOf(winner) === side).length;
  return `${sideWord(show, company)} has ${show.taken[side] + won}`;
}

/** @type {(show: ShowMe, line: Line, at: number, company: Company) => string} */
function story(show, line, at, company) {
  const { leader, cards, winner } = trickAt(line, at);
  const played = cards.map((card, steps) => `${who(company, seatAfter(leader, steps))}, ${cardName(card)}`);
  return `${played.join("; ")}. ${does(company, winner, "take")} it. ${tally(show, line, at, company)}`;
}

/** @type {(show: ShowMe, line: Line, at: number, company: Company) => HTMLElement} */
function trickOf(show, line, at, company) {
  const { leader, cards, winner } = trickAt(line, at);
  const centre = cards.map((card, steps) => {
    const seat = seatAfter(leader, steps);
    return { seat, card, best: seat === winner };
  });
  const trick = createTrick();
  drawTrick(trick, { centre, bottom: show.seat, pack: 0, company });
  setAttributes(trick.root, { "aria-label": `After the ${cardName(line.card)}` });
  // The cards come down in turn, after any that were there already.
  const lying = at === 1 ? show.on_table.length : 0;
  for (const [steps, { element }] of [...trick.cards.values()].entries())
    setVariables(element, { turn: steps < lying ? -1 : steps - lying });
  return h(
    "div",
    "line-trick",
    h("div", "patch", trick.root),
    h("p", {}, `${who(company, leader)} led. `, h("b", {}, `${who(company, winner)} won.`)),
    h("p", {}, `${tally(show, line, at, company)}.`),
  );
}

/** @type {(show: ShowMe, company: Company) => HTMLElement} */
function layoutOf({ seat, hands, better, other, contract, on_table }, company) {
  const places = clockwise(seat).map((each) =>
    h(
      "div",
      { "data-place": placeOf(seat, each) },
      h("bdi", {}, who(company, each)),
      writtenHand(hands[each], [better.card, other.card]),
    ),
  );
  const aim = contract.play === "low" ? "Low: avoid tricks" : "High: take tricks";
  const middle = h(
    "div",
    "layout-middle",
    contract.trump ? `${capital(suitName(contract.trump))} are trumps` : aim,
    on_table.length > 0 && h("span", "row", spoken("On the table:"), ...on_table.map(writtenCard)),
  );
  return h("div", "layout", ...places, middle);
}

/** @type {(show: ShowMe, showing: Showing, load: (other: string) => unknown) => Child} */
function comparing({ other }, { others = [] }, load) {
  /** @type {[string, string][]} */
  const options = others.map((card) => [card, `The ${cardName(card)}`]);
  return others.length > 1 && dropDown("Compare with", options, other.card, load);
}

/** @param {ShowMe} show */
function odds({ layouts, better_on, worse_on, better, other }) {
  const [first, second] = [better, other].map(({ card }) => cardName(card));
  return `The coach tried ${layouts} layouts that fit the play so far. The ${first} did better on ${better_on}, the ${second} on ${worse_on}, and the rest came out level.`;
}
