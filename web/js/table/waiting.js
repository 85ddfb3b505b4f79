// The table before the match: who is here, the rules, and the way in.

import { askFirst, choice, closeDialog, dropDown, isFilledIn, openDialog, toggle } from "../dialog.js";
import { button, h, refill } from "../dom.js";
import { counted, listed } from "../felt/words.js";
import { SEATS } from "../notation.js";
import { chairs, drawChairs, whereabouts } from "./chairs.js";
import { wayIn, wayInData } from "./door.js";
import { createInvitation } from "./invitation.js";
import { act } from "./moves.js";
import { callLink, openDescription, openPeople } from "./people.js";
import { levelChoice, rulesForm } from "./rules-form.js";
import { blurbOf, hasHouseRules, openRules, titleOf } from "./rules-text.js";
import { nameForm } from "./settings.js";
import { isHost, peopleAt, state } from "./state.js";
import { openTally } from "./tally.js";

/** @import { Setup, TableInfo } from "../protocol.js" */
/** @import { Child } from "../dom.js" */

const entry = h("section", { class: "entry paper", "aria-label": "You" });
const terms = h("section", { class: "terms paper", "aria-label": "This match" });
const start = h("div", "start");
const invitation = createInvitation();
const company = h("section", { class: "company paper", "aria-label": "The bench" });
export const waitingRoom = h(
  "div",
  "waiting",
  h(
    "div",
    "waiting-body",
    h("div", "papers", entry, invitation.root, company, terms),
    h("div", "gathering", chairs, start),
  ),
);

/** @param {TableInfo} table */
export function drawWaiting(table) {
  const { you, setup, kind, can_start, group, name } = table;
  invitation.root.hidden = !(you || group) || kind === "quick";
  if (!invitation.root.hidden) invitation.draw(table);
  takeKeptSeat(table);
  // A host who is alone needs the link before the chairs.
  waitingRoom.toggleAttribute(
    "data-alone",
    kind === "friends" && isHost() && peopleAt(table).length === 1 && group?.matches === 0,
  );
  drawChairs(table);
  refill(entry, you ? true : wayInData(table), () => (you ? [nameForm()] : wayIn(table)));
  company.hidden =
    !group || (group.bench.length === 0 && group.matches === 0 && !group.call && !name && !isHost());
  refill(company, [group && { ...group, knocks: [] }, name, table.held, isHost()], () => companyOf(table));
  refill(terms, [setup, isHost()], () => termsOf(table));
  const note = startNote(table);
  refill(start, [can_start, note], () => [
    can_start && button("Start", confirmStart, { class: "button primary large" }),
    h("p", {}, note),
  ]);
}

let askedForSeat = false;

/**
 * Someone who comes by the link has no need to ask for the seat that is kept for them.
 * @param {TableInfo} table
 */
function takeKeptSeat({ held, can_join, group }) {
  if (
    askedForSeat ||
    !can_join ||
    group?.resting ||
    SEATS.every((seat) => !held[seat] || held[seat].player !== state.me?.id)
  )
    return;
  askedForSeat = true;
  act({ type: "sit", seat: null });
}

/**
 * Those for whom a seat is kept, and who have not come.
 * @param {TableInfo} table
 */
const missing = (table) =>
  SEATS.flatMap((seat) => table.held[seat] ?? [])
    .filter(({ player }) => whereabouts(table, player) !== "Here")
    .map(({ name }) => name);

/** @param {TableInfo} table */
function startNote(table) {
  const { kind, can_start, host, seats, held, group } = table;
  if (kind === "quick")
    return can_start
      ? "Keep waiting for people, or begin now with computer players."
      : "Looking for players…";
  if (missing(table).length > 0) return `Waiting for ${listed(missing(table))}.`;
  if (!can_start) return `Waiting for ${host?.named ? host.name : "the host"} to begin.`;
  if (SEATS.every((seat) => seats[seat] ?? held[seat])) return "Everyone is here.";
  return group?.bench.some(({ resting }) => !resting)
    ? "The bench takes any empty seats."
    : "Computer players take any empty seats.";
}

function confirmStart() {
  const names = state.table ? missing(state.table) : [];
  if (names.length === 0) return act({ type: "start" });
  const later = state.table?.setup.rated
    ? "They can watch, and play the next match."
    : "When they come, they can ask to be let in.";
  return askFirst(
    `Start without ${listed(names)}?`,
    [`Someone on the bench, or else a computer, will take each empty seat. ${later}`],
    ["Wait", closeDialog],
    ["Start without them", () => act({ type: "start" })],
  );
}

/**
 * @param {TableInfo} table
 * @returns {Child[]}
 */
function companyOf({ group, name, held }) {
  if (!group) return [];
  const small = "button small";
  const bench = group.bench
    .filter(({ person, resting }) => resting || SEATS.every((seat) => held[seat]?.player !== person.player))
    .map(({ person }) => person.name);
  return [
    name && h("h2", {}, h("bdi", {}, name)),
    bench.length > 0 && h("p", {}, `On the bench: ${listed(bench)}.`),
    h(
      "div",
      "row",
      callLink(group, small),
      (bench.length > 0 || group.matches > 0) &&
        button("People", openPeople, { class: small, icon: "people" }),
      group.matches > 0 && button("Tally", () => openTally(group), { class: small, icon: "trophy" }),
      isHost() && button("Table name and call", openDescription, { class: small, icon: "settings" }),
    ),
  ];
}

/**
 * @param {TableInfo} table
 * @returns {Child[]}
 */
function termsOf(table) {
  const { rules, rated, clock } = table.setup;
  const length = rules.hands ? counted(rules.hands, "hand") : rules.target && `First to ${rules.target}`;
  const facts = [rated ? "Rated" : "Not rated", length, clock ? `${clock} seconds a turn` : "No clock"];
  return [
    h("h2", {}, titleOf(rules)),
    !hasHouseRules(rules) && h("p", {}, blurbOf(rules)),
    h("ul", "facts", ...facts.map((fact) => (fact ? h("li", {}, fact) : null))),
    h(
      "div",
      "row",
      button("Read the rules", () => openRules(table.setup), { class: "button small", icon: "help" }),
      isHost() &&
        button("Change the game", () => openSetup(table), { class: "button small", icon: "settings" }),
    ),
  ];
}

/** @param {TableInfo} table */
function openSetup(table) {
  const setup = { ...table.setup };
  /** @type {<Key extends keyof Setup>(key: Key) => (value: Setup[Key]) => void} */
  const set = (key) => (value) => {
    setup[key] = value;
  };
  /** @type {[number | null, string][]} */
  const clocks = [...new Set([...state.catalogue.clocks, ...(setup.clock ? [setup.clock] : [])])].map(
    (seconds) => [seconds, `${seconds} seconds`],
  );
  if (table.kind === "friends") clocks.unshift([null, "No limit"]);
  const save = async () => {
    if (!isFilledIn()) return;
    const chosen = setup.rated
      ? { ...setup, cut_for_partners: true, clock: setup.clock ?? state.catalogue.usual_clock }
      : setup;
    if (await act({ type: "configure", setup: chosen })) closeDialog();
  };
  openDialog(
    "Change the game",
    [
      rulesForm(setup.rules, set("rules")),
      choice(
        "Partners",
        [
          [false, "As we sit"],
          [true, "Cut for them"],
        ],
        setup.cut_for_partners,
        set("cut_for_partners"),
      ),
      h(
        "div",
        "house-rules",
        dropDown("Time for a turn", clocks, setup.clock, set("clock")),
        levelChoice("Computer players", setup.level, set("level")),
      ),
      state.server.central &&
        state.me?.account &&
        toggle(
          "Rated",
          setup.rated,
          set("rated"),
          "For accounts only. Partners are cut, there is a clock, and no house rules.",
        ),
    ],
    { footer: [button("Save", save, { class: "button primary" })], class: "wide" },
  );
}
