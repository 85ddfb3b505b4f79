// The switch that lets the home network into a private game.

import { toggle } from "../dialog.js";
import { h, refill } from "../dom.js";
import { openNetwork } from "../host.js";
import { attempt } from "./notice.js";
import { state, update } from "./state.js";

/** For the owner of a private game. */
export function networkSwitch() {
  const root = h("div", "network");
  const change = async (/** @type {boolean} */ open) => {
    const server = await attempt(openNetwork(open));
    if (server) update({ server });
    draw();
  };
  let changes = 0;
  const draw = () => {
    const origin = state.server.share_origin;
    const detail = origin
      ? `Phones and tablets on your Wi‑Fi can open ${origin}`
      : "Lets phones and tablets on your Wi‑Fi join.";
    changes += 1;
    refill(root, changes, () => [toggle("Invite the home network", origin !== null, change, detail)]);
  };
  draw();
  return root;
}
