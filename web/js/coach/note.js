// A reason, with the name of its principle set apart and linked to the lesson.

import { address } from "../addresses.js";
import { h, spoken } from "../dom.js";

/** @import { Child } from "../dom.js" */
/** @import { Catalogue, Principle, PrincipleInfo } from "../protocol.js" */

/** @type {(catalogue: Catalogue, id: Principle | null | undefined) => PrincipleInfo | undefined} */
export const principleIn = ({ principles }, id) => principles.find((principle) => principle.id === id);

/** @type {(name: string, reason: string) => string} */
const without = (name, reason) => (reason.startsWith(`${name}. `) ? reason.slice(name.length + 2) : reason);

/** @type {(principle: PrincipleInfo | undefined, reason: string) => Child[]} */
export function linkedReason(principle, reason) {
  if (!principle) return [reason];
  const { name, lesson } = principle;
  const link = h("a", { class: "principle", href: address.lesson(lesson) }, name, spoken(" (lesson)"));
  return [link, ". ", without(name, reason)];
}

/**
 * The same without the link, for the inside of a button.
 * @type {(principle: PrincipleInfo | undefined, reason: string) => Child[]}
 */
export const namedReason = (principle, reason) =>
  principle ? [h("b", {}, `${principle.name}. `), without(principle.name, reason)] : [reason];

/** @type {(principle: PrincipleInfo | undefined, reason: string) => HTMLElement} */
export const coachNote = (principle, reason) => h("p", "coach-note", ...linkedReason(principle, reason));
