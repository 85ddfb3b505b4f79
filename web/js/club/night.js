// Keeps a night's page up to date as results come in, and leads a player to their next table.

import { fetchPage } from "../host.js";
import { follow, parsePage } from "./follow.js";
import { goIfCalled, rememberPlace } from "./tonight.js";

const live = document.getElementById("live");
const CONTROLS = "a, button, summary";

/** @param {Element} page */
const tableOn = (page) => page.querySelector("[data-table]")?.getAttribute("data-table");

/** A phone that sleeps between rounds would miss the next one. */
function stayAwake() {
  if (document.getElementById("own-place")) navigator.wakeLock?.request("screen").catch(() => {});
}

/** @param {Document} page */
function remember(page) {
  const { night, place } = page.getElementById("own-place")?.dataset ?? {};
  if (night && place) rememberPlace(night, place);
}

async function redraw() {
  // When a round starts, everyone asks at once, and a whole page each would keep them waiting.
  const { night, place } = document.getElementById("own-place")?.dataset ?? {};
  if (night && place && (await goIfCalled(night, place))) return;
  const page = parsePage(await fetchPage(location.pathname));
  const fresh = page.getElementById("live");
  if (!live || !fresh) return;
  remember(page);
  const table = fresh.querySelector("[data-table]");
  if (table instanceof HTMLAnchorElement && table.dataset.table !== tableOn(live))
    location.assign(table.href);
  // Its buttons have listeners.
  const shared = live.querySelector("[data-share]");
  if (shared) fresh.querySelector("[data-share]")?.replaceWith(shared);
  for (const { id } of live.querySelectorAll("details[open]"))
    page.getElementById(id)?.setAttribute("open", "");
  const focused = [...live.querySelectorAll(CONTROLS)].find((it) => it === document.activeElement);
  live.replaceChildren(...fresh.children);
  const heir = [...live.querySelectorAll(CONTROLS)].find((it) => it.outerHTML === focused?.outerHTML);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

// WebKit grants the lock only just after a tap.
for (const event of ["click", "visibilitychange"]) document.addEventListener(event, stayAwake);
stayAwake();
remember(document);
follow(live?.getAttribute("data-changes") ?? "", live?.getAttribute("data-seen") ?? "", redraw);
