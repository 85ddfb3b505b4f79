// In a home-screen app on an iPhone or iPad, a download opens a preview with no way back. There, a link to a
// file offers it through the share sheet, which has "Save to Files".

import { fetchFile } from "./host.js";

const TO_A_FILE = 'a[href$=".json"], a[href$=".pbn"], a[href$=".gz"]';

/** @type {WeakMap<Element, File>} Those that came too long after their tap to be shared. */
const waiting = new WeakMap();

/** @param {HTMLAnchorElement} link */
async function share(link) {
  const file = waiting.get(link) ?? (await fetchFile(link.href));
  waiting.delete(link);
  await navigator.share({ files: [file] }).catch((error) => {
    // The player has closed the sheet, or it is already open.
    if (error.name === "AbortError" || error.name === "InvalidStateError") return;
    if (error.name !== "NotAllowedError") throw new Error("The file could not be shared.");
    waiting.set(link, file);
    throw new Error("The file is ready. Tap again to save it.");
  });
}

/** @param {MouseEvent} click */
function shareInstead(click) {
  const link = click.target instanceof Element && click.target.closest(TO_A_FILE);
  if (!(link instanceof HTMLAnchorElement)) return;
  if (!navigator.canShare?.({ files: [new File(["{}"], "whist.json", { type: "application/json" })] }))
    return;
  click.preventDefault();
  document.querySelector(".file-note")?.remove();
  share(link).catch(({ message }) => {
    const note = Object.assign(document.createElement("span"), { className: "fault file-note" });
    note.setAttribute("role", "alert");
    note.textContent = message;
    link.after(note);
  });
}

if ("standalone" in navigator && navigator.standalone) document.addEventListener("click", shareInstead);
