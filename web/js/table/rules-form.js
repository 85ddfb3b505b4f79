// Choosing a rule set and its house rules.

import { choice, dropDown, field } from "../dialog.js";
import { h, refill } from "../dom.js";
import { BLURBS, hasHouseRules, presetOf } from "./rules-text.js";
import { state } from "./state.js";

/** @import { Rules } from "../protocol.js" */
/** @import { Child } from "../dom.js" */

/**
 * @param {Rules} initial
 * @param {(rules: Rules) => void} onChange
 */
export function rulesForm(initial, onChange) {
  let rules = { ...presetOf(initial)?.rules, ...initial };
  if (initial.target) delete rules.hands;
  const options = h("div", "house-rules");
  const house = h("details", { open: hasHouseRules(rules) }, h("summary", {}, "House rules"), options);

  /** @param {Rules} changed */
  const change = (changed) => {
    rules = changed;
    onChange(rules);
    drawOptions();
  };
  const drawOptions = () => {
    // Only a change in which options there are needs new controls.
    refill(options, [rules.preset, rules.hands !== undefined], () =>
      houseRules(rules, (changes) => change({ ...rules, ...changes })),
    );
    house.hidden = options.children.length === 0;
  };
  drawOptions();

  const { presets } = state.catalogue;
  const games = choice(
    "Game",
    presets.map(({ title, rules: { preset } }) => [
      preset,
      h("b", {}, title),
      h("small", {}, BLURBS[preset]),
    ]),
    rules.preset,
    (preset) => change(presetOf({ preset })?.rules ?? { preset }),
    "tiles",
  );
  return h("div", "stack", games, house);
}

/**
 * @param {Rules} rules
 * @param {(changes: Partial<Rules>) => void} change
 * @returns {Child[]}
 */
function houseRules(rules, change) {
  /**
   * @template {keyof Rules} Option
   * @param {Option} option
   * @param {string} label
   * @param {[Rules[Option], string][]} values
   */
  const pick = (option, label, ...values) =>
    rules[option] !== undefined &&
    dropDown(label, values, rules[option], (value) => change({ [option]: value }));

  /** @type {(option: "target" | "hands", label: string) => Child} */
  const count = (option, label) => {
    if (rules[option] === undefined) return null;
    const input = h("input", {
      type: "number",
      min: 1,
      max: 100,
      required: true,
      value: rules[option],
      inputmode: "numeric",
    });
    input.addEventListener("change", () => {
      input.valueAsNumber = Math.min(100, Math.max(1, Math.round(input.valueAsNumber) || 1));
      change({ [option]: input.valueAsNumber });
    });
    return field(label, input);
  };

  return [
    pick("grand_colour", "To grand, lay", ["black", "a black card"], ["red", "a red card"]),
    pick(
      "reveal_from",
      "The first bid turned is",
      ["dealer", "the dealer’s"],
      ["dealers_left", "on the dealer’s left"],
    ),
    pick(
      "grand_lead",
      "After a grand, the lead is",
      ["left", "on the grander’s left"],
      ["right", "on the grander’s right"],
    ),
    pick("set_points", "Beating a grand scores", [2, "2 points a trick"], [1, "1 point a trick"]),
    pick(
      "low_scoring",
      "In a low hand",
      ["gain", "the winners gain points"],
      ["lose", "the losers lose points"],
    ),
    rules.preset === "classic" &&
      dropDown(
        "The match ends",
        [
          [true, "after a number of hands"],
          [false, "at a score"],
        ],
        rules.hands !== undefined,
        (byHands) => change(byHands ? { hands: 4, target: undefined } : { hands: undefined, target: 7 }),
      ),
    count("hands", "Hands to play"),
    count("target", "Points to win"),
  ];
}

const LEVEL_NAMES = ["beginners", "casual players", "good players", "experts", "the champion"];

/**
 * @param {string} label
 * @param {number | null} level
 * @param {(level: number | null) => void} onChange
 */
export function levelChoice(label, level, onChange) {
  const levels = [...new Set(state.catalogue.cast.map((character) => character.level))].sort();
  /** @type {[number | null, string][]} */
  const options = levels.map((each) => [each, `Level ${each}: ${LEVEL_NAMES[each - 1]}`]);
  return dropDown(label, [[null, "Any level"], ...options], level, onChange);
}
