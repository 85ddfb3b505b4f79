// Comforts for saying who is playing: a head count, ticking many at once, and pairing by ticking in turn.

const form = /** @type {HTMLFormElement} */ (document.querySelector(".night-form"));
const names = /** @type {HTMLTextAreaElement} */ (form.querySelector("#names"));
const boxes = [...form.querySelectorAll("input")].filter((input) => input.name === "member");

const has = (/** @type {string} */ selector) => form.querySelector(selector) !== null;
const inPairs = () => form.matches(".pairs") || has("[value=pairs]:checked");
const nameOf = (/** @type {HTMLInputElement} */ box) => box.parentElement?.textContent ?? "";
const same = (/** @type {string} */ one, /** @type {string} */ other) =>
  one.toLowerCase() === other.toLowerCase();

/** @type {(text: string, at: RegExp) => string[]} */
const split = (text, at) =>
  text
    .split(at)
    .map((part) => part.trim())
    .filter(Boolean);

const pairs = () =>
  split(names.value, /\n/).map((line) => split(line, /&| and /.test(line) ? /&| and / : /[+/,;\t]/));

/** @param {string[][]} lines */
function write(lines) {
  const kept = lines.filter((line) => line.length > 0);
  names.value = kept.map((line) => line.join(inPairs() ? " & " : "\n")).join("\n");
}

/** Whoever is ticked joins the first who has no partner. */
function pairUp(/** @type {HTMLInputElement} */ box) {
  const name = nameOf(box);
  const lines = pairs();
  if (!box.checked) return write(lines.map((line) => line.filter((it) => !same(it, name))));
  if (lines.flat().some((it) => same(it, name))) return;
  const single = lines.find((line) => line.length === 1);
  if (single) single.push(name);
  write(single ? lines : [...lines, [name]]);
}

function headCount() {
  if (inPairs()) return pairs().flat().length;
  const lines = split(names.value, /\n/);
  return (
    boxes.filter((box) => box.checked).length +
    (lines.length === 1 ? split(names.value, /[,;\t]/) : lines).length
  );
}

function count() {
  const players = headCount();
  const isFilled =
    form.matches(".computers") || (has("[name=computers]:checked") && !has("[value=hall]:checked"));
  const tables = isFilled ? Math.ceil(players / 4) : Math.floor(players / 4);
  const out = players - 4 * tables;
  const seating = `${players} players at ${tables === 1 ? "one table" : `${tables} tables`}`;
  let words = out > 0 ? `${seating}, with ${out} sitting out each round.` : `${seating}.`;
  if (out < 0) words = `${seating}, with ${out === -1 ? "one computer player" : `${-out} computer players`}.`;
  if (inPairs() && players % 2 === 1) words = `${players} players, so one has no partner yet.`;
  if (players < 4) words = players === 0 ? "" : `${players} so far. It takes at least 4.`;
  form.querySelector(".head-count")?.replaceChildren(words);
}

let wasPairs = inPairs();

/** The box holds everyone in pairs, and otherwise only those who are not ticked. */
function changeFormat() {
  if (wasPairs === inPairs()) return;
  wasPairs = inPairs();
  const ticked = boxes.filter((box) => box.checked);
  if (wasPairs) ticked.forEach(pairUp);
  else write(pairs().map((line) => line.filter((name) => !ticked.some((box) => same(nameOf(box), name)))));
}

form.addEventListener("input", ({ target }) => {
  changeFormat();
  const box = boxes.find((it) => it === target);
  if (box && inPairs()) pairUp(box);
  if (target === names && inPairs()) {
    const written = pairs().flat();
    for (const it of boxes) it.checked = written.some((name) => same(name, nameOf(it)));
  }
  count();
});

for (const button of form.querySelectorAll("[data-tick]")) {
  button.parentElement?.removeAttribute("hidden");
  button.addEventListener("click", () => {
    const partners = button.getAttribute("data-pairs");
    if (partners && inPairs()) {
      names.value = partners;
      names.dispatchEvent(new Event("input", { bubbles: true }));
      return;
    }
    for (const box of boxes) {
      box.checked = box.matches(button.getAttribute("data-tick") ?? "");
      if (inPairs()) pairUp(box);
    }
    count();
  });
}

// Only the organiser's device knows what day it is there.
const title = form.querySelector("#title");
if (title instanceof HTMLInputElement && title.value === "Whist night") {
  title.value = new Date().toLocaleDateString("en-GB", { dateStyle: "full" });
}
count();
