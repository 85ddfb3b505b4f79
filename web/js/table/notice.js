// Telling the player something: aloud through a screen reader, or also on the screen.

import { h } from "../dom.js";

const SHOWN_FOR = 5000;
const LINES_KEPT = 40;

export const announcer = h("div", { class: "spoken", role: "log", "aria-label": "Announcements" });

/** @param {string} text */
export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.children.length > LINES_KEPT) announcer.firstElementChild?.remove();
}

/**
 * Shows a sentence for a few seconds. It takes no clicks, so it is never in the way.
 * @param {string} text
 */
export function notify(text) {
  clearNotice();
  const notice = h("p", { class: "notice", role: "alert" }, text);
  (document.querySelector("dialog") ?? document.querySelector("main"))?.append(notice);
  setTimeout(() => notice.remove(), SHOWN_FOR);
}

export function clearNotice() {
  document.querySelector(".notice")?.remove();
}

/**
 * Waits for a request, and shows why if it fails.
 * @template T
 * @param {Promise<T>} request
 * @returns {Promise<T | undefined>}
 */
export const attempt = (request) => request.catch((error) => void notify(error.message));
