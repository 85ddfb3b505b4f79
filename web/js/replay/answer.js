// The end of "Try it again": the answer, and the ways on.

import { address, here } from "../addresses.js";
import { coachNote, principleIn } from "../coach/note.js";
import { openDialog } from "../dialog.js";
import { button, h, link } from "../dom.js";
import { capital } from "../felt/words.js";
import { cardName } from "../notation.js";
import { showMeButton } from "./dialogs.js";
import { isUntried, mistakesOf, stopTrying, tryAgain } from "./mistakes.js";
import { openMoment } from "./state.js";

/** @import { Look } from "../dom.js" */
/** @import { Mistake } from "./mistakes.js" */
/** @import { State } from "./state.js" */

const PRIMARY = { class: "button primary" };

const isFromMatch = () => here().from === "match";

/**
 * To the review that the player came from.
 * @param {State} state
 * @param {Look} [look]
 */
export const wayOut = (state, label = "Review", look = { class: "tool", icon: "previous" }) =>
  isFromMatch()
    ? link(label, address.matchReview(state.replay.table), look)
    : button(label, () => stopTrying(state), look);

/** @param {State} state */
export function wayOn(state) {
  const next = !isFromMatch() && mistakesOf(state).find(({ place }) => isUntried(state, place));
  return next
    ? button("Next mistake", () => tryAgain(state, next.place), PRIMARY)
    : wayOut(state, "Done", PRIMARY);
}

/**
 * @param {State} state
 * @param {Mistake} mistake
 * @param {{choice: string, found: boolean}} outcome
 */
export function openAnswer(state, mistake, outcome) {
  const { choice, found } = outcome;
  const review = "bid" in mistake ? mistake.bid : mistake.card;
  const index = "bid" in mistake ? null : mistake.place;
  const verdict =
    "bid" in mistake
      ? `${capital(choice)} is the better bid.`
      : choice === review.champion
        ? `The ${cardName(choice)} is better than the ${cardName(mistake.card.card)}.`
        : `The ${cardName(choice)} is a good card too. The champion chose the ${cardName(review.champion)}.`;
  const see = () => stopTrying(state, () => openMoment(state, index));
  openDialog(
    found ? "Well done" : "The answer",
    [
      h("p", "verdict", verdict),
      coachNote(principleIn(state.catalogue, review.principle), review.reason),
      button("See what happened", see, { class: "button quiet", icon: "eye" }),
    ],
    {
      footer: [
        "card" in mistake && showMeButton(state, mistake.card, {}, () => openAnswer(state, mistake, outcome)),
        wayOn(state),
      ],
      class: "answer",
    },
  );
}
