// Choosing a rule set and its house rules.

import { choice, complain, dropDown, field } from "../dialog.js";
import { h, refill } from "../dom.js";
import { hasHouseRules, presetOf } from "./rules-text.js";
import { state } from "./state.js";

/** @import { HouseRule, Rules } from "../protocol.js" */

/**
 * @param {Rules} initial
 * @param {(rules: Rules) => void} onChange
 */
export function rulesForm(initial, onChange) {
  let rules = initial;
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
    refill(options, [rules.preset, Object.keys(rules).sort()], () =>
      (presetOf(rules)?.house_rules ?? []).map((rule) =>
        rule.type === "pick" ? pick(rule, () => rules, change) : count(rule, () => rules, change),
      ),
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
function pick({ label, choices }, current, change) {
  const given = choices.filter(({ option }) => option in current());
  return dropDown(
    label,
    choices.map((each) => [each, each.label]),
    given.find(({ option, value }) => current()[option] === value) ?? given[0],
    (chosen) => {
      const rules = { ...current() };
      for (const { option } of choices) delete rules[option];
      if (chosen) change({ ...rules, [chosen.option]: chosen.value });
    },
  );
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
