// What lessons and puzzles share: the bar, the felt with the teacher's paper on it, and saving progress.

import { address } from "../addresses.js";
import { button, h, link } from "../dom.js";
import { applyLook } from "../felt/felt.js";
import { openTricks } from "../felt/tricks-so-far.js";
import { fetchCatalogue } from "../host.js";
import { announcer } from "./announcer.js";
import { slate } from "./slate.js";
import { createStage } from "./stage.js";

/** @import { Face, Learner } from "../protocol.js" */

const RETRY_AFTER = 5000;

/**
 * @param {string} title
 * @param {Learner} learner
 * @param {Face[]} others Clockwise from the learner's left.
 * @param {HTMLElement[]} tools
 */
export function openRoom(title, learner, others, ...tools) {
  const stage = createStage(learner, others);
  const lookBack = () => {
    const sight = stage.sight();
    if (sight) openTricks(sight, stage.companyAt(sight));
  };
  const bar = h(
    "header",
    { class: "bar", "data-roomy": tools.length === 0 && !learner.own_match },
    link("Learn", address.learn, { class: "tool", icon: "previous" }),
    h("h1", {}, title),
    button("Tricks", lookBack, { class: "tool", icon: "log" }),
    ...tools,
    learner.own_match &&
      link("Your match", address.table(learner.own_match), { class: "tool", icon: "play" }),
  );
  stage.felt.prompt.replaceChildren(slate);
  // A key that is held down would answer the next question as well.
  addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
  // The private game may be set to quit when it hears from no page.
  if (learner.owner) setInterval(() => fetchCatalogue().catch(() => {}), 30_000);
  applyLook(learner.settings);
  document.title = `${title} · Whist`;
  document.querySelector(".arriving")?.remove();
  document.body.append(h("div", "page", bar, h("main", {}, stage.root)), announcer);
  return stage;
}

/**
 * Saves something now, and goes on trying while the host cannot be reached.
 * @param {() => Promise<unknown>} save Does no harm if it is done twice.
 * @returns {() => Promise<unknown>} Resolves once it is saved, after one more try if need be.
 */
export function keepTrying(save) {
  /** @type {Promise<unknown> | null} */
  let attempt = null;
  const ensure = () => {
    attempt ??= save().catch((error) => {
      attempt = null;
      throw error;
    });
    return attempt;
  };
  const retry = () => ensure().catch(() => setTimeout(retry, RETRY_AFTER));
  retry();
  return () => ensure().catch(ensure);
}
