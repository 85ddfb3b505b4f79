// A private table's group: who is here, inviting more, and what the host can change.

import { askFirst, closeDialog, field, form, openDialog, toggle } from "../dialog.js";
import { button, h, link, refill } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { SEATS } from "../notation.js";
import { createInvitation } from "./invitation.js";
import { act } from "./moves.js";
import { notify } from "./notice.js";
import { nameForm } from "./settings.js";
import { isHost, peopleAt, state, update } from "./state.js";

/** @import { GroupInfo, TableInfo } from "../protocol.js" */

const PRIMARY = { class: "button primary" };
const roll = h("div", "stack");
const invitation = createInvitation();

/**
 * Keeps the open dialog up to date.
 * @param {TableInfo} table
 */
export function drawPeople(table) {
  if (invitation.root.isConnected) invitation.draw(table);
  if (roll.isConnected)
    refill(roll, [table.seats, table.host, table.group?.bench, table.group?.resting], () => rollOf(table));
}

export function openPeople() {
  openDialog("People", [roll]);
  update();
}

/** A match against the computer is first opened to friends. */
export async function openInvitation() {
  if (!state.table?.group && !(await act({ type: "invite" }))) return;
  const advice =
    state.table?.stage === "playing" &&
    !state.table.setup.rated &&
    "They will knock, and take a computer’s seat or the bench.";
  const body = [!state.me?.named && nameForm(), invitation.root, advice && h("p", {}, advice)];
  openDialog("Invite someone", body, { class: "inviting" });
  update();
}

export const isInvitationOpen = () => invitation.root.isConnected;

/** @param {TableInfo} table */
function rollOf(table) {
  const { group, seats, host, setup, stage, moved_on } = table;
  if (!group) return [];
  const canChange = isHost() && !moved_on;
  const rows = peopleAt(table).map(({ player, name, avatar }) => {
    const seated = SEATS.map((seat) => seats[seat]).find((each) => each?.player === player);
    const resting = group.bench.some(({ person, resting }) => person.player === player && resting);
    const facts = [
      player === state.me?.id && "You",
      player === host?.player && "Host",
      seated ? (seated.connected ? "Seated" : "Away") : resting ? "Just watching" : "On the bench",
    ];
    const stays =
      player === state.me?.id || player === group.founder || (seated && setup.rated && stage === "playing");
    const remove =
      canChange && !stays && button("Remove", () => confirmRemoval(player, name), { class: "button small" });
    if (remove) remove.setAttribute("aria-label", `Remove ${name}`);
    return h(
      "li",
      {},
      avatarImage(avatar),
      h("p", {}, h("b", {}, h("bdi", {}, name)), h("small", {}, facts.filter(Boolean).join(" · "))),
      remove,
    );
  });
  return [
    h("ul", "roll", ...rows),
    !moved_on &&
      toggle(
        "I want to play",
        !group.resting,
        (plays) => act({ type: "rest", resting: !plays }),
        "After each match the bench cuts in, and whoever has played longest goes out.",
      ),
    canChange &&
      h(
        "div",
        "row",
        button("Table name and call", openDescription, { class: "button small", icon: "settings" }),
        button("Change the link", confirmNewLink, { class: "button small", icon: "swap" }),
      ),
  ];
}

/**
 * @param {number} player
 * @param {string} name
 */
function confirmRemoval(player, name) {
  const remove = async () => (await act({ type: "remove", player })) && openPeople();
  const words =
    "They lose their place and the chat, and cannot come back from that device. To be sure, change the link as well.";
  askFirst(`Remove ${name}?`, [words], ["Cancel", openPeople], ["Remove", remove]);
}

function confirmNewLink() {
  const change = async () => {
    if (!(await act({ type: "change_link" }))) return;
    await openInvitation();
    notify("This is the new link.");
  };
  const words =
    "The old link and code stop working. Everyone who has joined keeps their place, and finds the table on their first page.";
  askFirst("Change the link?", [words], ["Cancel", openPeople], ["Change it", change]);
}

export function openDescription() {
  const { table, catalogue } = state;
  const name = h("input", {
    type: "text",
    value: table?.name,
    dir: "auto",
    maxlength: catalogue.longest_table_name,
  });
  const call = h("input", {
    type: "text",
    value: table?.group?.call,
    inputmode: "url",
    autocapitalize: "off",
    spellcheck: "false",
  });
  const save = async () =>
    (await act({ type: "describe", name: name.value, call: call.value })) && closeDialog();
  const fields = form(
    "stack",
    save,
    field("Name of the table", name),
    field("Link to your video call", call),
    h("p", "aside", "Both are optional. Only those who have joined the table see the call."),
    h("button", { hidden: true }),
  );
  openDialog("Table name and call", [fields], { footer: [button("Save", save, PRIMARY)], class: "narrow" });
}

/**
 * @param {GroupInfo | null} group
 * @param {string} className
 */
export function callLink(group, className) {
  if (!group?.call) return null;
  return Object.assign(link("Video call", group.call, { class: className, icon: "chat" }), {
    target: "_blank",
    rel: "noreferrer",
  });
}
