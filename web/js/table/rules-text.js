// The rules of a table, in plain words.

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { counted } from "../felt/words.js";
import { changeSettings } from "./settings.js";
import { scoredHand, state } from "./state.js";

/** @import { Preset, Rules, Setup } from "../protocol.js" */

/** @type {Record<Preset, string>} */
export const BLURBS = {
  minnesota: "No trumps. Bid to take tricks or to avoid them.",
  "minnesota-traditional": "The same, but the grander’s right leads.",
  norwegian: "Like the traditional game, but red grands.",
  classic: "The last card dealt sets trumps.",
  rotating: "Each suit is trumps in turn.",
  short: "Games of five points, with honours.",
  robber: "Games, honours and slams for big points.",
};

/** @param {Rules} rules */
export const blurbOf = (rules) => BLURBS[rules.preset];

/** @param {Rules} rules */
export const presetOf = (rules) => state.catalogue.presets.find((each) => each.rules.preset === rules.preset);

/** @param {Rules} rules */
export function hasHouseRules(rules) {
  const usual = new Map(Object.entries(presetOf(rules)?.rules ?? rules));
  return Object.entries(rules).some(([option, value]) => value !== usual.get(option));
}

/** @param {Rules} rules */
export const titleOf = (rules) =>
  `${presetOf(rules)?.title ?? "Whist"}${hasHouseRules(rules) ? ", house rules" : ""}`;

/** @param {Rules} rules */
export const lowColour = (rules) => (rules.grand_colour === "red" ? "black" : "red");

/** @typedef {[heading: string, ...sentences: string[]]} Section */

/**
 * @param {Rules} rules
 * @returns {Section[]}
 */
function minnesotaSections(rules) {
  const lose = rules.low_scoring === "lose";
  return [
    [
      "Bidding",
      `Everyone lays one card face down: a ${rules.grand_colour} card to grand, which is to play for tricks, or a ${lowColour(rules)} card to play low, which is to avoid them.`,
      `The cards are turned one by one, starting ${rules.reveal_from === "dealer" ? "with the dealer" : "on the dealer’s left"}. The first grand makes the hand high, and the player on the grander’s ${rules.grand_lead} leads. If all four bid low, the hand is low and the dealer’s left leads. The cards go back into the hands.`,
    ],
    [
      "Scoring",
      `High: the side with seven tricks or more scores 1 point for each trick over six${rules.set_points === 2 ? ", or 2 points each if the other side granded" : ", whoever granded"}.`,
      lose
        ? "Low: the side with seven tricks or more loses 1 point for each trick over six."
        : "Low: the side with fewer tricks scores 1 point for each trick under seven.",
      `The first side to reach ${rules.target} wins${lose ? `, and a side that falls to −${rules.target} loses` : ""}.`,
    ],
  ];
}

/**
 * @param {Rules} rules
 * @returns {Section[]}
 */
function trumpSections(rules) {
  const trumps =
    rules.preset === "rotating"
      ? "Trumps change with each hand: hearts, spades, diamonds, clubs, then none."
      : "The dealer’s last card is turned up, and its suit is trumps. It joins the dealer’s hand in the first trick.";
  return [
    ["Trumps", `${trumps} A trump beats any card of another suit. The player on the dealer’s left leads.`],
    ["Scoring", ...trumpScoring(rules)],
  ];
}

/** @param {Rules} rules */
function trumpScoring({ preset, hands, target }) {
  if (preset === "short") {
    return [
      "Each trick over six scores 1 point, and 5 points win a game.",
      "Honours are the ace, king, queen and jack of trumps. A side dealt three scores 2, and all four 4, unless it began the hand on 4 or the tricks have already won the game.",
      "A game is worth 3 if the losers had nothing, 2 if they had 1 or 2, and otherwise 1. Two games win the rubber: the winners get the worth of their games and 2 more, less the worth of the losers’ game.",
    ];
  }
  if (preset === "robber") {
    return [
      "Each trick over six is an odd trick, and scores 2 points. Twelve tricks, a small slam, score 30 more; all thirteen score 60.",
      "Honours are the ace, king, queen, jack and ten of trumps. Capturing three, four or five of them scores 2, 4 or 6.",
      "Five odd tricks win a game: 50 points for a side’s first, and 70 for each later one. The rubber ends when both sides have a game, or one has three. The higher total wins.",
    ];
  }
  return [
    "Each trick over six scores 1 point.",
    hands
      ? `The side that is ahead after ${counted(hands, "hand")} wins. If the scores are level, another hand is played.`
      : `The first side to reach ${target} wins.`,
  ];
}

/** @param {Rules} rules */
export function explainRules(rules) {
  /** @type {Section[]} */
  const sections = [
    [
      "Tricks",
      "You and the player opposite are partners, and everyone has thirteen cards. One player leads a card, and the others follow in turn, in the same suit if they can and otherwise with any card.",
      "The highest card of the suit led takes the trick, with aces high. Its player leads next.",
    ],
    ...(rules.grand_colour ? minnesotaSections(rules) : trumpSections(rules)),
  ];
  return sections.flatMap(([heading, ...sentences]) => [
    h("h3", {}, heading),
    ...sentences.map((sentence) => h("p", {}, sentence)),
  ]);
}

/** @param {Setup} setup */
export function openRules({ rules, rated, clock }) {
  const guide = () => {
    dialog.close();
    changeSettings({ guide_seen: false });
  };
  const canGuide =
    state.settings.guide_seen && state.table?.you && state.table.stage === "playing" && !scoredHand();
  const dialog = openDialog(
    titleOf(rules),
    [
      ...explainRules(rules),
      h("h3", {}, "At this table"),
      h(
        "p",
        {},
        rated ? "The match is rated." : "The match is not rated.",
        clock ? ` After ${clock} seconds, a computer takes your turn.` : " There is no clock.",
      ),
    ],
    { footer: canGuide ? [button("Guide me through this hand", guide, { icon: "help" })] : undefined },
  );
}
