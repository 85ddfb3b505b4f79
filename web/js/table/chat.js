// Talk at the table, and muting or blocking someone.

import { dropDown, form } from "../dialog.js";
import { button, h, refill } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { showMessage } from "./messages.js";
import { act } from "./moves.js";
import { announce } from "./notice.js";
import { sound } from "./sound.js";
import { peopleAt, state, update } from "./state.js";

/** @import { ChatLine, Relation, TableInfo } from "../protocol.js" */

const TALK_LASTS = 6000;
const LINES_KEPT = 200;

/** @type {[Relation | null, string][]} */
const RELATIONS = [
  [null, "Heard"],
  ["muted", "Muted"],
  ["blocked", "Blocked"],
];

const lines = h("div", { class: "lines", tabindex: 0, role: "group", "aria-label": "Messages" });
const phrases = h("div", "phrases");
const people = h("div", "stack");
const input = h("input", {
  type: "text",
  "aria-label": "Message",
  autocomplete: "off",
  enterkeyhint: "send",
  dir: "auto",
});
const composer = form("composer", sendMessage, input, h("button", "button", "Send"));
const muting = h("details", {}, h("summary", {}, "Mute or block"), people);
export const chatPanel = h("div", "chat", lines, phrases, composer, muting);

async function sendMessage() {
  const text = input.value.trim();
  input.value = "";
  if (text && !(await act({ type: "chat", text }))) input.value ||= text;
}

/** @param {TableInfo} table */
export const otherPeople = (table) => peopleAt(table).filter(({ player }) => player !== state.me?.id);

/** @param {TableInfo} table */
export function drawChat(table) {
  const heard = state.chat.filter(({ player }) => !table.muted.includes(player));
  refill(lines, [heard, table.setup.rated], () => [
    table.setup.rated &&
      h("p", "aside", "A rated table has set phrases only, so that partners cannot talk cards."),
    ...heard.map(({ name, text, player }) =>
      h(
        "p",
        { class: "message", "data-own": player === state.me?.id },
        h("b", {}, h("bdi", {}, name)),
        " ",
        h("bdi", {}, text),
      ),
    ),
  ]);
  refill(phrases, null, () =>
    state.catalogue.phrases.map((text) =>
      button(text, () => act({ type: "chat", text }), { class: "button small" }),
    ),
  );
  input.maxLength = state.catalogue.longest_line;
  composer.hidden = table.setup.rated;

  const others = otherPeople(table);
  muting.hidden = others.length === 0;
  refill(people, others, () => [
    ...others.map(({ player, name, relation }) =>
      dropDown(name, RELATIONS, relation, (chosen) => act({ type: "relate", player, relation: chosen })),
    ),
    h("p", "aside", "Muting hides their messages. Blocking also keeps them from your public tables."),
  ]);
}

/** What has just been said, or has just happened, shows at the table for a moment. */
export function drawTalk() {
  showMessage("talk", state.talk, ({ name, avatar, text }) => [
    avatar && avatarImage(avatar),
    h("p", {}, name && h("b", {}, h("bdi", {}, name), ": "), h("bdi", {}, text)),
  ]);
}

/** @param {NonNullable<typeof state.talk>} talk */
export function flash(talk) {
  update({ talk });
  setTimeout(() => state.talk === talk && update({ talk: null }), TALK_LASTS);
}

/**
 * @param {ChatLine[]} received
 * @param {boolean} live False for what was said before this page opened.
 */
export function hear(received, live) {
  const fresh = received.filter(({ id }) => !state.chat.some((line) => line.id === id));
  update({ chat: [...state.chat, ...fresh].slice(-LINES_KEPT) });
  for (const { name, text, player } of live ? fresh : []) {
    if (player !== state.me?.id) {
      announce(`${name} says: ${text}`);
      sound("chat");
      if (state.drawer !== "chat") update({ unread: state.unread + 1 });
    }
    const writer = state.table && peopleAt(state.table).find((person) => person.player === player);
    flash({ name, text, avatar: writer?.avatar });
  }
}
