// What the page says when it has no table to show, or cannot reach it.

import { address } from "../addresses.js";
import { icon } from "../deck.js";
import { button, h, link, refill } from "../dom.js";
import { UNREACHABLE } from "../host.js";
import { showMessage } from "./messages.js";
import { act } from "./moves.js";
import { reopen } from "./socket.js";
import { state, update } from "./state.js";

/** A break shorter than this is mended without a word. */
const GRACE = 1200;

export const curtain = h("main", { class: "curtain", hidden: true });

let lostAt = 0;

/** @returns {boolean} Whether the curtain hides the table. */
export function drawCurtain() {
  if (state.link !== "lost") lostAt = 0;
  else if (!lostAt) {
    lostAt = performance.now();
    setTimeout(update, GRACE + 50);
  }
  const unreachable = lostAt > 0 && performance.now() - lostAt > GRACE;
  showMessage("outage", unreachable, () => [
    icon("offline"),
    h("p", {}, `${UNREACHABLE} Trying again; your match is safe.`),
  ]);

  const words = message(unreachable);
  curtain.hidden = !words;
  refill(curtain, words && state.link, () => (words ? [h("div", "paper", ...words)] : []));
  return Boolean(words);
}

/** @param {boolean} unreachable */
function message(unreachable) {
  const primary = { class: "button primary" };
  /** @type {(title: string, text: string, step?: HTMLElement) => (HTMLElement | undefined)[]} */
  const say = (title, text, step) => [h("h1", {}, title), h("p", {}, text), step];
  if (state.link === "replaced") {
    return say(
      "You are playing somewhere else",
      "This table is open in another tab or on another device.",
      button("Play here", reopen, primary),
    );
  }
  if (state.link === "quit")
    return say("Goodbye", "Whist has stopped, and your match is saved. You can close this tab.");
  if (state.table?.group && state.table.stage === "closed" && !state.moment?.now.hand) {
    return say(
      "This table was put away",
      "Its link still works, and you can open it again.",
      button("Play again", () => act({ type: "play_again" }), primary),
    );
  }
  if (state.link === "missing" || (state.table?.stage === "closed" && !state.moment?.now.hand)) {
    return say(
      "This table is gone",
      "It has been closed, or the link is not complete.",
      link("Home", address.home, primary),
    );
  }
  return unreachable && !state.table
    ? say(UNREACHABLE.slice(0, -1), "Check your connection. The page keeps trying.")
    : null;
}
