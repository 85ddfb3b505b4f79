// Comforts for the daily deals and challenges: the time by the reader's own clock, and buttons that pass a text on.

import { copyLink } from "../clipboard.js";

for (const time of document.querySelectorAll("[data-time]")) {
  const at = new Date(Number(time.getAttribute("data-time")));
  time.textContent = `${at.toLocaleTimeString([], { hour: "numeric", minute: "2-digit" })} your time`;
}

for (const box of document.querySelectorAll("[data-share]")) {
  const field = box.querySelector("textarea");
  if (!field) continue;
  // The offline app's worker does not know where the app is.
  field.value = field.value.replace(/\.\/\?\S+$/, (page) => new URL(page, location.href).href);
  const [copy, share] = box.querySelectorAll("button");
  copy?.removeAttribute("hidden");
  copy?.addEventListener("click", async () => {
    const noun = /\s/.test(field.value) ? "line" : "link";
    box.querySelector("[role=status]")?.replaceChildren(await copyLink(field, noun));
  });
  share?.toggleAttribute("hidden", !("share" in navigator));
  share?.addEventListener("click", () => navigator.share({ text: field.value }).catch(() => {}));
}
