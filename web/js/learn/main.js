// The page of a lesson, or of the puzzles.

import { address, here } from "../addresses.js";
import { followTonight } from "../club/tonight.js";
import { loadDeck } from "../deck.js";
import { button, h, link } from "../dom.js";
import { fetchLesson } from "../host.js";
import "../taps.js";
import { teach } from "./lesson.js";
import { findPuzzle, posePuzzles } from "./puzzles.js";
import { PRIMARY } from "./slate.js";

/** @param {Error} error */
function showTrouble(error) {
  const again = button("Try again", () => location.reload(), PRIMARY);
  const title = h("h1", {}, "This cannot be shown just now");
  const reason = h("p", {}, error.message);
  document.body.replaceChildren(
    h("main", "paper trouble stack", title, reason, again, link("Learn", address.learn)),
  );
}

followTonight();
const { page, table: lesson } = here();
const waiting = h("p", { role: "status" }, page === "puzzles" ? "Finding a puzzle…" : "Dealing the cards…");
document.body.append(h("main", "paper trouble stack arriving", waiting, link("Learn", address.learn)));
if (page === "puzzles")
  Promise.all([findPuzzle(), loadDeck()]).then(([first]) => posePuzzles(first), showTrouble);
else Promise.all([fetchLesson(lesson), loadDeck()]).then(([script]) => teach(lesson, script), showTrouble);
