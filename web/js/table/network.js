// The switch that lets the home network into a private game, and the choice of this computer's addresses.

import { dropDown, toggle } from "../dialog.js";
import { h, refill } from "../dom.js";
import { fetchNetworks, openNetwork } from "../host.js";
import { attempt } from "./notice.js";
import { state, update } from "./state.js";

/** For the owner of a private game. */
export function networkSwitch() {
  const root = h("div", "network");
  /** @type {[address: string, label: string][]} */
  let networks = [];
  /** @type {(open: boolean, address?: string) => Promise<void>} */
  const change = async (open, address) => {
    const server = await attempt(openNetwork(open, address));
    if (server) update({ server });
    draw();
    findNetworks();
  };
  const findNetworks = async () => {
    if (state.server.share_origin === null) return;
    const found = await fetchNetworks().catch(() => []);
    networks = found.map(({ name, address }) => [address, `${address} (${name})`]);
    draw();
  };
  /** @param {string} address The one in use, which the computer may since have lost. */
  const otherAddresses = (address) => {
    const options = [...networks];
    if (!options.some(([each]) => each === address)) options.unshift([address, `${address} (not connected)`]);
    const label = "No answer on the phone? Try another address";
    return options.length > 1 && dropDown(label, options, address, (chosen) => change(true, chosen));
  };
  let changes = 0;
  const draw = () => {
    const origin = state.server.share_origin;
    const detail = origin
      ? `Phones and tablets on your Wi‑Fi can open ${origin}`
      : "Lets phones and tablets on your Wi‑Fi join.";
    changes += 1;
    refill(root, changes, () => [
      toggle("Invite the home network", origin !== null, (open) => change(open), detail),
      origin && otherAddresses(new URL(origin).hostname),
    ]);
  };
  draw();
  findNetworks();
  return root;
}
