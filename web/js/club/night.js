// Keeps a night's page up to date as results come in.

import { fetchPage } from "../host.js";
import { follow } from "./follow.js";

const live = document.getElementById("live");
const CONTROLS = "a, button, summary";

async function redraw() {
  const page = new DOMParser().parseFromString(await fetchPage(location.pathname), "text/html");
  const fresh = page.getElementById("live");
  if (!live || !fresh) return;
  for (const { id } of live.querySelectorAll("details[open]"))
    page.getElementById(id)?.setAttribute("open", "");
  const focused = [...live.querySelectorAll(CONTROLS)].find((it) => it === document.activeElement);
  live.replaceChildren(...fresh.children);
  const heir = [...live.querySelectorAll(CONTROLS)].find((it) => it.outerHTML === focused?.outerHTML);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

follow(live?.getAttribute("data-changes") ?? "", live?.getAttribute("data-seen") ?? "", redraw);
