// Telling the player something: aloud through a screen reader, or also on the screen.

import { h } from "../dom.js";
import { showMessage } from "./messages.js";

const SHOWN_FOR = 5000;
const LINES_KEPT = 40;

export const announcer = h("div", { class: "spoken", role: "log", "aria-label": "Announcements" });

/** @param {string} text */
export function announce(text) {
  announcer.append(h("p", {}, text));
  if (announcer.children.length > LINES_KEPT) announcer.firstElementChild?.remove();
}

/** @type {ReturnType<typeof setTimeout> | undefined} */
let expiry;

/**
 * Shows a sentence for a few seconds: in the dialog or drawer that is in use, or else among the messages.
 * @param {string} text
 */
export function notify(text) {
  clearNotice();
  const inFront = document.querySelector("dialog") ?? document.querySelector(".drawer:focus-within");
  if (inFront) inFront.append(h("p", { class: "notice", role: "alert" }, text));
  else showMessage("notice", text, () => [h("p", {}, text)]);
  expiry = setTimeout(clearNotice, SHOWN_FOR);
}

export function clearNotice() {
  clearTimeout(expiry);
  document.querySelector(".notice")?.remove();
  showMessage("notice", null, () => []);
}

/**
 * Waits for a request, and shows why if it fails.
 * @template T
 * @param {Promise<T>} request
 * @returns {Promise<T | undefined>}
 */
export const attempt = (request) => request.catch((error) => void notify(error.message));
