// Building elements. Text always goes in as text, never as markup.

import { icon } from "./deck.js";

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes | string} [attributes] A string is the class.
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, typeof attributes === "string" ? { class: attributes } : attributes);
  fill(element, ...children);
  return element;
}

/**
 * Sets those that differ, and removes those that are false or null.
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/**
 * Sets CSS variables, named without their dashes.
 * @param {HTMLElement} element
 * @param {Record<string, number>} variables
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, String(value));
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Builds an element's children anew, but only when the data behind them has changed. The focus passes to
 * the new control with the same `data-key`.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} build
 * @returns {boolean} Whether it was built anew.
 */
export function refill(element, data, build) {
  const signature = JSON.stringify([data]);
  if (drawnFrom.get(element) === signature) return false;
  drawnFrom.set(element, signature);
  const focused =
    element.contains(document.activeElement) && document.activeElement?.getAttribute("data-key");
  fill(element, ...build());
  const heir = focused && element.querySelector(`[data-key="${CSS.escape(focused)}"]`);
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
  return true;
}

/**
 * @typedef {object} Look
 * @property {string} [icon]
 * @property {string} [class] "button" unless given.
 */

/**
 * @param {string} label
 * @param {() => unknown} onPress
 * @param {Look} [look]
 */
export function button(label, onPress, look = {}) {
  const element = control("button", label, look);
  element.type = "button";
  element.addEventListener("click", () => onPress());
  return element;
}

/**
 * A link that looks like a button.
 * @param {string} label
 * @param {string} address
 * @param {Look} [look]
 */
export function link(label, address, look = {}) {
  const element = control("a", label, look);
  element.href = address;
  return element;
}

/**
 * @template {"a" | "button"} Tag
 * @param {Tag} tag
 * @param {string} label
 * @param {Look} look
 */
function control(tag, label, look) {
  const attributes = { class: look.class ?? "button", "data-key": label };
  return h(tag, attributes, look.icon && icon(look.icon), h("span", {}, label));
}

/**
 * Text for screen readers alone.
 * @param {string} text
 */
export const spoken = (text) => h("span", "spoken", text);

/**
 * A picture that screen readers name.
 * @param {string} label
 * @param {string} className
 * @param {Child[]} children
 */
export const figure = (label, className, ...children) =>
  h("span", { class: className, role: "img", "aria-label": label }, ...children);
