// What else can be done with a hand: go to another, play it again, pass it on, check its deal.

import { address, shareable } from "../addresses.js";
import { copyLink } from "../clipboard.js";
import { coachNote, principleIn } from "../coach/note.js";
import { openShowMe } from "../coach/show-me.js";
import { field, openDialog } from "../dialog.js";
import { button, h, link, setAttributes } from "../dom.js";
import { fetchShowMe, goToNewTable, savingHand } from "../host.js";

/** @import { Look } from "../dom.js" */
/** @import { CardReview } from "../protocol.js" */
/** @import { State } from "./state.js" */

/**
 * @param {State} state
 * @param {string} className
 */
export function againButton(state, className) {
  const { table, hand } = state.replay;
  const again = () =>
    goToNewTable({
      kind: "computer",
      practice: { from: "hand", table, hand: hand.number, seat: state.seat },
    }).catch((error) => openDialog("The deal cannot be played", [h("p", { role: "alert" }, error.message)]));
  return button("Play this deal again", again, { class: className, icon: "undo" });
}

/**
 * @param {State} state
 * @param {CardReview} mistake
 * @param {Look} [look]
 * @param {() => void} [onClose]
 */
export function showMeButton(
  { replay, company, catalogue },
  { index, card, champion, principle, reason },
  look,
  onClose,
) {
  const load = () => fetchShowMe({ table: replay.table, hand: replay.hand.number, index }, champion, card);
  const open = () =>
    openShowMe({
      load,
      company,
      otherLabel: "Played",
      note: coachNote(principleIn(catalogue, principle), reason),
      onClose,
    });
  return button("Show me", open, look);
}

/** @param {State} state */
export function openHands(state) {
  const { table, finished_hands, hand } = state.replay;
  const links = Array.from({ length: finished_hands }, (_, index) => {
    const current = index + 1 === hand.number;
    const page = address.hand(table, index + 1, state.seat);
    const each = link(`Hand ${index + 1}`, page, { class: current ? "button primary" : "button" });
    setAttributes(each, { "aria-current": current && "page" });
    return each;
  });
  openDialog("The hands of this match", [h("div", "hand-list", ...links)]);
}

/** @param {State} state */
export function openMore(state) {
  const { table, hand } = state.replay;
  const challenge = `Challenge a friend${state.replay.daily ? ", once the day is over" : ""}`;
  const items = [
    state.matchLeft &&
      link("Back to your match", address.table(state.matchLeft), { class: "item", icon: "previous" }),
    againButton(state, "item"),
    state.replay.you &&
      link(challenge, address.sendChallenge(table, hand.number), {
        class: "item",
        icon: "people",
      }),
    !state.replay.server.alone &&
      button("Share this hand", () => openSharing(state), { class: "item", icon: "share" }),
    savingHand(link("Save as a PBN file", "", { class: "item", icon: "download" }), table, hand.number),
    button("Check the deal", () => openSeal(state), { class: "item", icon: "check" }),
    link("First page", address.home, { class: "item", icon: "home" }),
  ];
  openDialog("More", [h("div", {}, ...items)], { class: "narrow" });
}

/** @param {State} state */
function openSharing(state) {
  const { owner, share_origin } = state.replay.server;
  const value = shareable(
    address.hand(state.replay.table, state.replay.hand.number, state.seat),
    share_origin,
  );
  const input = h("input", { type: "text", readonly: true, value });
  const outcome = h("p", { role: "status" });
  const copy = async () => outcome.replaceChildren(await copyLink(input));
  const reach =
    owner && !share_origin
      ? "This game runs on your own computer, so the link works only here. To send the hand to someone, save it as a file."
      : state.replay.daily
        ? "Until its day is over, only those who have played the daily deals can open this link."
        : "Anyone with this link can see this hand, and the table that it was played at.";
  openDialog("Share this hand", [h("p", {}, reach), field("Link to this hand", input), outcome], {
    footer: [button("Copy the link", copy, { class: "button primary", icon: "copy" })],
  });
}

/** @param {State} state */
function openSeal({ replay: { hash, salt, deal, hand } }) {
  const sealed = [salt, deal, hand.turned].filter(Boolean).join(" ");
  /** @type {(title: string, text: string) => HTMLElement} */
  const shown = (title, text) => h("div", {}, h("h3", {}, title), h("code", "figures", text));
  openDialog("Check the deal", [
    h(
      "p",
      {},
      "Before the first card, the table showed a fingerprint of this deal, called its hash. It was made from the cards and a long secret number, the salt, so that it gave nothing away.",
    ),
    h(
      "p",
      {},
      "Now the salt is out, and anyone can make the fingerprint again. If it is the same, no card was changed during the hand. It does not prove that the shuffle was fair.",
    ),
    shown("The hash", hash),
    shown("The salt", salt),
    shown("A command that gives the hash", `printf %s '${sealed}' | sha256sum`),
  ]);
}
