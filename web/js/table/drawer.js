// The panel beside the table, which holds the log or the chat. Play goes on while it is open.

import { titleBar } from "../dialog.js";
import { h, refill } from "../dom.js";
import { chatPanel, drawChat } from "./chat.js";
import { drawLog, logPanel } from "./log.js";
import { state, update } from "./state.js";

/** @import { TableInfo } from "../protocol.js" */

export const drawer = h("aside", { class: "drawer paper", hidden: true });

drawer.addEventListener("keydown", (event) => {
  if (event.key === "Escape") close();
});

/** @type {Element | null} */
let opener = null;

/** @param {"log" | "chat"} name */
export function toggleDrawer(name) {
  if (state.drawer === name) return close();
  opener = document.activeElement;
  update({ drawer: name, unread: name === "chat" ? 0 : state.unread });
  drawer.querySelector("button")?.focus();
}

function close() {
  if (opener instanceof HTMLElement) opener.focus();
  update({ drawer: null });
}

/** @param {TableInfo} table */
export function drawDrawer(table) {
  const title = state.drawer === "log" ? "Log" : "Chat";
  drawer.hidden = !state.drawer;
  drawer.setAttribute("aria-label", title);
  const panel = state.drawer === "log" ? logPanel : chatPanel;
  const opening = !drawer.contains(panel);
  refill(drawer, state.drawer, () => (state.drawer ? [titleBar(title, close), panel] : []));
  const lines = drawer.querySelector(".lines");
  if (!lines) return;

  // The newest line stays in sight, unless the player has scrolled back.
  const follow = opening || lines.scrollHeight - lines.scrollTop - lines.clientHeight < 8;
  if (state.drawer === "log") drawLog(table);
  else drawChat(table);
  if (follow) lines.scrollTop = lines.scrollHeight;
}
