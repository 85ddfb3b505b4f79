// The one place for messages at the table. It has room of its own in every layout, so it covers no card.

import { h, refill } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** The most urgent first: only the first that has something to say is shown. */
const slots = {
  outage: h("div", { class: "outage", role: "status" }),
  notice: h("div", { class: "alert", role: "alert", hidden: true }),
  question: h("div", { class: "question", role: "group", hidden: true }),
  talk: h("div", { class: "talk", "aria-hidden": "true" }),
  advice: h("div", "advice"),
  redeal: h("div", { class: "question", role: "status", hidden: true }),
  standing: h("div", { class: "question standing", role: "status", hidden: true }),
  guide: h("aside", { class: "guide", "aria-label": "Guide" }),
};

const messages = h("div", "messages", ...Object.values(slots));

/**
 * Shows a message until its kind is given other data, or none.
 * @template T
 * @param {keyof typeof slots} kind
 * @param {T | false | null | undefined} data
 * @param {(data: T) => Child[]} build A paragraph, with an icon before it or buttons after it.
 */
export function showMessage(kind, data, build) {
  const slot = slots[kind];
  refill(slot, data || null, () => (data ? build(data) : []));
  // A live region must be there before its words, or they are not spoken.
  if (kind !== "outage") slot.hidden = !data;
}

/**
 * Moves the place to the part of the table that is in front.
 * @param {Element} part
 * @param {Element | null} [before]
 */
export function placeMessages(part, before = null) {
  if (messages.parentElement !== part) part.insertBefore(messages, before);
}
