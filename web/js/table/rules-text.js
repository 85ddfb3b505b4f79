// A table's rules in words, all of which come from the host.

import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { fetchRules } from "../host.js";
import { changeSettings } from "./settings.js";
import { onUpdate, scoredHand, state } from "./state.js";

/** @import { Rules, Setup } from "../protocol.js" */

const ASK_AGAIN_AFTER = 2000;

/** @param {Rules} rules */
export const presetOf = (rules) => state.catalogue.presets.find((each) => each.rules.preset === rules.preset);

/** @param {Rules} rules */
export const blurbOf = (rules) => presetOf(rules)?.blurb;

/** @param {Rules} rules */
export function hasHouseRules(rules) {
  const usual = new Map(Object.entries(presetOf(rules)?.rules ?? rules));
  return Object.entries(rules).some(([option, value]) => value !== usual.get(option));
}

/** @param {Rules} rules */
export const titleOf = (rules) =>
  `${presetOf(rules)?.title ?? "Whist"}${hasHouseRules(rules) ? ", house rules" : ""}`;

const isDaily = () => state.table?.contest?.type === "daily";

/** @param {Rules} rules Those of this table. */
export const tableTitle = (rules) => (isDaily() ? "Daily deals" : titleOf(rules));

/** @param {Rules} rules */
export const lowColour = (rules) => (rules.grand_colour === "red" ? "black" : "red");

/** @type {{setup: string, text: HTMLElement} | undefined} */
let latest;

/**
 * An element that holds the rules of a table, or will as soon as they come.
 * @param {Setup} setup
 */
function explanationOf(setup) {
  if (latest?.setup === JSON.stringify(setup)) return latest.text;
  const text = h("div", "rules", h("p", {}, "The rules are on their way…"));
  latest = { setup: JSON.stringify(setup), text };
  const ask = () =>
    fetchRules(setup, isDaily()).then(
      (markup) => Object.assign(text, { innerHTML: markup }),
      () => setTimeout(ask, ASK_AGAIN_AFTER),
    );
  ask();
  return text;
}

// Asked for ahead, so that the dialog opens at once, and while the connection is down.
onUpdate(() => state.table && explanationOf(state.table.setup));

/** @param {Setup} setup */
export function openRules(setup) {
  const guide = () => {
    dialog.close();
    changeSettings({ guide_seen: false });
  };
  const canGuide =
    state.settings.guide_seen && state.table?.you && state.table.stage === "playing" && !scoredHand();
  const dialog = openDialog(tableTitle(setup.rules), [explanationOf(setup)], {
    footer: canGuide ? [button("Guide me through this hand", guide, { icon: "help" })] : undefined,
  });
}
