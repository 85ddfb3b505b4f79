// On the account page: "Move to another device".

import { transferPanel } from "../transfer.js";

const place = document.getElementById("transfer");
const start = place?.firstElementChild;

start?.querySelector("button")?.addEventListener("click", () => {
  const close = () => {
    panel.cancel();
    place?.replaceChildren(start);
    start.querySelector("button")?.focus();
  };
  const panel = transferPanel({ close });
  place?.replaceChildren(panel.element);
});
