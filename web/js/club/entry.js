// Typing results, on the organiser's page and on a table's phone. What is typed stays until it has been taken,
// whatever comes in meanwhile and whether or not the server answers.

import { h } from "../dom.js";
import { fetchPage } from "../host.js";
import { follow, parsePage } from "./follow.js";
import { faultOf, readFigure, restOf } from "./sums.js";

const PATIENCE = 15_000;
const UNSENT = "That could not be sent. Your figures are still here: please try again in a moment.";

const root = document.getElementById("entry") ?? document.body;
/** The fields that a person has filled, and that so no longer follow the other side's. */
const byHand = new WeakSet();

/** @param {ParentNode} part */
const fieldsOf = (part) => [
  .../** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll(".result input")),
];
/** @param {ParentNode} part */
const isUnsaved = (part) => fieldsOf(part).some((it) => it.value !== it.dataset.saved);
/** @param {HTMLInputElement} field */
const isWanted = (field) => field.value === "" && !field.closest(".on-screen");
/** @param {Element} line */
const faultIn = (line) => line.querySelector(".fault")?.textContent;
/** @param {Event} event */
const lineOf = ({ target }) => (target instanceof HTMLInputElement ? target.closest(".result") : null);

/** @returns {import("./sums.js").Scoring | null} Null for a night from a sheet, whose hands are not known. */
function scoring() {
  const { hands, points } = root.querySelector("form")?.dataset ?? {};
  return hands ? { hands: Number(hands), points: points?.split(" ").map(Number) } : null;
}

/**
 * @param {Element} line
 * @param {boolean} isFinished Until then, a figure may only lack a digit.
 */
function check(line, isFinished) {
  const rules = scoring();
  const figures = fieldsOf(line).map((it) => readFigure(it.value));
  const [ns, ew] = figures;
  const isOver = rules && !rules.points && (ns ?? 0) + (ew ?? 0) > 13 * rules.hands;
  const fault = rules && (isFinished || isOver) ? faultOf(rules, figures) : "";
  if (fault !== faultIn(line)) line.querySelector(".fault")?.replaceChildren(...(fault ? [fault] : []));
  if (fault && line.contains(document.activeElement)) line.scrollIntoView({ block: "nearest" });
}

root.addEventListener("input", (event) => {
  const [line, rules] = [lineOf(event), scoring()];
  if (!line) return;
  const field = fieldsOf(line).find((it) => it === event.target);
  const other = fieldsOf(line).find((it) => it !== field);
  if (!field || !other) return;
  if (field.value === "") byHand.delete(field);
  else byHand.add(field);
  if (rules && restOf(rules, 1) !== null && !byHand.has(other))
    other.value = String(restOf(rules, readFigure(field.value)) ?? "");
  check(line, false);
  say(null);
});

root.addEventListener("focusin", ({ target }) => target instanceof HTMLInputElement && target.select());
root.addEventListener("change", (event) => {
  const line = lineOf(event);
  if (line) check(line, true);
});

// Enter leads to the next empty field, and after the last it saves.
root.addEventListener("keydown", (event) => {
  const line = lineOf(event);
  if (!line || event.key !== "Enter") return;
  event.preventDefault();
  check(line, true);
  const fields = fieldsOf(root);
  const field = /** @type {HTMLInputElement} */ (event.target);
  const later = fields.slice(fields.indexOf(field) + 1);
  const isBlank = fieldsOf(line).every((it) => it.value === "");
  const next = later.find((it) => isWanted(it) && !(isBlank && line.contains(it)));
  if (faultIn(line)) field.select();
  else if (next) next.focus();
  else inTurn(send);
});

root.addEventListener("click", ({ target }) => {
  const choice = target instanceof Element ? target.closest("[data-use]") : null;
  const [line, figures] = [choice?.closest(".result"), choice?.getAttribute("data-use")?.split(" ")];
  if (!line || !figures) return;
  for (const [side, field] of fieldsOf(line).entries()) field.value = figures[side] ?? "";
  inTurn(send);
});

root.addEventListener("submit", (event) => {
  event.preventDefault();
  inTurn(send);
});

addEventListener("beforeunload", (event) => isUnsaved(root) && event.preventDefault());

/** @param {string | null} trouble */
function say(trouble) {
  root.querySelector("#notice")?.replaceChildren(...(trouble ? [h("p", "notice bad", trouble)] : []));
}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * One thing at a time, so that an older page never replaces a newer one.
 * @param {() => Promise<void>} task
 */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

async function send() {
  const form = root.querySelector("form");
  if (!form) return;
  const body = new URLSearchParams([...form.querySelectorAll("input")].map((it) => [it.name, it.value]));
  const request = {
    method: "POST",
    body,
    headers: { accept: "text/html" },
    signal: AbortSignal.timeout?.(PATIENCE),
  };
  const markup = await fetch(form.action, request)
    .then((answer) => answer.text())
    .catch(() => "");
  const page = parsePage(markup);
  if (!page.getElementById("entry")) return say(page.querySelector(".centred p")?.textContent ?? UNSENT);
  adopt(page, (table) => fieldsOf(table).some((it) => it.value !== body.get(it.name)));
  root.querySelector("#notice")?.replaceChildren(...(page.getElementById("notice")?.children ?? []));
  const refused = [...root.querySelectorAll(".result")].find(faultIn);
  if (refused) fieldsOf(refused)[0]?.focus();
}

async function refresh() {
  const page = parsePage(await fetchPage(location.pathname));
  if (roundOf(page) === roundOf(root) || !isUnsaved(root)) adopt(page, isUnsaved);
  // A restart shuts the phones out.
  const uninvited = page.getElementById("invite")?.closest("#phones");
  if (uninvited && !document.getElementById("invite"))
    document.getElementById("phones")?.replaceWith(uninvited);
}

/** @param {ParentNode} part */
const roundOf = (part) => part.querySelector("form.results")?.getAttribute("data-round");

/**
 * Takes over a newer copy of the page, but for the tables that `keeps` holds back.
 * @param {Document} page
 * @param {(table: Element) => boolean} keeps
 */
function adopt(page, keeps) {
  const [tables, fresh] = [root, page].map((it) => [...it.querySelectorAll(".table-lines")]);
  if (!tables || !fresh) return;
  const focused = fieldsOf(root).find((it) => it === document.activeElement);
  if (roundOf(page) !== roundOf(root) || tables.length !== fresh.length || tables.length === 0) {
    const kept = roundOf(page) === roundOf(root) ? tables.filter(keeps) : [];
    document.querySelector("h1")?.replaceChildren(page.querySelector("h1")?.textContent ?? "");
    root.replaceChildren(...(page.getElementById("entry")?.cloneNode(true).childNodes ?? []));
    for (const table of kept) document.getElementById(table.id)?.replaceWith(table);
  } else {
    for (const [index, table] of tables.entries()) {
      const newer = fresh[index];
      if (newer && !keeps(table) && (!newer.isEqualNode(table) || isUnsaved(table))) table.replaceWith(newer);
    }
    for (const id of ["#progress", "#corrections"]) {
      const [old, newer] = [root.querySelector(id), page.querySelector(id)];
      if (newer && !newer.isEqualNode(old)) old?.replaceWith(newer);
    }
  }
  if (focused && !focused.isConnected)
    fieldsOf(root)
      .find((it) => it.name === focused.name)
      ?.focus({ preventScroll: true });
}

if (!root.matches(".one-table")) fieldsOf(root).find(isWanted)?.focus();
follow(root.dataset.changes ?? "", root.dataset.seen ?? "", () => inTurn(refresh));
