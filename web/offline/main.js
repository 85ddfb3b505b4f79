// The offline app's one real page. It does what a browser does with a server: it asks for the page that the address
// names, sends forms and saves files.

import { address } from "../js/addresses.js";
import { keepGame, showFacts } from "./keeping.js";
import { showPage } from "./show.js";
import { request, targetOf } from "./transport.js";

/** The addresses that give a file rather than a page. */
const FILE = /\.\w+$/;

/** @type {(answer: Response) => string | undefined} */
const fileName = (answer) => answer.headers.get("content-disposition")?.match(/filename="(.*)"/)?.[1];

/** @param {Response} answer */
async function save(answer) {
  const href = URL.createObjectURL(await answer.blob());
  Object.assign(document.createElement("a"), { href, download: fileName(answer) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function open() {
  const here = targetOf(location.href);
  // Such as index.html, or with what a newsletter adds to a link.
  if (!here) history.replaceState(history.state, "", "./");
  const asked = request(here ?? "/");
  // While the worker starts, this thread has nothing else to do.
  const tableFiles = document.getElementById("table-files");
  if (/^\/(t\/\w+)?$/.test(here ?? "/") && tableFiles instanceof HTMLTemplateElement)
    document.head.append(tableFiles.content);
  let answer = await asked;
  if (fileName(answer)) await save(answer);
  const next = fileName(answer) ? address.home : answer.headers.get("location");
  if (next) {
    history.replaceState(null, "", next);
    answer = await request(next);
  }
  await showPage(await answer.text());
  showFacts();
  document.getElementById(location.hash.slice(1))?.scrollIntoView();
}

/**
 * Acts on the answer to a link or a form, which is meanwhile marked as busy.
 * @param {Element} control
 * @param {() => Promise<Response>} ask
 */
async function follow(control, ask) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    const answer = await ask();
    const next = answer.headers.get("location");
    if (next) return location.assign(next);
    if (fileName(answer)) await save(answer);
    else if (!document.body.matches(".site")) location.reload();
    else {
      await showPage(await answer.text());
      showFacts();
      scrollTo(0, 0);
    }
  } catch {
    alert("That did not work. Please try again.");
  }
  control.ariaBusy = null;
}

addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest("a");
  if (!link || event.defaultPrevented || !FILE.test(targetOf(link.href) ?? "")) return;
  event.preventDefault();
  follow(link, () => request(link.href));
});

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !(form instanceof HTMLFormElement) || form.method !== "post") return;
  event.preventDefault();
  const picker = form.querySelector("input[type=file]");
  const file = picker instanceof HTMLInputElement && picker.files?.[0];
  if (file && file.size > Number(picker.dataset.mostBytes)) return alert(picker.dataset.tooLarge);
  const fields = [...new FormData(form, event.submitter)].map(([name, value]) => [name, String(value)]);
  follow(form, () => request(form.action, { method: "POST", body: file || new URLSearchParams(fields) }));
});

// The workers were stopped when the page was left, and what it shows may be out of date.
addEventListener("pageshow", (event) => event.persisted && location.reload());

if (!document.documentElement.hasAttribute("data-too-old")) {
  const start = document.body;
  try {
    await open();
  } catch (error) {
    document.body = start;
    for (const line of start.querySelectorAll("#loading, #failed")) line.toggleAttribute("hidden");
    throw error;
  } finally {
    keepGame();
  }
}
