// The two boards on the felt: the match's score, and the hand's contract and tricks.

import { icon, suitSign } from "../deck.js";
import { figure, h, refill, spoken } from "../dom.js";
import { otherSide, sideOf } from "../notation.js";
import { contractName, counted, sideName } from "./words.js";

/** @import { Contract, Rules, Score, Seat, Side } from "../protocol.js" */
/** @import { Scene } from "./scene.js" */
/** @import { Company } from "./words.js" */

/** @type {(bottom: Seat) => [Side, Side]} */
export const sidesFrom = (bottom) => [sideOf(bottom), otherSide(sideOf(bottom))];

/** @param {Rules} rules */
export const isRubber = ({ preset }) => preset === "short" || preset === "robber";

/**
 * The figure that players watch: in the English rubber the total stays at nil until the end.
 * @type {(score: Score, rules: Rules) => Record<Side, number>}
 */
export const runningScore = (score, rules) =>
  rules.preset === "short" && !score.winner ? score.game : score.total;

/**
 * @param {Record<Side, number>} counts
 * @returns {Side | null}
 */
const ahead = ({ NS, EW }) => (NS === EW ? null : NS > EW ? "NS" : "EW");

/**
 * @param {HTMLElement} board
 * @param {{score: Score, rules: Rules, bottom: Seat, company: Company, number: number, caption?: string[]}} view
 */
export function drawScore(board, { score, rules, bottom, company, number, caption }) {
  const points = runningScore(score, rules);
  const leader = (rules.preset === "short" ? ahead(score.games) : null) ?? ahead(points);
  const sides = sidesFrom(bottom);
  const names = sides.map((side) => sideName(company, side));
  const [full, brief] = caption ?? status(score, rules, sides, Math.max(1, number));
  refill(board, [score, rules, sides, names, full], () => [
    h("p", "score-title", h("b", {}, brief)),
    h(
      "div",
      "score-sides",
      ...sides.map((side, index) =>
        h(
          "div",
          { class: "score-side", "data-ahead": side === leader },
          h("span", "side-name", names[index]),
          h("b", "points", String(points[side]).replace("-", "−")),
          side === leader && figure("leading", "lead-mark", icon("star")),
        ),
      ),
    ),
    h("p", "status", full),
  ]);
}

/**
 * How the match stands: in full, and in the few letters that a small board has room for.
 * @param {Score} score
 * @param {Rules} rules
 * @param {Side[]} sides
 * @param {number} number
 */
function status(score, rules, sides, number) {
  /** @param {Record<Side, number>} counts */
  const both = (counts) => sides.map((side) => counts[side]).join("–");
  const games = `Games ${both(score.games)}`;
  if (score.winner) return ["Match over", "Final score"];
  if (rules.preset === "short") return [`${games} · 5 wins`, games];
  if (rules.preset === "robber") return [`${games} · odd ${both(score.game)}`, games];
  if (!rules.hands) return [`Hand ${number} · first to ${rules.target}`, `Score to ${rules.target}`];
  if (number > rules.hands) return ["Deciding hand", "Decider"];
  return [`Hand ${number} of ${rules.hands}`, `Hand ${number} of ${rules.hands}`];
}

/**
 * @param {HTMLElement} board
 * @param {{scene: Scene, bottom: Seat, company: Company}} view
 */
export function drawTally(board, { scene, bottom, company }) {
  const { contract, tricks } = scene;
  const more = ahead(tricks);
  const winning = more && contract?.play === "low" ? otherSide(more) : more;
  const sides = sidesFrom(bottom);
  const names = sides.map((side) => sideName(company, side));
  board.dataset.pack = String(packOf(scene.number));
  refill(board, [contract, tricks, sides, names], () => [
    contractPlaque(contract),
    ...sides.map((side, index) =>
      h(
        "div",
        { class: "tally-side", "data-ahead": side === winning },
        h("span", "side-name", names[index]),
        figure(counted(tricks[side], "trick"), "piles", ...piles(tricks[side])),
        h("b", { "aria-hidden": "true" }, String(tricks[side])),
        side === winning && spoken("winning the hand"),
      ),
    ),
  ]);
}

/**
 * Which pack a hand is dealt from.
 * @param {number} number
 */
export const packOf = (number) => (Math.max(1, number) + 1) % 2;

/**
 * Seven places are always drawn, since the seventh trick decides the hand.
 * @param {number} taken
 */
const piles = (taken) =>
  Array.from({ length: Math.max(7, taken) }, (_, index) => h("i", index < taken ? "taken" : {}));

/** @param {Contract | null} contract */
function contractPlaque(contract) {
  if (!contract) return h("p", "contract", h("b", {}, "Tricks"));
  const { play, trump } = contract;
  return h(
    "p",
    { class: "contract", "data-play": trump ? "trump" : play },
    trump ? suitSign(trump) : icon(play === "low" ? "arrow-down" : "arrow-up"),
    h("b", {}, contractName(contract)),
    " ",
    h("span", {}, trump ? "are trumps" : play === "low" ? "avoid tricks" : "take tricks"),
  );
}
