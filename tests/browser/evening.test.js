// A family's evening on six phones, with all that goes wrong at one.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, newPage, OUTAGE, post, until } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { button, cardsHeld, isCard, make, offered, openTable, QUICK } from "./harness/table.js";

/** @import { Page } from "playwright-core" */

const PHONE = {
  viewport: { width: 375, height: 553 },
  hasTouch: true,
  isMobile: true,
  reducedMotion: /** @type {const} */ ("reduce"),
  expectedErrors: OUTAGE,
};

/**
 * With `WHIST_SCREENSHOTS` set to a folder, keeps a picture there.
 * @param {Page} page
 * @param {string} name
 */
async function look(page, name) {
  const folder = process.env.WHIST_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: `${folder}/${name}.png` });
}

/**
 * By the keyboard, since taps as quick as a test's would count as double ones.
 * @param {Page} page
 * @param {string} name
 */
const press = (page, name) => button(page, name).press("Enter");

/**
 * Everyone plays what is offered, until `done`.
 * @param {Page[]} pages
 * @param {(offers: string[]) => boolean | Promise<boolean>} done
 */
const playOn = (pages, done) =>
  until("the play has come that far", async () => {
    const offers = await Promise.all(pages.map(offered));
    if (await done(offers)) return true;
    const turn = offers.findIndex((offer) => offer && offer !== "Play again");
    const page = pages[turn];
    if (page) await make(page, offers[turn] ?? "");
    return false;
  });

test("six people play an evening, and the first link still leads to the right tally", async (t) => {
  const server = await startServer(t, { central: true });
  const phone = async () => {
    const page = await newPage(t, server, PHONE);
    await post(page, "/api/settings", QUICK);
    return page;
  };
  const ann = await phone();
  await openTable(ann, { kind: "friends", rules: { preset: "classic", hands: 1 } });
  const link = await ann.getByLabel("Invitation link").inputValue();
  const firstMatch = ann.url();
  await look(ann, "01-host");

  const people = new Map([["Ann", ann]]);
  const everyone = () => [...people.values()];
  /** @param {string} name */
  const join = async (name) => {
    const page = await phone();
    await page.goto(link);
    await page.getByLabel("Your name").fill(name);
    await look(page, `02-join-${name}`);
    await press(page, "Join");
    people.set(name, page);
    return page;
  };

  const bo = await phone();
  await bo.goto(link);
  await bo.getByRole("heading", { name: "There is a seat for you" }).waitFor();
  assert.equal(await bo.getByText(/Guest \d/).count(), 0);
  await bo.getByLabel("Your name").fill("Bo");
  await ann.getByLabel("Your name").fill("Ann");
  await ann.getByLabel("Your name").press("Enter");
  await bo.getByRole("heading", { name: "Ann has a seat for you" }).waitFor();
  await press(bo, "Join");
  people.set("Bo", bo);
  await join("Cy");
  for (const name of ["Bo", "Cy"]) await ann.getByRole("group", { name, exact: true }).waitFor();
  await press(ann, "Start");
  /** @type {(page: Page, count: number) => () => Promise<boolean>} */
  const holds = (page, count) => async () => (await cardsHeld(page)).length === count;
  await playOn(everyone(), holds(ann, 12));

  // Di is late, and takes the computer's seat mid-hand. Ed and Flo find the table full.
  for (const name of ["Di", "Ed", "Flo"]) {
    const page = await join(name);
    await page.getByText("Waiting for one of the players").waitFor();
    assert.deepEqual(await cardsHeld(page), []);
    await button(bo, "Let them in").waitFor();
    if (name === "Di") await Promise.all([assertAccessible(page), assertAccessible(bo)]);
    await Promise.all([look(page, "03-knocking"), look(bo, "04-knock")]);
    await press(bo, "Let them in");
    if (name === "Di") await until("Di has cards", async () => (await cardsHeld(page)).length >= 11);
    else await page.getByText("You cut in after this match.").waitFor();
    await ann
      .getByText(name === "Di" ? /^Di takes .* seat\.$/ : `${name} is on the bench.`)
      .first()
      .waitFor();
    await Promise.all([look(page, `05-in-${name}`), look(ann, "06-told")]);
  }

  // Bo opened the link in a messenger, and now does so in a real browser.
  await playOn(everyone(), async (offers) => (await holds(bo, 8)()) && offers.some(isCard));
  const cards = await cardsHeld(bo);
  const browser = await join("Bo");
  await button(ann, "Let them in").waitFor();
  await Promise.all([look(ann, "07-claim"), look(bo, "08-own-seat")]);
  await press(ann, "Let them in");
  await button(bo, "Keep my seat").waitFor();
  await Promise.all([look(bo, "09-countdown"), look(browser, "10-admitted")]);
  await until("Bo has his cards again", holds(browser, 8));
  assert.deepEqual([await cardsHeld(browser), await cardsHeld(bo)], [cards, []]);
  await button(bo, "Take my seat back").waitFor();
  await look(bo, "11-displaced");
  await bo.close();

  /** @type {Map<string, [won: number, played: number]>} */
  const tally = new Map([...people.keys()].map((name) => [name, [0, 0]]));
  /** @type {string[][]} */
  const lineups = [];
  const finish = async () => {
    await playOn(everyone(), (offers) => offers.every((offer) => offer === "Play again"));
    /** @type {{names: Record<string, string>}} */
    const { names } = await (await browser.request.get(`${browser.url()}/record.json`)).json();
    const seated = [..."NESW"].map((seat) => names[seat] ?? "");
    lineups.push(seated.toSorted());
    const won = async (/** @type {string} */ name) =>
      people.get(name)?.locator(".sheet-head[data-won]").count();
    const results = await Promise.all(seated.map(won));
    for (const [index, name] of seated.entries()) {
      // Someone who has left has the result of the partner.
      const result = results[index] ?? results[(index + 2) % 4] ?? 0;
      const [wins = 0, played = 0] = tally.get(name) ?? [];
      tally.set(name, [wins + result, played + 1]);
    }
  };
  const again = async () => {
    for (const page of everyone()) {
      const last = page.url();
      await press(page, "Play again");
      await page.waitForURL((url) => url.href !== last);
      await page.getByLabel("Invitation link").waitFor();
      if (page === ann) await look(ann, "13-held");
    }
  };
  const start = async () => {
    const host = await until("someone is host", async () => {
      const offers = await Promise.all(everyone().map((page) => button(page, "Start").count()));
      return everyone()[offers.indexOf(1)];
    });
    await host.getByText("Everyone is here.").waitFor();
    await press(host, "Start");
  };

  await finish();
  await look(ann, "12-over");
  await again();
  await Promise.all(everyone().map((page, index) => look(page, `14-cut-in-${index}`)));
  await press(ann, "People");
  await assertAccessible(ann);
  await look(ann, "15-people");
  await press(ann, "Close");
  await start();

  // The host goes to bed, and the server is restarted mid-hand.
  await until("the match has begun", async () => (await Promise.all(everyone().map(offered))).some(isCard));
  await press(ann, "Menu");
  await look(ann, "16-menu");
  if (await button(ann, "Leave the table").count()) {
    await press(ann, "Leave the table");
    await press(ann, "Leave");
    await ann.waitForURL("/home");
  } else await ann.goto("/home");
  await look(ann, "17-home");
  people.delete("Ann");
  let turns = 0;
  await playOn(everyone(), (offers) => offers.some(isCard) && ++turns > 10);
  await server.kill();
  await server.start();
  await finish();
  await again();
  await start();
  await finish();

  const [first = [], second = [], third = []] = lineups;
  assert.deepEqual(first, ["Ann", "Bo", "Cy", "Di"]);
  assert.ok(second.includes("Ed") && second.includes("Flo"), `${second}`);
  assert.deepEqual(
    first.filter((name) => !second.includes(name) && !third.includes(name) && name !== "Ann"),
    [],
  );
  assert.ok(third.includes("Ed") && third.includes("Flo") && !third.includes("Ann"), `${third}`);

  await ann.goto(link);
  await press(ann, "Tally");
  await assertAccessible(ann);
  await look(ann, "18-tally");
  const rows = ann
    .getByRole("region", { name: "This evening" })
    .getByRole("table")
    .first()
    .locator("tbody tr");
  const shown = (await rows.allInnerTexts()).map((row) => row.split("\t").join(" "));
  assert.deepEqual(
    shown.toSorted(),
    [...tally].map(([name, counts]) => [name, ...counts].join(" ")).toSorted(),
  );

  // The first match's own address still shows it, and is no invitation.
  const stranger = await phone();
  await stranger.goto(firstMatch);
  await stranger.getByRole("link", { name: "Replay and review" }).waitFor();
  assert.equal((await button(stranger, "Join").count()) + (await button(stranger, "Play again").count()), 0);
  await ann.goto(firstMatch);
  await ann.getByText("The table has moved on.").waitFor();
  await press(ann, "Play again");
  await ann.waitForURL(browser.url());
});
