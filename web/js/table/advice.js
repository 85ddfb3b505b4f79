// The hint on the table: its principle and reason, and a way to see more.

import { coachNote, linkedReason, principleIn } from "../coach/note.js";
import { openShowMe } from "../coach/show-me.js";
import { icon } from "../deck.js";
import { openDialog } from "../dialog.js";
import { button, h } from "../dom.js";
import { fetchShowMe } from "../host.js";
import { sortHand } from "../notation.js";
import { explainHint } from "./help.js";
import { showMessage } from "./messages.js";
import { choiceName } from "./prompt.js";
import { company, currentHint, state, wanted } from "./state.js";

/** @import { Message } from "../protocol.js" */

/** @typedef {Extract<Message, {type: "hint"}>} Hint */

export function drawAdvice() {
  showMessage("advice", currentHint(), (hint) => {
    const reason = linkedReason(principleIn(state.catalogue, hint.principle), explainHint(hint.reason));
    const call = wanted() === "bid" && `${choiceName(hint.choice)}. `;
    const show = hint.other && button("Show me", () => showMe(hint));
    const more = !show && hint.more && button("More", () => sayWhy(hint), { class: "more-words" });
    return [icon("hint"), h("p", {}, show, call, ...reason, " ", more)];
  });
}

/** @param {Hint} hint */
const inFull = ({ principle, reason, more }) =>
  coachNote(principleIn(state.catalogue, principle), `${reason} ${more ?? ""}`);

/** @param {Hint} hint */
const sayWhy = (hint) => openDialog(`The hint: ${choiceName(hint.choice)}`, [inFull(hint)]);

/** @param {Hint} hint */
function showMe(hint) {
  const [table, hand] = [state.table, state.moment?.now.hand];
  if (!table || !hand?.mine) return;
  const spot = { table: table.id, hand: hand.number, index: hand.plays.length };
  openShowMe({
    load: (other) => fetchShowMe(spot, hint.choice, other ?? hint.other ?? ""),
    company: company(),
    betterLabel: "The hint",
    others: sortHand(hand.mine.legal, state.settings.sort).filter((card) => card !== hint.choice),
    note: inFull(hint),
  });
}
