// Lets the hall's phones into a private game, so that the QR codes on the table cards lead somewhere.

import { button, fill } from "../dom.js";
import { fetchNetworks, fetchPage, openNetwork } from "../host.js";
import { parsePage } from "./follow.js";

/** @param {string} [address] Of this computer. */
async function invite(address) {
  try {
    await openNetwork(true, address);
    if (document.getElementById("invitation")) return location.reload();
    // Reloading would lose any results that are being typed.
    const page = parsePage(await fetchPage(location.pathname));
    for (const part of ["#phones", ".printout"])
      document.querySelector(part)?.replaceWith(page.querySelector(part) ?? "");
    offer();
  } catch (error) {
    document.querySelector("#phones .fault")?.replaceChildren(error instanceof Error ? error.message : "");
  }
}

async function offer() {
  const others = document.getElementById("other-networks");
  if (!others) return;
  const inUse = new URL(others.dataset.origin ?? "").hostname;
  const networks = (await fetchNetworks().catch(() => [])).filter(({ address }) => address !== inUse);
  fill(
    others,
    ...networks.map(({ name, address }) =>
      button(`No answer on a phone? Try ${address} (${name})`, () => invite(address)),
    ),
  );
}

document.addEventListener("click", ({ target }) => target === document.getElementById("invite") && invite());
offer();
