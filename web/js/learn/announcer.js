// The cards and the teacher's words for a screen reader, each once and in order.

import { h } from "../dom.js";

const LINES_KEPT = 40;

export const announcer = h("div", { class: "spoken", role: "log", "aria-label": "Announcements" });

/** @param {string} text */
export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.children.length > LINES_KEPT) announcer.firstElementChild?.remove();
}
