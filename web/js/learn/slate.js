// The paper above the hand: the teacher's words, and under them the one next step.

import { icon } from "../deck.js";
import { openDialog } from "../dialog.js";
import { button, fill, h, setAttributes } from "../dom.js";
import { announce } from "./announcer.js";

/** @import { Child } from "../dom.js" */

/**
 * @typedef {object} Words
 * @property {string} text
 * @property {string} [heading]
 * @property {"right" | "wrong"} [tone]
 * @property {Child[]} [marked] The same text, with links in it.
 */

export const PRIMARY = { class: "button primary" };

const words = h("div", { class: "words", tabindex: 0, role: "group", "aria-label": "The teacher" });
const actions = h("div", "actions");

const progress = h("progress", { "aria-label": "Done so far" });

/** The paper cannot grow, but a dialog can. */
const readAll = button("Read all", () => openDialog("The teacher", [...words.cloneNode(true).childNodes]), {
  class: "read-all",
});
function checkFit() {
  // The button narrows the text, so it is measured without.
  readAll.hidden = true;
  readAll.hidden = words.scrollHeight <= words.clientHeight + 4;
}
new ResizeObserver(checkFit).observe(words);

export const slate = h("div", "slate paper", h("div", "speech", words, readAll), actions, progress);

/** @type {(value: number, max: number) => void} */
export const showProgress = (value, max) => setAttributes(progress, { value, max: Math.max(1, max) });

/** @param {Words} said */
export function say({ text, heading, tone, marked }) {
  const sign = tone && icon(tone === "right" ? "check" : "hint");
  fill(words, h("p", {}, heading && h("b", {}, sign, heading), " ", ...(marked ?? [text])));
  setAttributes(slate, { "data-tone": tone });
  words.scrollTop = 0;
  checkFit();
  announce([heading, text].join(" ").trim());
}

/** While cards are moving. The focus waits here, since the button that had it is gone. */
export function hush() {
  if (slate.contains(document.activeElement)) words.focus();
  fill(words);
  checkFit();
  fill(actions);
  setAttributes(slate, { "data-tone": null });
}

/** @param {Child[]} controls */
export const offerActions = (...controls) => fill(actions, ...controls);

/**
 * Offers buttons, of which the last is the next step and gets the focus.
 * @param {(HTMLElement | false)[]} controls
 */
export function offerNext(...controls) {
  fill(actions, ...controls);
  if (actions.lastElementChild instanceof HTMLElement) actions.lastElementChild.focus();
}

/**
 * Offers the next step, and waits until it is pressed. It can be pressed only once.
 * @param {string} label
 * @param {(HTMLElement | false)[]} others
 * @returns {Promise<void>}
 */
export const pressed = (label, ...others) =>
  new Promise((resolve) => {
    const press = () => {
      hush();
      resolve();
    };
    offerNext(...others, button(label, press, PRIMARY));
  });
