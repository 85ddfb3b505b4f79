// The end of a match: a fountain of cards for the winners, and a quiet snowfall for the losers.

import { cardFace, suitSign } from "../deck.js";
import { h } from "../dom.js";
import { canMove } from "../felt/motion.js";

const LENGTH = 5000;

/** @type {(from: number, to: number) => number} */
const between = (from, to) => from + Math.random() * (to - from);

/** @param {boolean} won */
export function celebrate(won) {
  if (!canMove(LENGTH)) return;
  const sky = h("div", { class: `sky ${won ? "won" : "lost"}`, "aria-hidden": "true" });
  document.querySelector(".table")?.append(sky);
  if (won) {
    for (const suit of "SHCD") {
      for (const rank of "AKQJ") toss(sky.appendChild(h("span", "card", cardFace(suit + rank))));
      for (let count = 0; count < 9; count += 1) toss(sky.appendChild(h("span", "spark", suitSign(suit))));
    }
  } else {
    sky.animate({ backgroundColor: ["#0a142800", "#0a142866", "#0a142866", "#0a142800"] }, LENGTH);
    for (let count = 0; count < 70; count += 1) drift(sky.appendChild(h("span", "flake")));
  }
  setTimeout(() => sky.remove(), LENGTH);
}

/** @param {HTMLElement} piece */
function toss(piece) {
  const side = Math.sign(between(-1, 1));
  const [start, end] = [50 + side * 46, 50 + side * between(-12, 42)];
  const timing = {
    duration: between(2200, 3000),
    delay: between(0, 1900),
    fill: /** @type {const} */ ("both"),
  };
  piece.animate({ translate: [`${start}cqw 0`, `${end}cqw 0`] }, timing);
  piece.animate(
    [
      { transform: "translateY(115cqh) rotate(0)", easing: "cubic-bezier(.2, .6, .4, 1)" },
      {
        transform: `translateY(${between(0, 40)}cqh) rotate(${-side * 200}deg)`,
        easing: "cubic-bezier(.6, 0, .8, .4)",
      },
      { transform: `translateY(115cqh) rotate(${-side * 400}deg)` },
    ],
    timing,
  );
}

/** @param {HTMLElement} flake */
function drift(flake) {
  const x = between(0, 100);
  flake.style.setProperty("scale", String(between(0.4, 1.2)));
  flake.animate(
    {
      translate: [`${x}cqw -3cqh`, `${x + between(-4, 4)}cqw 45cqh`, `${x + between(-6, 6)}cqw 95cqh`],
      opacity: [0.9, 0.8, 0],
    },
    { duration: between(2600, 3600), delay: between(0, 1400), fill: "both" },
  );
}
