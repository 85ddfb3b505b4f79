// The log of every bid, card, trick and score, and the look at the last trick.

import { suitSign } from "../deck.js";
import { openDialog } from "../dialog.js";
import { figure, h, refill } from "../dom.js";
import { packOf } from "../felt/boards.js";
import { beatsOf, storyOf } from "../felt/story.js";
import { createTrick, drawTrick } from "../felt/trick.js";
import { describe, describeResult, explainScore, who } from "../felt/words.js";
import { cardName, suitOf } from "../notation.js";
import { company, shownHistory, state } from "./state.js";

/** @import { TableInfo } from "../protocol.js" */
/** @import { Beat, Played } from "../felt/story.js" */

const earlier = h("div");
const current = h("div");
export const logPanel = h(
  "div",
  { class: "lines log", tabindex: 0, role: "group", "aria-label": "All that has happened" },
  earlier,
  current,
);

/** @param {TableInfo} table */
export function drawLog(table) {
  const beats = state.moment?.beats ?? [];
  const number = state.moment?.now.hand?.number ?? 1;
  const finished = shownHistory().filter((hand) => hand.number < number);
  refill(earlier, [finished.length, company()], () =>
    finished.flatMap((hand) =>
      handLines(table, hand.number, storyOf(hand, hand.number === 1 ? table.cut : null)),
    ),
  );
  refill(current, [number, beats, company()], () => handLines(table, number, beats));
}

/**
 * @param {TableInfo} table
 * @param {number} number
 * @param {Beat[]} beats
 */
function handLines(table, number, beats) {
  const lines = beats.flatMap((beat) => {
    if (beat.type === "card") return [];
    if (beat.type === "trick") return [trickLine(beat.cards, beat)];
    const text = beat.type === "score" ? scoreLine(table, number) : describe(beat, company());
    return text ? [h("li", beat.type === "score" ? "scored" : {}, text)] : [];
  });
  const unfinished = beatsOf(beats, "card").slice(4 * beatsOf(beats, "trick").length);
  if (unfinished.length > 0) lines.push(trickLine(unfinished));
  return [h("h3", {}, `Hand ${number}`), h("ol", {}, ...lines)];
}

/**
 * @param {TableInfo} table
 * @param {number} number
 */
function scoreLine(table, number) {
  const hand = state.history.find((each) => each.number === number);
  if (!hand) return null;
  const { winner } = hand.score.after;
  const result = winner ? [`${describeResult(winner, company())}.`] : [];
  return [...explainScore(hand, table.setup.rules.preset, company()), ...result].join(" ");
}

/**
 * @param {Played[]} cards
 * @param {Extract<Beat, {type: "trick"}>} [trick]
 */
function trickLine(cards, trick) {
  const chips = cards.map(({ seat, card }) =>
    h(
      "span",
      { class: "play", "data-best": seat === trick?.winner },
      h("bdi", {}, who(company(), seat)),
      figure(
        cardName(card),
        `chip ink-${suitOf(card)}`,
        card.charAt(1).replace("T", "10"),
        suitSign(suitOf(card)),
      ),
    ),
  );
  return h(
    "li",
    "log-trick",
    h("div", "plays", ...chips),
    trick && h("small", {}, describe(trick, company())),
  );
}

export const lastTrick = () => beatsOf(state.moment?.beats ?? [], "trick").at(-1);

export function openLastTrick() {
  const last = lastTrick();
  if (!last) return;
  const people = company();
  const trick = createTrick();
  drawTrick(trick, {
    centre: last.cards.map((played) => ({
      ...played,
      tag: who(people, played.seat),
      best: played.seat === last.winner,
    })),
    bottom: people.you ?? "S",
    pack: packOf(state.moment?.now.hand?.number ?? 1),
    company: people,
  });
  const leader = who(people, last.cards[0]?.seat ?? last.winner);
  openDialog(
    "Last trick",
    [h("div", "patch", trick.root), h("p", {}, `${leader} led. ${who(people, last.winner)} took the trick.`)],
    { class: "narrow" },
  );
}
