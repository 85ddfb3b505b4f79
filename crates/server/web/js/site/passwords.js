// Lets people see a password as they type it.

for (const box of document.querySelectorAll("input[data-reveal]")) {
  if (!(box instanceof HTMLInputElement)) continue;
  const fields = box.form?.querySelectorAll("input[type=password]") ?? [];
  box.closest("label")?.removeAttribute("hidden");
  box.addEventListener("change", () => {
    for (const field of fields) field.setAttribute("type", box.checked ? "text" : "password");
  });
}
