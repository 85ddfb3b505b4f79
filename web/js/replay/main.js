// The replay page: puts the parts together.

import { address, here } from "../addresses.js";
import { followTonight } from "../club/tonight.js";
import { loadDeck } from "../deck.js";
import { closeDialog } from "../dialog.js";
import { button, h, link, refill, setAttributes } from "../dom.js";
import { applyLook } from "../felt/felt.js";
import "../files.js";
import { fetchCatalogue, fetchReplay, fetchUnfinished } from "../host.js";
import { SEATS } from "../notation.js";
import "../taps.js";
import { createAttempt } from "./attempt.js";
import { createConsole } from "./console.js";
import { openHands, openMore } from "./dialogs.js";
import { placeAskedFor } from "./mistakes.js";
import { createPanel } from "./panel.js";
import { createStage } from "./stage.js";
import { change, createState, showReview, sitAt } from "./state.js";

/** @import { Catalogue, Replay } from "../protocol.js" */
/** @import { State } from "./state.js" */

/**
 * To the table that the viewer has just come from, or else to their own match.
 * @param {State} state
 */
function wayBack({ replay, matchLeft }) {
  const look = { class: "tool", icon: "previous" };
  return matchLeft && !document.referrer.includes(replay.table)
    ? link("Your match", address.table(matchLeft), look)
    : link("To the table", address.table(replay.table), look);
}

/** @type {(state: State, bar: HTMLElement) => void} */
function drawBar(state, bar) {
  const { replay, allOpen, reviewInFront } = state;
  /** @type {(key: string, label: string, icon: string, onPress: () => void, more?: string) => HTMLElement} */
  const tool = (key, label, icon, onPress, more = "") => {
    const element = button(label, onPress, { class: `tool ${more}`, icon });
    element.dataset.key = key;
    return element;
  };
  const flip = () => (reviewInFront ? change(state, { reviewInFront: false }) : showReview(state));
  const turnCards = () => change(state, { allOpen: !allOpen, reviewInFront: false });
  refill(bar, [allOpen, reviewInFront], () => [
    wayBack(state),
    h(
      "h1",
      {},
      `${replay.title}, hand ${replay.hand.number}`,
      replay.hand.helped && h("small", {}, " With help"),
    ),
    tool("cards", allOpen ? "Hide cards" : "Show cards", "eye", turnCards),
    tool(
      "review",
      reviewInFront ? "Replay" : "Review",
      reviewInFront ? "play" : "chart",
      flip,
      "when-narrow",
    ),
    replay.finished_hands > 1 && tool("hands", "Other hands", "log", () => openHands(state)),
    tool("more", "More", "menu", () => openMore(state)),
  ]);
}

/**
 * @param {Replay} replay
 * @param {Catalogue} catalogue
 * @param {string[]} unfinished
 */
function start(replay, catalogue, unfinished) {
  const asked = here().seat;
  const state = createState(
    replay,
    catalogue,
    SEATS.find((seat) => seat === asked) ?? replay.you ?? "S",
    draw,
  );
  if (!unfinished.includes(replay.table)) state.matchLeft = unfinished[0];
  const bar = h("header", "bar");
  const [stage, controls, panel] = [createStage(state), createConsole(state), createPanel(state)];
  const main = h("main", {}, h("div", "stage", stage.root, controls.root), panel.root);
  const [page, attempt] = [h("div", "page", bar, main), createAttempt(state)];
  state.trying = placeAskedFor();

  function draw() {
    const isBack = page.hidden && state.trying === null;
    page.hidden = state.trying !== null;
    // An attempt has the layout of a real table.
    document.body.classList.toggle("replay", state.trying === null);
    const turned = main.hasAttribute("data-review") !== state.reviewInFront;
    const focusWithin = main.contains(document.activeElement);
    setAttributes(main, { "data-review": state.reviewInFront });
    drawBar(state, bar);
    for (const part of [stage, controls, panel, attempt]) part.draw();
    // What had the focus has just gone out of sight.
    if (isBack || (turned && focusWithin)) (state.reviewInFront ? panel.root : controls.caption).focus();
  }
  // The private game may be set to quit when it hears from no page.
  if (replay.server.owner) setInterval(() => fetchCatalogue().catch(() => {}), 30_000);
  addEventListener("popstate", () => {
    const trying = placeAskedFor();
    const isAttempt = trying !== null || state.trying !== null;
    closeDialog();
    change(state, isAttempt ? { trying } : { reviewInFront: !history.state?.atMoment });
  });
  applyLook(replay.settings);
  document.title = `Hand ${replay.hand.number} · Replay · Whist`;
  document.body.append(page);
  return sitAt(state, state.seat);
}

followTonight();
const { table, hand } = here();
Promise.all([fetchReplay(table, hand), fetchCatalogue(), fetchUnfinished(), loadDeck()]).then(
  ([replay, catalogue, unfinished]) => start(replay, catalogue, unfinished),
  (error) => {
    const again = button("Try again", () => location.reload());
    const title = h("h1", {}, "The hand cannot be shown");
    document.body.append(h("main", "paper trouble stack", title, h("p", {}, error.message), again));
  },
);
