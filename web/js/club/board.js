// The board for a television: it follows the night, makes its lists as large as will fit, turns their pages where
// that is too small to read across a room, and runs the timer.

import { setVariables } from "../dom.js";
import { fetchPage } from "../host.js";
import { follow, parsePage } from "./follow.js";

/** The lists' text, in hundredths of the screen's shorter side. */
const SMALLEST = 3.6;
const SIZES = [7, 6.5, 6, 5.5, 5, 4.6, 4.2, 3.9, SMALLEST];
/** So that one long name does not cost a column, it may be set this much smaller. Past that, it is cut short. */
const SQUEEZE = 0.75;
/** In ems. */
const WIDEST = 13;
const PAGE_MILLISECONDS = 10_000;
const LAST_MINUTES = 2;

const board = document.getElementById("board") ?? document.body;
/** How many pages have been turned. */
let turns = 0;
let turner = 0;
/** By the wall clock, which also runs while a laptop sleeps. */
let endsAt = 0;

/** @param {HTMLElement} list */
function layOut(list) {
  const items = [...list.querySelectorAll("li")];
  const names = [...list.querySelectorAll("bdi")];
  for (const item of items) item.hidden = false;
  for (const name of names) setVariables(name, { squeeze: 1 });
  list.classList.add("measured");
  const em = Number.parseFloat(getComputedStyle(list).fontSize);
  const boxes = items.map((item) => item.getBoundingClientRect());
  const longest = Math.max(0, ...names.map((name) => name.getBoundingClientRect().width));
  const slack = list.querySelector(".prize") ? 0 : longest * (1 - SQUEEZE);
  const width = Math.min((Math.max(...boxes.map((box) => box.width)) - slack) / em + 0.1, WIDEST);
  const height = Math.max(...boxes.map((box) => box.height / em));
  list.classList.remove("measured");

  const unit = Math.min(innerWidth, innerHeight) / 100;
  const grids = SIZES.map((size) => ({
    size,
    rows: Math.floor(list.clientHeight / (height * size * unit)),
    columns: Math.floor(list.clientWidth / (width * size * unit)),
  })).filter(({ rows, columns }) => rows * columns > 0);
  if (grids.length === 0)
    grids.push({
      size: SMALLEST,
      rows: Math.max(1, Math.floor(list.clientHeight / (height * SMALLEST * unit))),
      columns: 1,
    });
  const pagesOf = (/** @type {typeof grids[0]} */ { rows, columns }) =>
    Math.ceil(items.length / (rows * columns));
  const pages = Math.min(...grids.map(pagesOf));
  const grid = grids.find((it) => pagesOf(it) === pages);
  if (!grid) return;
  const perPage = Math.ceil(items.length / pages);
  const columns = Math.ceil(perPage / grid.rows);
  setVariables(list, { size: grid.size, columns, rows: Math.ceil(perPage / columns) });
  const page = turns % pages;
  for (const [index, item] of items.entries()) item.hidden = Math.floor(index / perPage) !== page;
  const room = names.map((it) =>
    it.scrollWidth > it.clientWidth ? (it.clientWidth - 1) / it.scrollWidth : 1,
  );
  for (const [index, name] of names.entries())
    setVariables(name, { squeeze: Math.max(room[index] ?? 1, SQUEEZE - 0.02) });
  list.parentElement
    ?.querySelector(".page-number")
    ?.replaceChildren(pages > 1 ? `page ${page + 1} of ${pages}` : "");
}

function draw() {
  for (const list of board.querySelectorAll("ul")) if (list.children.length > 0) layOut(list);
}

/** @param {number} page */
function turnTo(page) {
  turns = page;
  draw();
  clearTimeout(turner);
  turner = window.setTimeout(() => turnTo(turns + 1), PAGE_MILLISECONDS);
}

function tick() {
  const timer = document.getElementById("timer");
  const left = Math.ceil((endsAt - Date.now()) / 1000);
  const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : "Time is up";
  if (timer?.textContent !== text) timer?.replaceChildren(text);
  timer?.classList.toggle("late", left <= LAST_MINUTES * 60);
}

function setTimer() {
  endsAt = Date.now() + Number(document.getElementById("timer")?.dataset.left);
  tick();
}

async function redraw() {
  const fresh = parsePage(await fetchPage(location.pathname)).getElementById("board");
  const isNewRound = fresh?.querySelector("h1")?.textContent !== board.querySelector("h1")?.textContent;
  if (!fresh) return;
  board.replaceChildren(...fresh.children);
  setTimer();
  if (isNewRound) turnTo(0);
  else draw();
}

/** Browsers grant this only on this computer or over HTTPS, and take it back from a hidden page. */
const keepAwake = () => navigator.wakeLock?.request().catch(() => {});

document.getElementById("turn")?.addEventListener("click", () => turnTo(turns + 1));
const fullScreen = document.getElementById("full-screen");
if (!document.fullscreenEnabled) fullScreen?.remove();
fullScreen?.addEventListener("click", () => document.documentElement.requestFullscreen());
document.addEventListener("visibilitychange", keepAwake);
addEventListener("resize", draw);
keepAwake();
setTimer();
setInterval(tick, 250);
turnTo(0);
follow(board.dataset.changes ?? "", board.dataset.seen ?? "", redraw, (inTouch) =>
  document.getElementById("lost")?.toggleAttribute("hidden", inTouch),
);
