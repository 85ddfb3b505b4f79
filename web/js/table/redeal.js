// The house rule by which a hand with no card above a ten may be thrown in.

import { button, h } from "../dom.js";
import { describeThrowIn } from "../felt/words.js";
import { showMessage } from "./messages.js";
import { move } from "./moves.js";
import { company, state, wanted } from "./state.js";

/** Offers the redeal, or until the player has bid, says why there was one. */
export function drawRedeal() {
  const hand = state.moment?.now.hand;
  const offered = wanted() === "bid" && hand?.mine?.can_throw_in;
  const thrower = !hand?.contract && !hand?.mine?.bid && hand?.thrown_in_by;
  const text = offered ? "You have no card above a ten." : thrower && describeThrowIn(company(), thrower);
  showMessage("redeal", text, (words) => [
    h("p", {}, words),
    offered && button("Deal again", () => move({ type: "throw_in" }), { class: "button small primary" }),
  ]);
}
