// The bar above the table, and the menu behind it.

import { address } from "../addresses.js";
import { askFirst, closeDialog, openDialog } from "../dialog.js";
import { button, h, link, refill, setAttributes } from "../dom.js";
import { goToNewTable, quit } from "../host.js";
import { otherPeople } from "./chat.js";
import { toggleDrawer } from "./drawer.js";
import { askForHint, canTakeBack, takeBack } from "./help.js";
import { lastTrick, openLastTrick } from "./log.js";
import { act } from "./moves.js";
import { networkSwitch } from "./network.js";
import { openNewGame } from "./new-game.js";
import { backToNight } from "./night.js";
import { attempt, notify } from "./notice.js";
import { callLink, openInvitation, openPeople } from "./people.js";
import { openRules, tableTitle } from "./rules-text.js";
import { openSettings } from "./settings.js";
import { openScores, recordLink } from "./sheet.js";
import { hangUp } from "./socket.js";
import { isMyTurn, matchLeft, shownHistory, state } from "./state.js";
import { openTally } from "./tally.js";
import { openTransfer } from "./transfer.js";

/** @import { TableInfo } from "../protocol.js" */

/**
 * A button of the bar. One that cannot be used now keeps its place and the focus, and says why.
 * @param {string} label
 * @param {string} icon
 * @param {(table: TableInfo) => unknown} onPress
 * @param {string} [whyNot]
 */
function tool(label, icon, onPress, whyNot = "") {
  const press = () => {
    if (element.getAttribute("aria-disabled") === "true") notify(whyNot);
    else if (state.table) onPress(state.table);
  };
  const element = button(label, press, { class: "tool", icon });
  return element;
}

const tools = {
  hint: tool("Hint", "hint", askForHint, "Ask for a hint on your turn."),
  takeBack: tool(
    "Take back",
    "undo",
    takeBack,
    "You can take back a card that you have played, until the hand is over.",
  ),
  last: tool("Last trick", "eye", openLastTrick, "No trick has been taken in this hand yet."),
  chat: tool("Chat", "chat", () => toggleDrawer("chat")),
  log: tool("Log", "log", () => toggleDrawer("log")),
  rules: tool("Rules", "help", (table) => openRules(table.setup)),
};
for (const lesser of [tools.log, tools.rules]) lesser.classList.add("folded");
const title = h("h1", {}, "Whist");
const unread = tools.chat.appendChild(h("span", "count"));
export const bar = h("header", "bar", tool("Menu", "menu", openMenu), title, ...Object.values(tools));

/** @param {TableInfo} table */
function occasion({ booking, contest, practice }) {
  if (booking) return `Round ${booking.round}, table ${booking.table}`;
  return contest ? contest.type === "challenge" && "Challenge" : practice && "Practice";
}

/** @param {TableInfo} table */
export function drawBar(table) {
  const { you, setup, stage } = table;
  const labels = [setup.rated && "Rated", occasion(table), !you && stage !== "waiting" && "Watching"];
  refill(title, [setup.rules, table.name, labels], () => [
    table.name ? h("bdi", {}, table.name) : tableTitle(setup.rules),
    ...labels.map((label) => label && h("small", {}, ` ${label}`)),
  ]);
  const practice = table.can_practise && you && stage !== "waiting";
  setAttributes(tools.hint, { hidden: !practice, "aria-disabled": String(!isMyTurn()) });
  setAttributes(tools.takeBack, { hidden: !practice, "aria-disabled": String(!canTakeBack()) });
  setAttributes(tools.last, { hidden: stage === "waiting", "aria-disabled": String(!lastTrick()) });
  setAttributes(tools.log, { hidden: stage === "waiting", "aria-expanded": String(state.drawer === "log") });
  setAttributes(tools.chat, {
    hidden: !(you || table.group) || otherPeople(table).length === 0,
    "aria-expanded": String(state.drawer === "chat"),
  });
  setAttributes(bar, { "data-roomy": stage === "waiting" });
  refill(unread, state.unread, () => [state.unread > 0 && String(state.unread)]);
}

/** @param {TableInfo} table */
function openMenu(table) {
  const { me, server } = state;
  /** @param {string} icon */
  const item = (icon) => ({ class: "item", icon });
  /** @param {string} icon */
  const folded = (icon) => ({ class: "item folded", icon });
  const openLog = () => {
    closeDialog();
    toggleDrawer("log");
  };
  const played = shownHistory().length > 0;
  const canLeave =
    table.you &&
    (table.stage === "waiting" || (table.stage === "playing" && !table.can_practise && !table.contest));
  const left = matchLeft();
  const { group } = table;
  const canInvite =
    table.stage !== "waiting" && !table.moved_on && (group || (table.can_invite && !server.alone));
  const items = [
    table.booking && backToNight(table.booking, item("people")),
    left && !table.booking && link("Back to your match", address.table(left), item("previous")),
    group && button("People", openPeople, item("people")),
    group && group.matches > 0 && button("Tally", () => openTally(group), item("trophy")),
    callLink(group, "item"),
    canInvite && button("Invite someone", openInvitation, item("share")),
    me && button("New game", openNewGame, item("plus")),
    me &&
      !server.alone &&
      button("Play with friends", () => attempt(goToNewTable({ kind: "friends" })), item("people")),
    button("Rules", () => openRules(table.setup), folded("help")),
    button("Settings", openSettings, item("settings")),
    table.stage !== "waiting" && button("Log", openLog, folded("log")),
    played && button("Score sheet", () => openScores(table), item("log")),
    played && !table.booking?.duplicate && recordLink(table.id, "item"),
    state.moment?.now.hand && button("Is the deal fair?", openFairness, item("check")),
    me && link("Statistics", address.player(me.id), item("chart")),
    me && !server.alone && button("Move to another device", () => openTransfer(table.id), item("swap")),
    link("Play a deal of your own", address.deals, item("play")),
    server.alone && link("Backups and home screen", address.device, item("download")),
    link("Home", address.home, item("home")),
    canLeave && button("Leave the table", () => confirmLeaving(table), item("previous")),
    server.owner && button("Quit", quitGame, item("close")),
  ];
  openDialog("Menu", [
    h("nav", { class: "menu", "aria-label": "Menu" }, ...items),
    server.owner && networkSwitch(),
  ]);
}

function openFairness() {
  const hand = state.moment?.now.hand;
  openDialog("Is the deal fair?", [
    h(
      "p",
      {},
      `The cards of hand ${hand?.number} were fixed before anyone saw them. This is their fingerprint:`,
    ),
    h("p", {}, h("code", "hash", hand?.hash)),
    h(
      "p",
      {},
      "It is a SHA-256 hash of the deal and a secret number. When the hand is over, the record of the match holds both, and the command ",
      h("code", {}, "whist score"),
      " checks that they give this fingerprint.",
    ),
    h(
      "p",
      {},
      "That proves that no card was changed during the hand. It cannot prove how the cards were shuffled.",
    ),
  ]);
}

/** @param {TableInfo} table */
function confirmLeaving(table) {
  const leave = async () => {
    if (await act({ type: "leave" })) location.assign(address.home);
  };
  if (table.stage === "waiting") return leave();
  const cost =
    table.setup.rated &&
    "This match is rated: if the computer plays over a quarter of your cards, you take a loss.";
  return askFirst(
    "Leave the table?",
    ["A computer will play your cards, so that the others can finish. You can come back at any time.", cost],
    ["Stay", closeDialog],
    ["Leave", leave],
  );
}

async function quitGame() {
  if ((await attempt(quit())) === undefined) return;
  closeDialog();
  hangUp("quit");
}
