// Modal dialogs, and the form controls that go in them.

import { icon } from "./deck.js";
import { button, h, setAttributes } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * Opens a dialog in place of any other. It leaves the document when it closes.
 * @param {string} title
 * @param {Child[]} body
 * @param {{footer?: Child[], class?: string}} [options]
 */
export function openDialog(title, body, { footer, class: className = "" } = {}) {
  closeDialog();
  const dialog = h(
    "dialog",
    { class: `dialog paper ${className}`, "aria-label": title },
    titleBar(title, closeDialog),
    h("div", { class: "dialog-body", tabindex: 0, role: "group", "aria-label": "Contents" }, ...body),
    footer && h("div", "dialog-footer", ...footer),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => {
    if (event.target === dialog) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks before a step that is hard to undo.
 * @param {string} question
 * @param {(string | false | null | undefined)[]} sentences What will follow, as paragraphs.
 * @param {[label: string, onPress: () => unknown]} no
 * @param {[label: string, onPress: () => unknown]} yes
 */
export function askFirst(question, sentences, no, yes) {
  const body = sentences.map((sentence) => sentence && h("p", {}, sentence));
  const footer = [button(...no), button(...yes, { class: "button primary" })];
  return openDialog(question, body, { footer, class: "narrow" });
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/**
 * @param {string} title
 * @param {() => void} onClose
 */
export function titleBar(title, onClose) {
  const close = h("button", { type: "button", class: "close", "aria-label": "Close" }, icon("close"));
  close.addEventListener("click", onClose);
  return h("div", "title-bar", h("h2", {}, title), close);
}

let groups = 0;

/**
 * One choice of several, all in sight.
 * @template const T
 * @param {string} legend
 * @param {[value: T, ...label: Child[]][]} options
 * @param {T} chosen
 * @param {(value: T, control: HTMLElement) => void} onChange
 * @param {string} [className] How the options look: "segments", "tiles" or "portraits".
 */
export function choice(legend, options, chosen, onChange, className = "segments") {
  groups += 1;
  const labels = options.map(([value, ...label]) => {
    const key = `${legend} ${value}`;
    const input = h("input", { type: "radio", name: `choice-${groups}`, "data-key": key });
    input.checked = value === chosen;
    input.addEventListener("change", () => onChange(value, input));
    return h("label", {}, input, ...label);
  });
  return h("fieldset", "choice", h("legend", {}, legend), h("div", className, ...labels));
}

/**
 * One choice of several, in a list that drops down.
 * @template T
 * @param {string} label
 * @param {[value: T, label: string][]} options
 * @param {T} chosen
 * @param {(value: T) => void} onChange
 */
export function dropDown(label, options, chosen, onChange) {
  const items = options.map(([value, text]) => h("option", { selected: value === chosen }, text));
  const select = h("select", { "data-key": label }, ...items);
  select.addEventListener("change", () => {
    const option = options[select.selectedIndex];
    if (option) onChange(option[0]);
  });
  return field(label, select);
}

/**
 * @param {string} label
 * @param {boolean} on
 * @param {(on: boolean, control: HTMLElement) => void} onChange
 * @param {string} [detail]
 */
export function toggle(label, on, onChange, detail) {
  const input = h("input", { type: "checkbox", role: "switch", "data-key": label });
  input.checked = on;
  input.addEventListener("change", () => onChange(input.checked, input));
  return h("label", "toggle", h("span", {}, label, detail && h("small", {}, detail)), input);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  groups += 1;
  control.id = `field-${groups}`;
  return h("div", "field", h("label", { for: control.id }, label), control);
}

/**
 * Says beside a control what is wrong, or with no message takes that away.
 * @param {HTMLElement} control
 * @param {string} [message]
 */
export function complain(control, message) {
  const holder = control.closest(".field, .choice, .toggle");
  const toggled = holder?.matches(".toggle");
  const shown = toggled ? holder?.nextElementSibling : holder?.lastElementChild;
  if (shown?.matches(".fault")) {
    if (shown.textContent === message) return;
    shown.remove();
  }
  groups += 1;
  const fault = message ? h("p", { class: "fault", role: "alert", id: `fault-${groups}` }, message) : null;
  setAttributes(control, { "aria-describedby": fault?.id });
  // Words inside a switch's label would become part of its name.
  if (fault) holder?.insertAdjacentElement(toggled ? "afterend" : "beforeend", fault);
  fault?.scrollIntoView({ block: "nearest" });
}

/** Whether all that is typed in the open dialog can be used. If not, the first field that cannot gets the focus. */
export function isFilledIn() {
  const wrong = document.querySelector("dialog input:invalid");
  wrong?.closest("details")?.setAttribute("open", "");
  if (wrong instanceof HTMLElement) wrong.focus();
  return !wrong;
}

/**
 * @param {string} className
 * @param {() => unknown} onSubmit
 * @param {Child[]} children
 */
export function form(className, onSubmit, ...children) {
  const element = h("form", className, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return element;
}
