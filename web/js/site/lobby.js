// Keeps the list of open tables up to date, without moving the focus.

import { fetchLobby } from "../host.js";

const EVERY = 3000;
const PATIENCE = 10_000;

/**
 * Rows that have not changed are left alone and keep their order, and new ones come last, so that a
 * button seldom moves from under a finger.
 * @param {HTMLElement} list
 * @param {string} html
 */
function update(list, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const fresh = new Map([...template.content.children].map((row) => [row.id, row]));
  for (const row of [...list.children]) {
    const next = fresh.get(row.id);
    fresh.delete(row.id);
    if (next?.isEqualNode(row)) continue;
    const focused = row.contains(document.activeElement);
    if (next) row.replaceWith(next);
    else row.remove();
    if (focused) (next?.querySelector("a") ?? list).focus({ preventScroll: true });
  }
  list.append(...fresh.values());
}

/** @param {HTMLElement} list */
async function refresh(list) {
  if (!document.hidden) {
    const html = await fetchLobby(PATIENCE);
    document.getElementById("unreachable")?.toggleAttribute("hidden", html !== null);
    if (html !== null) update(list, html);
  }
  setTimeout(refresh, EVERY, list);
}

const lobby = document.getElementById("lobby");
if (lobby) setTimeout(refresh, EVERY, lobby);
