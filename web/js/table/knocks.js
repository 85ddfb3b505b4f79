// Answering the door, for those who have a seat.

import { closeDialog, openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { showMessage } from "./messages.js";
import { act } from "./moves.js";
import { isHost, state } from "./state.js";

/** @import { KnockAnswer, KnockInfo, TableInfo } from "../protocol.js" */

const SMALL = { class: "button small" };
const PRIMARY = { class: "button small primary" };

/** @type {(knock: KnockInfo, answer: KnockAnswer) => () => Promise<boolean>} */
const answering =
  ({ person }, answer) =>
  () =>
    act({ type: "answer_knock", player: person.player, answer });

const countdown = h("span");

/** @param {TableInfo} table */
export function drawKnocks({ you, group, moved_on }) {
  const knocks = you && !moved_on ? (group?.knocks ?? []) : [];
  const knock =
    knocks.find(({ claims }) => claims === you) ?? knocks.find(({ time_left }) => time_left === null);
  const left = knock?.time_left ?? null;
  if (left !== null)
    countdown.textContent = `${Math.max(0, Math.ceil((left - performance.now() + state.toldAt) / 1000))} s`;

  showMessage("question", knock && { ...knock, time_left: left === null ? null : 0 }, (asking) => {
    const name = h("bdi", {}, asking.person.name);
    const admit = button("Let them in", answering(asking, "admit"), PRIMARY);
    const keep = answering(asking, "decline");
    if (left !== null)
      return [
        h("p", {}, "Another device gets your seat in ", countdown),
        button("Keep my seat", keep, PRIMARY),
      ];
    if (asking.claims === you)
      return [
        h("p", {}, "Is that you, on another device?"),
        button("No", () => openDoubt(asking), SMALL),
        admit,
      ];
    if (asking.claims)
      return [
        h("p", {}, name, " wants their seat back."),
        button("No", () => openDoubt(asking), SMALL),
        admit,
      ];
    return [h("p", {}, name, " asks to join."), button("Not now", keep, SMALL), admit];
  });
}

/**
 * For a knock that gives the name of someone who is seated.
 * @param {KnockInfo} knock
 */
function openDoubt(knock) {
  const { name, player } = knock.person;
  /** @type {(label: string, icon: string, step: () => Promise<boolean>) => HTMLElement} */
  const item = (label, icon, step) =>
    button(label, async () => (await step()) && closeDialog(), { class: "item", icon });
  openDialog(
    "Who is at the door?",
    [
      h("p", {}, "Someone with the invitation link has given the name ", h("bdi", {}, name), "."),
      item(`It is another ${name}: let them in`, "people", answering(knock, "admit_as_new")),
      item("Do not let them in", "close", answering(knock, "decline")),
      isHost() && item("Keep them out for good", "close", () => act({ type: "remove", player })),
    ],
    { class: "narrow" },
  );
}
