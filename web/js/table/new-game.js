// "New game": the rules, and who to play with.

import { choice, isFilledIn, openDialog, toggle } from "../dialog.js";
import { button, h, refill } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { goToNewTable } from "../host.js";
import { attempt } from "./notice.js";
import { levelChoice, rulesForm } from "./rules-form.js";
import { state } from "./state.js";

/** @import { Computers } from "../protocol.js" */
/** @import { Child } from "../dom.js" */

/** @type {["partner" | "left" | "right", string][]} */
const PLACES = [
  ["partner", "Your partner"],
  ["left", "Opponent on your left"],
  ["right", "Opponent on your right"],
];

export function openNewGame() {
  let { rules } = state.settings;
  let rated = false;
  const computers = { ...state.settings.computers };
  const canRate = state.server.central && state.me?.account;

  const deal = button(
    "Deal",
    async () => {
      if (!isFilledIn()) return;
      deal.disabled = true;
      await attempt(goToNewTable({ kind: "computer", rules, computers, rated }));
      deal.disabled = false;
    },
    { class: "button primary" },
  );
  const games = rulesForm(rules, (changed) => {
    rules = changed;
  });
  const rate = (/** @type {boolean} */ on) => {
    rated = on;
  };
  openDialog(
    "New game",
    [
      games,
      playersForm(computers),
      canRate &&
        toggle(
          "Rated",
          rated,
          rate,
          "Counts for your rating. Partners are cut, and there are no house rules, hints or take-backs.",
        ),
    ],
    { footer: [deal], class: "wide" },
  );
}

/** @param {Computers} computers Changed in place. */
function playersForm(computers) {
  const places = h("div", "stack");
  const draw = () =>
    refill(
      places,
      PLACES.map(([place]) => computers[place]),
      () =>
        PLACES.map(([place, legend]) =>
          castChoice(legend, computers[place], (id) => {
            for (const [other] of PLACES) if (computers[other] === id) computers[other] = null;
            computers[place] = id;
            draw();
          }),
        ),
    );
  draw();
  const level = levelChoice("Draw the others from", computers.level, (chosen) => {
    computers.level = chosen;
  });
  return h("div", "stack", places, level);
}

/**
 * @param {string} legend
 * @param {string | null} chosen
 * @param {(id: string | null) => void} onChange
 */
function castChoice(legend, chosen, onChange) {
  const { cast } = state.catalogue;
  /** @type {[string | null, ...Child[]][]} */
  const options = cast.map(({ id, name, level }) => [
    id,
    avatarImage(id),
    name,
    h("small", {}, `Level ${level}`),
  ]);
  options.unshift([null, h("span", { class: "avatar unknown", "aria-hidden": "true" }, "?"), "Drawn"]);
  const group = choice(legend, options, chosen, onChange, "portraits");
  const character = cast.find(({ id }) => id === chosen);
  if (character) group.append(h("p", "aside", `${character.name}: ${character.style}`));
  return group;
}
