// Two comforts for forms, which work without them: seeing a password, and a harmless double tap.

/** A form that was sent this recently is not sent again. */
const DOUBLE_TAP = 3000;

/** @type {EventTarget | null} */
let justSent = null;

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.target === justSent) return event.preventDefault();
  justSent = event.target;
  setTimeout(forget, DOUBLE_TAP);
});
addEventListener("pageshow", forget);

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
