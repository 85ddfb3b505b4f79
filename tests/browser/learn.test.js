// A lesson played to its end, and puzzles solved and missed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, OUTAGE, PHONE, post } from "./harness/browser.js";
import { doubleTap } from "./harness/fingers.js";
import { assertOnEveryScreen, misfits, PHONES, widths } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import { button, cardsOnTable, hand, QUICK } from "./harness/table.js";

const says = (page, text) => page.getByRole("group", { name: "The teacher" }).getByText(text).waitFor();
const card = (page, id) => hand(page).locator(`[data-card="${id}"][aria-disabled="false"]`);
const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);

const DEMANDS = {
  inSight: ".bar .tool, .felt :is(button, .card, .board, .name, .instruction, .words)",
  controls: ".bar .tool, .felt button",
  apart: ".card, .board, .name, .portrait, .slate",
  whole: ".bar, .actions",
};

const assertFits = (page, scene) =>
  assertOnEveryScreen(
    page,
    scene,
    async () => {
      const narrowest = Math.min(...(await widths(page, ".laid")));
      const blank = await page
        .locator(".felt use")
        .evaluateAll((uses) => uses.filter((use) => !document.querySelector(use.href.baseVal)).length);
      assert.equal(blank, 0, "every card has its picture");
      const small = narrowest < 44 ? [`a card in the trick is ${narrowest} px wide`] : [];
      return [...(await page.evaluate(misfits, DEMANDS)), ...small];
    },
    PHONES,
  );

test("a newcomer plays a lesson by keyboard, through a reload and a dropped connection", async (t) => {
  const server = await startServer(t, { central: true });
  const page = await newPage(t, server, { expectedErrors: OUTAGE });
  await page.route("**/api/lessons/*", async (route) => {
    const lesson = await (await route.fetch()).json();
    lesson.learner.settings.speed = "instant";
    await route.fulfill({ json: lesson });
  });
  await page.goto("/");
  await page.getByRole("main").getByRole("link", { name: "Learn" }).click();
  await assertAccessible(page);
  await page.getByRole("link", { name: "Playing low" }).click();
  await button(page, "Begin").press("Enter");

  await says(page, "Bruno’s ten is winning");
  assert.equal(await focused(page), "Your hand");
  await hand(page).getByRole("button", { name: "two of hearts" }).press("Enter");
  await page.locator(".instruction", { hasText: "You must follow suit" }).waitFor();
  await card(page, "SK").press("Enter");
  await says(page, "The king would take the trick");
  await card(page, "S3").press("Enter");
  await hand(page).locator('[data-card="S9"][data-hinted]').waitFor();
  assert.equal((await cardsOnTable(page)).length, 2, "a wrong card is not played");
  await card(page, "S9").press("Enter");
  await says(page, "Duck with your highest.");
  assert.equal(await focused(page), "Next");
  const heard = await page.getByRole("log").innerText();
  assert.match(
    heard,
    /You play the nine of spades\.\s+Magnus plays the seven of spades\.\s+Bruno takes trick 1\.\s+Duck/,
  );
  await assertAccessible(page);
  await page.keyboard.press("Enter");
  await says(page, "Bruno leads the ten of hearts");
  await page.reload();
  await says(page, "Bruno leads the ten of hearts");

  await page.context().setOffline(true);
  for (const id of ["H8", "DK", "C4", "SQ"]) {
    await card(page, id).press("Enter");
    await button(page, "Next").press("Enter");
  }
  await card(page, "CA").press("Enter");
  await button(page, "Finish").press("Enter");
  await page.getByRole("link", { name: "Puzzles: Duck with your highest" }).waitFor();
  await button(page, "Next lesson").press("Enter");
  await page.getByRole("alert").getByText("The server cannot be reached.").waitFor();
  await page.context().setOffline(false);
  await button(page, "Next lesson").press("Enter");
  await page.getByRole("dialog", { name: "Trumps" }).waitFor();
  await page.goto("/learn");
  await page.getByRole("listitem").filter({ hasText: "Playing low" }).getByText("Done").waitFor();
});

test("on a phone a puzzle is missed and shown, and the next is solved", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, server, PHONE);
  await post(page, "/api/settings", QUICK);
  const posed = async (act) => {
    const [answer] = await Promise.all([page.waitForResponse(/api\/coach\/puzzle\?/), act()]);
    const { puzzle } = await answer.json();
    await card(page, puzzle.question.best).waitFor();
    return puzzle;
  };
  const play = async (id) => {
    await card(page, id).tap();
    await page.locator(".instruction", { hasText: "Tap it again" }).waitFor();
    await card(page, id).tap();
  };

  const first = await posed(() => page.goto("/puzzles?principle=duck_high"));
  await button(page, "Tricks").press("Enter");
  assert.equal(await page.getByRole("dialog").getByRole("img").count(), first.question.sight.plays.length);
  await assertAccessible(page);
  await button(page, "Close").press("Enter");
  await play(first.tempting);
  await says(page, "is better.");
  await assertFits(page, "a missed puzzle");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 32 } });
  await page.setViewportSize({ width: 320, height: 454 });
  await button(page, "Read all").press("Enter");
  await page.getByRole("dialog").getByText("is better.").waitFor();
  await button(page, "Close").press("Enter");
  await page.setViewportSize(PHONE.viewport);
  await button(page, "Show me").press("Enter");
  await page.getByRole("dialog", { name: "Show me" }).getByRole("img").first().waitFor();
  await button(page, "Close").press("Enter");

  const second = await posed(() => button(page, "Next puzzle").press("Enter"));
  assert.notEqual(second.id, first.id);
  await play(second.question.best);
  await says(page, "Correct!");
  assert.equal(
    await page.getByRole("link", { name: "Duck with your highest" }).getAttribute("href"),
    "/learn/low",
  );
  await posed(() => button(page, "Next puzzle").press("Enter"));
  await page.goto("/learn");
  await page
    .getByText(/^1 of \d+ solved$/)
    .first()
    .waitFor();
});

test("a double tap in a lesson is one tap, and its bid fits a phone", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, server, PHONE);
  await post(page, "/api/settings", QUICK);
  await page.goto("/learn/grand");
  await button(page, "Begin").press("Enter");
  await says(page, "Count the tricks");
  await assertFits(page, "a lesson's bid");
  await page.setViewportSize(PHONE.viewport);
  await doubleTap(button(page, "Grand"), () => button(page, "Next").waitFor());
  await says(page, "Count your tricks.");
  await doubleTap(button(page, "Next"), () => button(page, "Low").waitFor());
  await says(page, "How many sure tricks");
});
