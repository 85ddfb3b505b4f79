// The table before the match: who is here, the rules, and the way in.

import { address } from "../addresses.js";
import { choice, closeDialog, dropDown, field, form, isFilledIn, openDialog, toggle } from "../dialog.js";
import { button, h, link, refill } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { placeOf } from "../felt/trick.js";
import { counted } from "../felt/words.js";
import { clockwise, SEATS, seatAfter } from "../notation.js";
import { drawInvitation, invitation } from "./invitation.js";
import { act } from "./moves.js";
import { levelChoice, rulesForm } from "./rules-form.js";
import { blurbOf, hasHouseRules, openRules, titleOf } from "./rules-text.js";
import { changeProfile, nameForm, nameInput } from "./settings.js";
import { reopen } from "./socket.js";
import { state } from "./state.js";

/** @import { Seat, Setup, TableInfo } from "../protocol.js" */
/** @import { Child } from "../dom.js" */

const chairs = h("div", { class: "chairs", role: "group", "aria-label": "Seats" });
const entry = h("section", { class: "entry paper", "aria-label": "You" });
const terms = h("section", { class: "terms paper", "aria-label": "This match" });
const start = h("div", "start");
export const waitingRoom = h(
  "div",
  "waiting",
  h(
    "div",
    "waiting-body",
    h("div", "papers", invitation, entry, terms),
    h("div", "gathering", chairs, start),
  ),
);

/** @param {TableInfo} table */
const isHost = (table) => table.you !== null && table.you === table.host && table.kind !== "quick";

/** @param {TableInfo} table */
export function drawWaiting(table) {
  const { you, setup, seats, host, kind, can_start } = table;
  const free = SEATS.filter((seat) => !seats[seat]).length;
  const needsAccount = !you && setup.rated && !state.me?.account;
  invitation.hidden = !you || kind === "quick";
  if (!invitation.hidden) drawInvitation(table);
  refill(chairs, [you, host, seats, setup], () => [
    ...clockwise(you ?? "S").map((seat) => chair(table, seat)),
    h("p", "seating", setup.cut_for_partners ? "Partners will be cut" : "Partners sit opposite"),
  ]);
  refill(entry, [you !== null, you !== null || free > 0, needsAccount], () => {
    if (you) return [nameForm()];
    if (needsAccount && free > 0) return signInFirst(table);
    return free > 0
      ? joinForm(table)
      : [h("h2", {}, "This table is full"), h("p", {}, "You can stay and watch.")];
  });
  refill(terms, [setup, isHost(table)], () => termsOf(table));
  const note = startNote(table, free);
  refill(start, [can_start, note], () => [
    can_start && button("Start", () => act({ type: "start" }), { class: "button primary large" }),
    h("p", {}, note),
  ]);
}

/**
 * @param {TableInfo} table
 * @param {number} free
 */
function startNote({ kind, can_start, host, seats }, free) {
  if (kind === "quick")
    return can_start
      ? "Keep waiting for people, or begin now with computer players."
      : "Looking for players…";
  if (can_start) return free > 0 ? "Computer players take any empty seats." : "Everyone is here.";
  return `Waiting for ${(host && seats[host]?.name) ?? "the host"} to begin.`;
}

/** @param {TableInfo} table */
function signInFirst({ id }) {
  return [
    h("h2", {}, "This match is rated"),
    h("p", {}, "To take a seat you need an account. Anyone may watch."),
    h(
      "div",
      "row",
      link("Sign in", address.signIn(address.table(id)), { class: "button primary" }),
      link("Create an account", address.signUp(address.table(id))),
    ),
  ];
}

/** @param {TableInfo} table */
function joinForm({ host, seats }) {
  const input = nameInput(state.me?.named ? state.me.name : "");
  const submit = h("button", "button primary", "Join");
  const join = async () => {
    const visitor = !state.me;
    submit.disabled = true;
    if (input.value === state.me?.name || (await changeProfile({ name: input.value }, input))) {
      if (visitor) reopen();
      await act({ type: "sit", seat: null });
    }
    submit.disabled = false;
  };
  const name = host && seats[host]?.name;
  return [
    h("h2", {}, ...(name ? [h("bdi", {}, name), " has a seat for you"] : ["There is a seat for you"])),
    form("link-row", join, field("Your name", input), submit),
  ];
}

/**
 * @param {TableInfo} table
 * @param {Seat} seat
 */
function chair(table, seat) {
  const player = table.seats[seat];
  const { you } = table;
  const rating = player?.rating && `${player.rating.value}${player.rating.provisional ? "?" : ""}`;
  const facts = [
    seat === you && "You",
    seat === table.host && table.kind !== "quick" && "Host",
    player && !player.player && "Computer",
    player?.player && !player.connected && "Away",
    rating,
  ];
  const small = { class: "button small" };
  const control = isHost(table)
    ? seat !== you && button(player ? "Change" : "Choose", () => openChair(table, seat), small)
    : you &&
      !player &&
      !table.setup.cut_for_partners &&
      button("Sit here", () => act({ type: "sit", seat }), small);
  if (control) control.dataset.key = seat;
  const name = player?.name ?? "Empty seat";
  return h(
    "div",
    { class: "chair", role: "group", "aria-label": name, "data-place": placeOf(you ?? "S", seat) },
    player ? avatarImage(player.avatar) : h("span", "avatar vacant"),
    h("bdi", "name", name),
    h("small", {}, facts.filter(Boolean).join(" · ")),
    control,
  );
}

/**
 * The host's choices for one seat.
 * @param {TableInfo} table
 * @param {Seat} seat
 */
function openChair(table, seat) {
  const player = table.seats[seat];
  const opposite = seatAfter(table.you ?? "S", 2);
  /** @param {string | null} computer */
  const assign = async (computer) => (await act({ type: "assign", seat, computer })) && closeDialog();
  const partner = async () => {
    if (table.setup.cut_for_partners)
      await act({ type: "configure", setup: { ...table.setup, cut_for_partners: false } });
    if (seat !== opposite) await act({ type: "swap", a: seat, b: opposite });
    closeDialog();
  };
  const unseated = state.catalogue.cast.filter(
    ({ id }) => !SEATS.some((each) => table.seats[each]?.avatar === id),
  );
  const cast = unseated.map(({ id, name, level, style }) => {
    const item = button(`${name}, level ${level}`, () => assign(id), { class: "item character" });
    item.prepend(avatarImage(id));
    item.append(h("small", {}, style));
    return item;
  });
  const canPartner = player && !table.setup.rated && (seat !== opposite || table.setup.cut_for_partners);
  openDialog(player?.name ?? "Empty seat", [
    canPartner && button("Make my partner", partner, { icon: "swap" }),
    player && button("Empty this seat", () => assign(null), { icon: "close" }),
    !player?.player && h("div", {}, h("h3", {}, "Seat a computer player"), ...cast),
  ]);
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
      isHost(table) &&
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
