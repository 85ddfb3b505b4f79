// Two comforts for forms, which work without them: seeing a password, and a second press while the
// answer is on its way, which does no harm.

import { address } from "../addresses.js";
import { keyOf } from "../host.js";

/** A form that was sent this recently is not sent again. */
const USUAL_WAIT = 3000;

/** @type {EventTarget | null} */
let justSent = null;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.target === justSent) return event.preventDefault();
  justSent = event.target;
  setTimeout(forget, USUAL_WAIT);
});
addEventListener("pageshow", forget);

document.addEventListener("formdata", ({ target, formData }) => {
  const opensTable = target instanceof Element && target.getAttribute("action") === address.play;
  if (opensTable) formData.set("key", keyOf([...formData]));
});

function forget() {
  justSent = null;
}

for (const box of document.querySelectorAll("input[data-reveal]")) {
  if (!(box instanceof HTMLInputElement)) continue;
  const fields = box.form?.querySelectorAll("input[type=password]") ?? [];
  box.closest("label")?.removeAttribute("hidden");
  box.addEventListener("change", () => {
    for (const field of fields) field.setAttribute("type", box.checked ? "text" : "password");
  });
}
