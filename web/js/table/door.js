// The table as those without a seat meet it: the way in, and where they stand.

import { address, here } from "../addresses.js";
import { askFirst, closeDialog, field, form } from "../dialog.js";
import { button, h, link, refill } from "../dom.js";
import { showMessage } from "./messages.js";
import { act } from "./moves.js";
import { backToNight } from "./night.js";
import { changeProfile, nameInput } from "./settings.js";
import { reopen, send } from "./socket.js";
import { isHost, scoredHand, state, update } from "./state.js";

/** @import { TableInfo } from "../protocol.js" */
/** @import { Child } from "../dom.js" */

const PRIMARY = { class: "button primary" };

/** Lies over a match that has begun, for someone who has come by its link. */
export const door = h("section", { class: "door paper", "aria-label": "Join", hidden: true });

/** @param {TableInfo} table */
export function drawDoor(table) {
  const { stage, standing, can_join, moved_on } = table;
  const isOutside = standing === "watching" || standing === "declined";
  const asks =
    (isOutside && (can_join || (moved_on && here().invitation))) ||
    standing === "knocking" ||
    standing === "admitted";
  door.hidden = stage === "waiting" || !asks || state.watching || state.signedOut;
  refill(door, !door.hidden && wayInData(table), () =>
    door.hidden
      ? []
      : [
          ...wayIn(table),
          isOutside && button("Just watch", () => update({ watching: true }), { class: "button quiet" }),
        ],
  );
}

/**
 * All that `wayIn` depends on. It must change seldom, or a name would vanish as it is typed.
 * @param {TableInfo} table
 */
export const wayInData = (table) => [
  table.standing,
  table.can_join,
  table.moved_on,
  table.setup.rated,
  table.group?.resting,
  table.standing === "knocking" && isAnyoneIn(table),
];

/** @param {TableInfo} table */
const isAnyoneIn = ({ seats }) => Object.values(seats).some((seat) => seat?.player && seat.connected);

/**
 * What someone without a seat is told, and can do.
 * @param {TableInfo} table
 * @returns {Child[]}
 */
export function wayIn(table) {
  const { standing, can_join, moved_on, setup, group } = table;
  /** @type {(title: string, text: string, ...steps: Child[]) => Child[]} */
  const say = (title, text, ...steps) => [h("h2", {}, title), h("p", {}, text), ...steps];
  const { invitation } = here();
  if (standing === "knocking")
    return say(
      "Knock, knock",
      isAnyoneIn(table)
        ? "Waiting for one of the players to let you in…"
        : "None of the players is here. Ask one of them to open the table and let you in.",
      button("Cancel", () => act({ type: "leave" })),
    );
  if (standing === "admitted")
    return say("One moment", "Your seat is open on another device. It moves here in ten seconds.");
  if (standing === "removed")
    return say(
      "You have been removed",
      "The host has taken you off this table.",
      link("Home", address.home, PRIMARY),
    );
  if (standing === "displaced")
    return say("Your seat has moved", "It is now played from another device.", reclaimButton(PRIMARY));
  if (moved_on && invitation)
    return say(
      "This match is over",
      "The players have gone on to the next.",
      link("Go to their table", address.group(invitation), PRIMARY),
    );
  if (setup.rated && !state.me?.account && (can_join || group) && table.stage === "waiting")
    return signInFirst(table);
  if (can_join) return joinForm(table);
  if (group)
    return say(
      "You are on the bench",
      group.resting ? "You are just watching." : "You can watch and chat, and cut in after this match.",
    );
  if (table.kind === "friends")
    return say("This is a private table", "To play, ask one of its players for the invitation link.");
  return say("This table is full", "You can stay and watch.");
}

/** @param {{class: string}} look */
const reclaimButton = (look) => button("Take my seat back", () => act({ type: "reclaim" }), look);

/**
 * Where signing in leads back to.
 * @param {TableInfo} table
 */
function returnAddress({ id }) {
  const { invitation } = here();
  return invitation ? address.group(invitation) : address.table(id);
}

/** @param {TableInfo} table */
function signInFirst(table) {
  const next = returnAddress(table);
  return [
    h("h2", {}, "This match is rated"),
    h("p", {}, "To take a seat you need an account. Anyone may watch."),
    h(
      "div",
      "row",
      link("Sign in", address.signIn(next), PRIMARY),
      link("Create an account", address.signUp(next)),
    ),
  ];
}

/** Rewritten as the host gives a name, without touching the form under it. */
const welcome = h("h2");

/** @param {TableInfo} table */
function drawWelcome({ host, name, stage, standing }) {
  const inviter = host?.named && host.player !== state.me?.id && host.name;
  refill(welcome, [inviter, name, stage, standing], () => {
    if (standing === "declined") return ["The players said “not now”"];
    if (name) return ["Welcome to ", h("bdi", {}, name)];
    if (stage !== "waiting") return [stage === "playing" ? "The match has begun" : "Join the next match"];
    return inviter ? [h("bdi", {}, inviter), " has a seat for you"] : ["There is a seat for you"];
  });
}

/** @param {TableInfo} table */
function joinForm(table) {
  const input = nameInput(state.me?.named ? state.me.name : "");
  const submit = h("button", "button primary", "Join");
  const answer = h("div", { class: "refusal", role: "alert" });
  const join = async () => {
    const visitor = !state.me;
    submit.disabled = true;
    if (input.value === state.me?.name || (await changeProfile({ name: input.value }, input))) {
      if (visitor) reopen();
      const refusal = await send({ type: "sit", seat: null });
      refill(answer, refusal, () => [
        refusal && h("p", {}, refusal.message),
        refusal?.cause === "sign_in" && link("Sign in", address.signIn(returnAddress(table))),
      ]);
      if (refusal) answer.scrollIntoView({ block: "nearest" });
    }
    submit.disabled = false;
  };
  const advice =
    table.stage === "playing" && h("p", "aside", "If you had a seat, give the same name to get it back.");
  return [welcome, form("link-row", join, field("Your name", input), submit), answer, advice];
}

/**
 * Says why there are no cards in the hand, and what can be done.
 * @param {TableInfo} table
 */
export function drawStanding(table) {
  drawWelcome(table);
  const { stage, standing, can_join, group, kind } = table;
  // A finished match is there to be read, so only what concerns the viewer is added to it.
  const concerns = state.signedOut || standing === "removed" || can_join;
  const finished = stage === "over" || (stage === "closed" && scoredHand());
  const shown = standing !== "seated" && stage !== "waiting" && (!finished || concerns);
  const isDeserted = stage === "playing" && !table.setup.rated && isHost() && !isAnyoneIn(table);
  const data = [stage, standing, can_join, group?.resting, state.signedOut, door.hidden, isDeserted];
  showMessage("standing", shown && door.hidden && data, () => {
    const small = { class: "button small primary" };
    /** @type {(text: string, step?: Child) => Child[]} */
    const say = (text, step) => [h("p", {}, text), step];
    const signIn = state.server.central && link("Sign in", address.signIn(returnAddress(table)), small);
    const join = button("Join", () => update({ watching: false, signedOut: false }), small);
    if (state.signedOut)
      return say("You have been signed out, so your cards are hidden.", signIn || (can_join && join));
    if (standing === "displaced") return say("Your seat has moved to another device.", reclaimButton(small));
    if (standing === "removed")
      return say("The host has removed you from this table.", link("Home", address.home, small));
    if (group && stage === "closed")
      return say(
        "You can begin the next match.",
        button("Play again", () => act({ type: "play_again" }), small),
      );
    if (group && isDeserted)
      return say("None of the players is here.", button("End this match", confirmEnding, small));
    if (group && can_join)
      return say(
        "You are on the bench.",
        button("Join", () => act({ type: "sit", seat: null }), small),
      );
    if (group)
      return say(
        group.resting
          ? "You are on the bench, just watching."
          : "You are on the bench. You cut in after this match.",
      );
    if (can_join && stage !== "playing") return say("You can join the next match.", join);
    if (can_join) return say("You are watching, so all hands are hidden.", join);
    if (table.booking)
      return say("You are watching, so all hands are hidden.", backToNight(table.booking, small));
    if (kind === "friends")
      return say("You are watching, so all hands are hidden. To play, ask for the invitation link.");
    return say("You are watching, so all hands are hidden.", link("Find a table", address.home, small));
  });
}

function confirmEnding() {
  const end = async () => (await act({ type: "put_away" })) && closeDialog();
  const words = "It ends with no winner, and then you can begin the next.";
  askFirst("End this match?", [words], ["Keep it", closeDialog], ["End it", end]);
}

/**
 * A finished match's address is one that people share, so the key to the group leaves it.
 * @param {TableInfo} table
 */
export function forgetInvitation({ id, stage, group }) {
  if (group && stage === "over" && here().invitation)
    history.replaceState(history.state, "", address.table(id));
}
