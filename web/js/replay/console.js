// Under the table: what has just happened, and the controls that move through the hand.

import { linkedReason, principleIn } from "../coach/note.js";
import { button, h, refill, setAttributes } from "../dom.js";
import { describe, does, explainEnding, explainScore } from "../felt/words.js";
import { showMeButton } from "./dialogs.js";
import { giveAnswer, tryAgain } from "./mistakes.js";
import { chip, remarkOn } from "./remarks.js";
import { goTo, playOrPause, showReview, stepOf } from "./state.js";
import { nameOf } from "./steps.js";

/** @import { Child } from "../dom.js" */
/** @import { Remark } from "./remarks.js" */
/** @import { State } from "./state.js" */

/** @param {State} state */
export function createConsole(state) {
  const last = state.steps.length - 1;
  const caption = h("div", { class: "caption paper", role: "status", tabindex: 0 });
  const slider = h("input", { type: "range", min: 0, max: last, "aria-label": "Place in the hand" });
  slider.addEventListener("input", () => goTo(state, slider.valueAsNumber));
  const buttons = h("div", "transport");
  document.addEventListener("keydown", (event) => steer(state, event));

  function draw() {
    const step = stepOf(state);
    const remark = remarkOn(state, step);
    slider.valueAsNumber = state.at;
    setAttributes(slider, { "aria-valuetext": nameOf(step) });
    refill(caption, [state.at, remark], () => [
      h("p", "happened", h("b", {}, `${nameOf(step)}. `), sentences(state)),
      ...(remark ? remarkLines(state, remark) : []),
      step.kind === "deal" && h("p", "aside", "Press Next to see the hand again, card by card."),
      step.kind === "deal" &&
        button("See the review", () => showReview(state), {
          class: "button small when-narrow",
          icon: "chart",
        }),
      step.kind === "score" && h("p", "aside", "The table shows the cards as they were dealt."),
    ]);
    refill(buttons, Boolean(state.playing), () => {
      const play = button(state.playing ? "Pause" : "Play", () => playOrPause(state), {
        class: "tool",
        icon: state.playing ? "pause" : "play",
      });
      play.dataset.key = "Play";
      const back = button("Back", () => goTo(state, state.at - 1), { icon: "previous" });
      const next = button("Next", () => goTo(state, state.at + 1), { class: "button primary", icon: "next" });
      for (const stepper of [back, next]) setAttributes(stepper, { "data-repeats": true });
      return [
        button("Start", () => goTo(state, 0), { class: "tool", icon: "first" }),
        back,
        play,
        next,
        button("End", () => goTo(state, last), { class: "tool", icon: "last" }),
      ];
    });
  }
  return { root: h("div", "console", caption, slider, buttons), caption, draw };
}

/** @type {(state: State, remark: Remark) => Child[]} */
function remarkLines(state, { kind, text, principle, mistake, untried }) {
  const words = h("p", {}, chip(kind), " ", ...linkedReason(principleIn(state.catalogue, principle), text));
  if (!mistake) return [words];
  const small = { class: "button small" };
  const again = button(
    "Try it again",
    () => tryAgain(state, mistake.place),
    untried ? { class: "button small primary" } : small,
  );
  const tell = button("Tell me", () => giveAnswer(state, mistake.place), small);
  const showMe = "card" in mistake && showMeButton(state, mistake.card, small);
  // It takes the place of the button that has the focus.
  if (!untried) (showMe || again).dataset.key = "Tell me";
  return [words, untried ? h("div", "row", again, tell) : h("div", "row", showMe, again)];
}

/** @param {State} state */
function sentences(state) {
  const { replay, company } = state;
  const { kind, told } = stepOf(state);
  if (kind === "score") {
    const ending = explainEnding(replay.hand.score.after, replay.rules);
    return [...explainScore(replay.hand, replay.rules.preset, company), ending].join(" ").trim();
  }
  if (kind === "bids") {
    const { grander } = replay.hand.contract;
    return grander ? `${does(company, grander, "grand")}, so the hand is high.` : "The hand is played low.";
  }
  const spoken = told.filter((beat) => beat.type !== "contract");
  return spoken.flatMap((beat) => describe(beat, company) ?? []).join(" ");
}

/**
 * @param {State} state
 * @param {KeyboardEvent} event
 */
function steer(state, event) {
  const target = /** @type {Element} */ (event.target);
  const taken = state.trying !== null || event.defaultPrevented || target.closest("input, dialog");
  if (taken || event.altKey || event.ctrlKey || event.metaKey) return;
  const to = { ArrowLeft: state.at - 1, ArrowRight: state.at + 1, Home: 0, End: Infinity }[event.key];
  if (to !== undefined) goTo(state, to);
  else if (event.key === " " && !target.closest("button, summary")) playOrPause(state);
  else return;
  event.preventDefault();
}
