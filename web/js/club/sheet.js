// Sends a result sheet as the bytes that were saved, whatever their encoding.

import { UNREACHABLE } from "../host.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("sheet-form"));
const chooser = /** @type {HTMLInputElement} */ (document.getElementById("sheet"));

/** @param {File} file */
async function send(file) {
  const query = new URLSearchParams([...new FormData(form)].map(([name, value]) => [name, String(value)]));
  const response = await fetch(`${form.action}?${query}`, { method: "POST", body: file }).catch(() => null);
  const answer = await response?.json().catch(() => null);
  if (response?.ok && answer) return location.assign(answer.address);
  form.querySelector(".fault")?.replaceChildren(answer?.message ?? UNREACHABLE);
  // A browser will not send a file that has been changed since it was chosen.
  chooser.value = "";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [file] = chooser.files ?? [];
  if (file) send(file);
});
