// The daily deals and a challenge, from the first button to the comparison.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE, post } from "./harness/browser.js";
import { assertOnEveryScreen, keepPicture, misfits, PHONES } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import { button, isCard, make, openTable, playHand, playUntil, QUICK, TOP_CARDS } from "./harness/table.js";

const link = (page, name) => page.getByRole("link", { name, exact: true });

async function newPlayer(t, server, name) {
  const page = await newPage(t, server, { ...PHONE, timezoneId: "Asia/Tokyo", locale: "en-GB" });
  await post(page, "/api/profile", { name });
  await post(page, "/api/settings", QUICK);
  return page;
}

async function playLastHand(page) {
  for (let trick = 0; trick < 13; trick++) await make(page, await playUntil(page, isCard));
}

async function assertFits(page, scene) {
  await assertAccessible(page);
  await keepPicture(`${scene} whole`, () => page.screenshot({ fullPage: true }));
  const inspect = async () => {
    const faults = await page.evaluate(misfits, { controls: "main .button:not([hidden])" });
    await page
      .locator("table")
      .first()
      .evaluate((table) => table.scrollIntoView());
    return faults;
  };
  await assertOnEveryScreen(page, scene, inspect, PHONES.slice(0, 1));
  await keepPicture(`${scene} desktop`, () => page.screenshot({ fullPage: true }));
}

test("four daily hands without help lead to the comparison and a line to share", async (t) => {
  const page = await newPlayer(t, await startServer(t, { central: true }), "Ann");
  await page.goto("/daily");
  await page.getByText(/9:00 your time/).waitFor();
  await keepPicture("daily", () => page.screenshot());
  await button(page, "Play today's deals").dblclick();
  await page.waitForURL(/\/t\/\w+$/);
  for (let hand = 1; hand < 4; hand++) {
    await make(page, await playHand(page));
    await page
      .getByText(`Hand ${hand + 1} of 4`)
      .first()
      .waitFor({ state: "attached" });
  }
  assert.equal(await button(page, "Hint").count(), 0);
  await playLastHand(page);
  await link(page, "See how you did").waitFor();
  await keepPicture("daily sheet", () => page.screenshot());
  await link(page, "See how you did").click();
  const line = await page.getByLabel("A line to share").inputValue();
  assert.match(
    line,
    /^Whist, \w+ \d+ \w+: I (beat \d of the 8 computer players|played the daily deals)\. http:\S+\/daily$/,
  );
  assert.equal(await page.getByRole("group", { name: "You and the computer" }).getByRole("row").count(), 10);
  await assertFits(page, "daily results");
});

test("a hand goes from the score sheet to a friend, and the two plays are compared", async (t) => {
  const server = await startServer(t, { central: true });
  const [ann, bo] = [await newPlayer(t, server, "Ann"), await newPlayer(t, server, "Bo")];
  await openTable(ann, { practice: TOP_CARDS });
  await playHand(ann);
  await keepPicture("challenge sheet", () => ann.screenshot());
  await link(ann, "Challenge a friend").click();
  const address = await ann.getByLabel("Link to the challenge").inputValue();
  await button(ann, "Copy").click();
  await ann.getByText(/[Pp]aste it into a message/).waitFor();
  await keepPicture("challenge to send", () => ann.screenshot());

  await bo.goto(address);
  await keepPicture("challenge received", () => bo.screenshot({ fullPage: true }));
  await button(bo, "Play the hand").click();
  await bo.waitForURL(/\/t\/\w+$/);
  await playLastHand(bo);
  await link(bo, "Compare the two plays").click();
  await bo.getByText("Trick by trick").click();
  await assertFits(bo, "challenge compared");
  await link(bo, "Replay Ann’s").click();
  await link(bo, "To the table").click();
  await bo.getByRole("heading", { name: "You and Ann did equally well" }).waitFor();
  await ann.reload();
  await ann.getByRole("heading", { name: "You and Bo did equally well" }).waitFor();
});
