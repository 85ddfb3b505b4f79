// A drive in a hall, on one laptop: the board, the organiser's typing and a table's phone.

import assert from "node:assert/strict";
import { test } from "node:test";
import { faultOf, readFigure } from "../../web/js/club/sums.js";
import { assertAccessible, newPage, OUTAGE, PHONE } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { rush } from "./harness/table.js";

const NAMES = "Al Bo Cy Di Ed Fay Gus Hal Ivy Jo Kit Lu Max Ned Oda Per Quin Ro Sol Tor Ulla Åse".split(" ");
const TRICKS = 26;
/** North and South's, by round and table. */
const TAKEN = [
  [15, 9, 13, 20, 11],
  [7, 16, 14, 12, 18],
  [17, 10, 19, 8, 14],
];
const expectedErrors = new RegExp(`${OUTAGE.source}|status of 422`);

const press = (page, name) => rush(page.getByRole("button", { name }).or(page.getByRole("link", { name })));
/** A night's page redraws itself, so the next step may show before the next page has come. */
const go = (page, name) => Promise.all([page.waitForEvent("load"), press(page, name)]);
const field = (page, table, side = "North–South") => page.getByLabel(`Table ${table}, ${side}`);
const texts = (page, rows, cells) =>
  page
    .locator(rows)
    .evaluateAll(
      (all, cells) => all.map((row) => [...row.querySelectorAll(cells)].map((it) => it.textContent)),
      cells,
    );

/** Each table as North, South, East and West, and those who sit out. */
async function seatsOn(board, round) {
  await board.getByRole("heading", { name: `Round ${round} of 3` }).waitFor();
  const groups = await texts(board, "#seats li", "bdi");
  return { tables: groups.slice(0, -1), out: groups.at(-1) };
}

/** Place, name and score, from the seats that the board showed. Sitting out earns the mean, which is half. */
function standingsAfter(rounds) {
  const scores = new Map();
  const add = (name, tricks) => scores.set(name, (scores.get(name) ?? 0) + tricks);
  for (const [round, { tables, out }] of rounds.entries()) {
    for (const name of out) add(name, TRICKS / 2);
    for (const [table, names] of tables.entries())
      for (const [seat, name] of names.entries())
        add(name, seat < 2 ? TAKEN[round][table] : TRICKS - TAKEN[round][table]);
  }
  const place = (score) => 1 + [...scores.values()].filter((other) => other > score).length;
  return [...scores].map(([name, score]) => [String(place(score)), name, String(score)]).sort();
}

async function typeIn(page, figures) {
  for (const tricks of figures) {
    await page.keyboard.type(String(tricks));
    await page.keyboard.press("Enter");
  }
}

test("a drive of 22 comes to the right standings through a latecomer, a wrong entry and a restart", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, server, { expectedErrors });
  const openResults = async () => {
    await go(page, "Enter results");
    await page.locator("input:focus").waitFor();
  };
  await page.goto("/home");
  await go(page, "Club nights");
  await page.getByLabel("The club’s name").fill("Lakeside");
  await go(page, "Start the club");
  const club = new URL(page.url()).pathname;
  const form = { key: "0123456789ab", title: "Friday", preset: "classic", hands: 2, rounds: 3, minutes: 20 };
  const night = (
    await page.request.post(`${club}/new`, { form: { ...form, names: NAMES.join("\n") } })
  ).url();

  const board = await newPage(t, server, { expectedErrors });
  await board.goto(`${night}/board`);
  const rounds = [await seatsOn(board, 1)];
  assert.deepEqual([...rounds[0].tables.flat(), ...rounds[0].out].sort(), NAMES);
  await page.goto(`${night}/print/cards`);
  await page.getByText("Phones cannot reach this computer").waitFor();
  const phone = await newPage(t, server, { ...PHONE, expectedErrors });
  await phone.goto(await page.getByRole("link", { name: "Open table 5’s page" }).getAttribute("href"));
  await page.goto(night);
  await go(page, "Start round 1");
  await board
    .getByRole("timer")
    .filter({ hasText: /^\d+:\d\d$/ })
    .waitFor();

  // A bad sum is caught in the page, and stays there while a phone's result comes in.
  await openResults();
  for (const key of ["1", "5", "Tab", "1", "2"]) await page.keyboard.press(key);
  await page.getByText("15 and 12 make 27, but there are 26 tricks.").waitFor();
  await field(phone, 5).fill("15");
  assert.equal(await field(phone, 5, "East–West").inputValue(), "11");
  await press(phone, "Send the result");
  await phone.getByText("Thank you").waitFor();
  await page.getByText("4 tables to come").waitFor();
  assert.deepEqual(
    [await field(page, 1, "East–West").inputValue(), await field(page, 5).inputValue()],
    ["12", "15"],
  );
  await page.keyboard.press("Backspace");
  await typeIn(page, [1, ...TAKEN[0].slice(1, 4)]);
  await page.getByText("Saved.").waitFor();

  // The table had its sides the wrong way round.
  await field(phone, 5).fill("11");
  await phone.keyboard.press("Enter");
  await page.getByText("The entries disagree.").waitFor();
  await assertAccessible(page);
  await press(page, "11 to 15, from a phone");
  await page.getByText("11 to 15, by").waitFor();
  await go(page, "All are in");

  await go(page, "Someone has come or gone");
  await page.locator("textarea:visible").fill("Zed");
  await go(page, "Save, from round 2 on");
  await go(page, "Seat round 2");
  rounds.push(await seatsOn(board, 2));
  assert.ok([...rounds[1].tables.flat(), ...rounds[1].out].includes("Zed"));
  await phone.getByRole("heading", { name: "Round 2" }).waitFor();

  await openResults();
  await server.kill();
  await board.getByText("Out of touch").waitFor();
  await typeIn(page, TAKEN[1]);
  await page.getByText("Your figures are still here").waitFor();
  await server.start();
  await page.keyboard.press("Enter");
  await board.getByText("All results are in").waitFor();
  await board.getByText("Out of touch").waitFor({ state: "hidden" });
  assert.deepEqual((await texts(board, "#standings li", "*")).sort(), standingsAfter(rounds));
  await assertAccessible(board);
  await go(page, "All are in");
  await go(page, "Seat round 3");
  rounds.push(await seatsOn(board, 3));

  await openResults();
  await typeIn(page, TAKEN[2]);
  await go(page, "All are in");
  await go(page, "Finish the night");
  await board.getByRole("heading", { name: "Final results" }).waitFor();
  assert.deepEqual((await texts(board, "#standings li", "*")).sort(), standingsAfter(rounds));

  // With 200, the board turns pages, and each name is wholly in sight on one of them.
  const crowd = Array.from({ length: 200 }, (_, index) => `${NAMES[index % 22]} Lindqvist ${index}`);
  const large = { ...form, key: "ba9876543210", names: crowd.join("\n") };
  await board.goto(`${(await page.request.post(`${club}/new`, { form: large })).url()}/board`);
  const pages = Number((await board.getByText(/page \d+ of/).textContent()).split(" ").at(-1));
  const seen = new Set();
  for (let turn = 0; turn < pages; turn++) {
    const inSight = await board.evaluate((turn) => {
      while (!document.querySelector(".page-number").textContent.startsWith(`page ${turn + 1} `))
        document.getElementById("turn").click();
      const list = document.querySelector("#seats ul").getBoundingClientRect();
      const fits = (box) => box.height > 0 && box.bottom <= list.bottom + 1 && box.right <= list.right + 1;
      const names = [...document.querySelectorAll("#seats bdi")];
      return names.filter((it) => fits(it.getBoundingClientRect())).map((it) => it.textContent);
    }, turn);
    for (const name of inSight) seen.add(name);
  }
  assert.deepEqual([...seen].sort(), crowd.sort());
});

test("the page knows which points a round of Minnesota Whist can give", () => {
  const points = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14];
  const fault = (hands, ...texts) => faultOf({ hands, points }, texts.map(readFigure));
  assert.deepEqual(
    [fault(1, "0", "14"), fault(4, " 2", "2 "), fault(4, "56", "0"), fault(4, "3", "")],
    ["", "", "", ""],
  );
  assert.equal(fault(1, "−1", "0"), "-1 and 0 cannot be the points of one hand.");
  assert.equal(fault(4, "2", "1"), "2 and 1 cannot be the points of 4 hands.");
  assert.equal(fault(4, "2.5", "1"), "Please give whole numbers.");
});
