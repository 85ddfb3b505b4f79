// Choosing a rule set and its house rules.

import { choice, complain, dropDown, field } from "../dialog.js";
import { h, refill } from "../dom.js";
import { suitName } from "../notation.js";
import { hasHouseRules, presetOf } from "./rules-text.js";
import { state } from "./state.js";

/** @import { HouseRule, Rules, Suit } from "../protocol.js" */

/**
 * @param {Rules} initial
 * @param {(rules: Rules) => void} onChange
 */
export function rulesForm(initial, onChange) {
  let rules = initial;
  const options = h("div", "house-rules");
  const house = h("details", { open: hasHouseRules(rules) }, h("summary", {}, "House rules"), options);

  const houseRules = () => presetOf(rules)?.house_rules ?? [];
  /** @param {HouseRule} rule */
  const applies = (rule) => {
    const needs = rule.type === "pick" ? rule.needs : rule.type === "count" ? rule.option : null;
    return !needs || needs in rules;
  };

  /** @param {Rules} changed */
  const change = (changed) => {
    rules = changed;
    for (const rule of houseRules()) if (rule.type === "pick" && !applies(rule)) rules = without(rules, rule);
    onChange(rules);
    drawOptions();
  };
  const drawOptions = () => {
    // Only a change in which options there are needs new controls.
    const offered = houseRules().filter(applies);
    refill(options, [rules.preset, offered], () =>
      offered.map((rule) => {
        if (rule.type === "trumps") return trumpOrder(rule, () => rules, change);
        return rule.type === "pick" ? pick(rule, () => rules, change) : count(rule, () => rules, change);
      }),
    );
    house.hidden = options.children.length === 0;
  };
  drawOptions();

  const { presets } = state.catalogue;
  const games = choice(
    "Game",
    presets.map(({ title, blurb, rules: { preset } }) => [preset, h("b", {}, title), h("small", {}, blurb)]),
    rules.preset,
    (preset) => change(presetOf({ preset })?.rules ?? { preset }),
    "tiles",
  );
  return h("div", "stack", games, house);
}

/**
 * @param {Extract<HouseRule, {type: "pick"}>} rule
 * @param {() => Rules} current
 * @param {(rules: Rules) => void} change
 */
function pick(rule, current, change) {
  const { label, choices } = rule;
  const given = choices.filter(({ option }) => option in current());
  return dropDown(
    label,
    choices.map((each) => [each, each.label]),
    given.find(({ option, value }) => current()[option] === value) ?? given[0],
    (chosen) => chosen && change({ ...without(current(), rule), [chosen.option]: chosen.value }),
  );
}

/**
 * @param {Rules} rules
 * @param {Extract<HouseRule, {type: "pick"}>} rule
 */
function without(rules, { choices }) {
  const rest = { ...rules };
  for (const { option } of choices) delete rest[option];
  return rest;
}

/**
 * A list for each hand of the order, and one more, by which it grows.
 * @param {Extract<HouseRule, {type: "trumps"}>} rule
 * @param {() => Rules} current
 * @param {(rules: Rules) => void} change
 */
function trumpOrder({ label, usual, most }, current, change) {
  const lists = h("div");
  /** @type {[Suit | null | undefined, string][]} */
  const trumps = usual.map((suit) => [suit, suit ? suitName(suit) : "no trumps"]);
  const draw = () => {
    const order = current().trumps ?? usual;
    /** @param {number} hand */
    const list = (hand) =>
      dropDown(
        `Hand ${hand + 1}`,
        hand > 0 ? [...trumps, [undefined, "start again"]] : trumps,
        order[hand],
        (trump) => {
          const rest = trump === undefined ? [] : [trump, ...order.slice(hand + 1)];
          change({ ...current(), trumps: [...order.slice(0, hand), ...rest] });
          draw();
        },
      );
    refill(lists, order, () =>
      Array.from({ length: Math.min(order.length + 1, most) }, (_, hand) => list(hand)),
    );
  };
  draw();
  return h("fieldset", "trump-order", h("legend", {}, label), lists);
}

/**
 * @param {Extract<HouseRule, {type: "count"}>} rule
 * @param {() => Rules} current
 * @param {(rules: Rules) => void} change
 */
function count({ label, option, least, most }, current, change) {
  const value = current()[option];
  if (typeof value !== "number") return null;
  const input = h("input", {
    type: "number",
    min: least,
    max: most,
    required: true,
    value,
    inputmode: "numeric",
  });
  input.addEventListener("input", () => {
    const { valid } = input.validity;
    complain(input, valid ? "" : `Enter a whole number from ${least} to ${most}.`);
    if (valid) change({ ...current(), [option]: input.valueAsNumber });
  });
  return field(label, input);
}

/**
 * @param {string} label
 * @param {number | null} level
 * @param {(level: number | null) => void} onChange
 */
export function levelChoice(label, level, onChange) {
  return dropDown(label, [[null, "Any level"], ...state.catalogue.levels], level, onChange);
}
