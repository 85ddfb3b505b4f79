// Has the player's hands judged, and fills the page in as that goes on.

import { fetchPage, judgeHands } from "../host.js";

const EVERY = 800;
const AFTER_TROUBLE = 5000;

/** @type {(milliseconds: number) => Promise<void>} */
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

/** @param {HTMLElement} findings */
async function refresh(findings) {
  const page = new DOMParser().parseFromString(await fetchPage(location.href), "text/html");
  const fresh = page.getElementById(findings.id);
  if (!fresh || fresh.isEqualNode(findings)) return;
  const focused = findings.contains(document.activeElement) && document.activeElement?.getAttribute("href");
  findings.replaceChildren(...fresh.childNodes);
  const links = [...findings.querySelectorAll("a")];
  links.find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
}

/** @param {HTMLElement} notice */
async function follow(notice) {
  const [words, bar] = [notice.querySelector("p"), notice.querySelector("progress")];
  if (!words || !bar) return;
  const [findings, working] = [document.getElementById("findings"), words.textContent];
  /** @param {string | null} text A screen reader says it each time that it is set. */
  const say = (text) => {
    if (words.textContent !== text) words.textContent = text;
  };
  for (let shown = Number(notice.dataset.left); shown > 0; ) {
    try {
      const { left } = await judgeHands(notice.dataset.table);
      if (left !== shown && findings) await refresh(findings);
      shown = left;
      bar.value = Math.max(0, bar.max - left);
      // The notice stays, so that nothing below it moves from under a finger.
      say(left > 0 ? `${working} ${left} to go.` : "The coach has gone over your hands.");
      if (left > 0) await pause(EVERY);
    } catch (error) {
      say(error instanceof Error ? error.message : working);
      await pause(AFTER_TROUBLE);
    }
  }
  if (!findings) location.reload();
}

const notice = document.getElementById("judging");
if (notice) follow(notice);
