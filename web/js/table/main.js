// The table's page: puts the parts together, and hands the server's messages to them.

import { address } from "../addresses.js";
import { loadDeck } from "../deck.js";
import { closeDialog } from "../dialog.js";
import { h, refill } from "../dom.js";
import { applyLook } from "../felt/felt.js";
import "../files.js";
import { fetchCatalogue, fetchUnfinished } from "../host.js";
import "../site/install.js";
import { drawAdvice } from "./advice.js";
import { keepAwake } from "./awake.js";
import { drawTalk, hear } from "./chat.js";
import { cueTurn } from "./cues.js";
import { curtain, drawCurtain } from "./curtain.js";
import { show, skipOpening } from "./director.js";
import { door, drawDoor, drawStanding, forgetInvitation } from "./door.js";
import { drawDrawer, drawer } from "./drawer.js";
import { guardFocus } from "./focus.js";
import { playForcedCard } from "./forced.js";
import { drawGuide } from "./guide.js";
import { explainHint } from "./help.js";
import { drawKnocks } from "./knocks.js";
import { bar, drawBar } from "./menu.js";
import { placeMessages } from "./messages.js";
import { listenForMoves } from "./moves.js";
import { tellChanges } from "./news.js";
import { followNight } from "./night.js";
import { announce, announcer, notify } from "./notice.js";
import { drawPeople } from "./people.js";
import { drawPlay, felt } from "./play.js";
import { choiceName } from "./prompt.js";
import { adoptSettings } from "./settings.js";
import { drawSheet, sheet } from "./sheet.js";
import { connect } from "./socket.js";
import { prepareSound } from "./sound.js";
import { onUpdate, state, update } from "./state.js";
import { drawWaiting, waitingRoom } from "./waiting.js";

/** @import { Message } from "../protocol.js" */

const surface = h("main", "table");
const page = h("div", { class: "page", hidden: true }, bar, surface, drawer);

function draw() {
  const restoreFocus = guardFocus();
  const { table, moment } = state;
  applyLook(state.settings);
  const curtained = drawCurtain();
  if (curtained) closeDialog();
  page.hidden = curtained || !table || !moment;
  if (table && moment && !curtained) {
    const waiting = !moment.now.hand;
    refill(surface, waiting, () => (waiting ? [waitingRoom] : [felt.root, sheet, door]));
    surface.toggleAttribute("data-sending", state.moving);
    drawBar(table);
    drawGuide(table, moment);
    drawAdvice();
    drawTalk();
    drawKnocks(table);
    drawDoor(table);
    drawStanding(table);
    drawPeople(table);
    drawDrawer(table);
    if (waiting) drawWaiting(table);
    else drawPlay(table, moment);
    drawSheet(table);
    if (waiting) placeMessages(waitingRoom);
    else if (sheet.hidden) placeMessages(felt.prompt, felt.step);
    else placeMessages(sheet, sheet.lastElementChild);
  }
  restoreFocus();
}

/** @param {Message} message */
function receive(message) {
  switch (message.type) {
    case "hello":
      if (message.build !== document.documentElement.dataset.build) reloadFor(message.build);
      update({ signedOut: !message.me && (state.signedOut || state.me !== null) });
      update({ me: message.me, server: message.server });
      adoptSettings(message.me?.settings ?? state.settings);
      if (message.me) fetchUnfinished().then((unfinished) => update({ unfinished }));
      break;
    case "state": {
      const { table = state.table, history = state.history, now } = message;
      if (!table) break;
      const before = state.table;
      // Drawn by the first step that shows it, so that the seats never disagree with the cards.
      Object.assign(state, {
        table,
        history,
        deadline: now.time_left === null ? null : performance.now() + now.time_left,
      });
      if (message.table) state.toldAt = performance.now();
      show(now, table);
      if (before) tellChanges(before, table);
      else followNight(table);
      forgetInvitation(table);
      break;
    }
    case "hint":
      update({ hint: message });
      announce(`Hint: ${choiceName(message.choice)}. ${explainHint(message.reason)}`);
      break;
    case "chat":
      hear(message.lines, !message.earlier);
      break;
    case "erased":
      update({ chat: state.chat.filter(({ player }) => player !== message.player) });
      break;
    case "goto":
      location.assign(address.table(message.table));
      break;
    case "error":
      notify(message.message);
      break;
  }
}

/**
 * Only once for a build, in case a cache goes on serving the old page.
 * @param {string} build
 */
function reloadFor(build) {
  if (history.state?.reloadedFor === build) return;
  history.replaceState({ ...history.state, reloadedFor: build }, "");
  location.reload();
}

/** Keeps trying, since the page is of no use without them. */
async function loadArtAndCatalogue() {
  for (;;) {
    try {
      const [catalogue] = await Promise.all([fetchCatalogue(), loadDeck()]);
      return update({ catalogue, settings: catalogue.settings, link: "connecting" });
    } catch {
      update({ link: "lost" });
      await new Promise((resume) => setTimeout(resume, 2000));
    }
  }
}

document.body.append(page, curtain, announcer);
for (const listener of [draw, cueTurn, keepAwake, playForcedCard]) onUpdate(listener);
listenForMoves(surface, felt.hand.root);
surface.addEventListener("click", skipOpening);
addEventListener(
  "keydown",
  ({ key, target }) => target === document.body && [" ", "Enter", "Escape"].includes(key) && skipOpening(),
);
prepareSound();
setInterval(() => (state.deadline !== null || state.table?.group?.knocks.length) && update(), 500);
await loadArtAndCatalogue();
connect(receive);
