// One's own match and choices are never lost, and help has no hidden price.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, OUTAGE, PHONE, post, until } from "./harness/browser.js";
import { button, make, nextOffer, playHand, sitDown, TOP_CARDS } from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const link = (page, name) => page.getByRole("link", { name, exact: true });

/** @type {(page: Page, item: string) => Promise<void>} */
async function fromMenu(page, item) {
  await button(page, "Menu").press("Enter");
  await button(page, item).press("Enter");
}

test("the first hint says that the match counts; a deal played again returns to it; it is put away", async (t) => {
  const { page } = await sitDown(t, { device: PHONE, table: { rules: { preset: "minnesota", target: 50 } } });
  const match = page.url();
  for (const isFirst of [true, false]) {
    const offer = await nextOffer(page);
    await button(page, "Hint").press("Enter");
    assert.equal((await page.locator(".advice p").innerText()).includes("The match still counts"), isFirst);
    await make(page, offer);
  }
  await playHand(page);
  await button(page, "Play this deal again").click();
  await page.waitForURL((url) => url.href !== match);
  const practice = page.url();
  assert.equal(await playHand(page), "Play again");
  await assertAccessible(page);
  await link(page, "Back to the match").click();
  await page.waitForURL(match);
  assert.equal(await nextOffer(page), "Next hand");

  await page.goto(`${practice}/hands/1`);
  await link(page, "Your match").click();
  await page.waitForURL(match);
  await page.goto("/home");
  await page.getByText(/^Us \d+, them \d+, after 1 hand$/).waitFor();
  assert.equal(await page.locator("main .button").first().innerText(), "Continue");
  await assertAccessible(page);
  await page.setViewportSize({ width: 320, height: 454 });
  const { y, height } = (await link(page, "Continue").boundingBox()) ?? { y: Infinity, height: 0 };
  assert.ok(y + height <= 454, `"Continue" ends at ${y + height} px`);
  await link(page, "Put away").click();
  await assertAccessible(page);
  await button(page, "Put it away").press("Enter");
  await button(page, "Play the computer").waitFor();
  assert.equal(await link(page, "Continue").count(), 0);
});

test("Back returns from a moment to the review, where it was", async (t) => {
  const { page } = await sitDown(t, { device: PHONE, table: { practice: TOP_CARDS } });
  await playHand(page);
  await link(page, "Replay and review").click();
  await button(page, "Review").click();
  const review = page.getByRole("region", { name: "Review" });
  await review.getByRole("progressbar").waitFor({ state: "hidden" });
  await review.getByText("Every bid and card").click();
  const moment = review.getByRole("row").last().getByRole("button").first();
  await moment.scrollIntoViewIfNeeded();
  const place = await moment.boundingBox();
  await moment.press("Enter");
  await review.waitFor({ state: "hidden" });
  await page.goBack();
  await review.waitFor();
  assert.deepEqual(await moment.boundingBox(), place);
  await page.goBack();
  await link(page, "Replay and review").waitFor();
});

test("what cannot be saved is said beside its field, and an older tab overwrites nothing", async (t) => {
  const { page } = await sitDown(t, { device: { expectedErrors: new RegExp(`${OUTAGE.source}|400`) } });
  await nextOffer(page);
  const stored = async () => (await post(page, "/api/settings", {})).settings;
  await post(page, "/api/settings", { rules: { preset: "norwegian" } });
  await fromMenu(page, "Settings");
  const name = page.getByRole("textbox", { name: "Your name" });
  await name.fill("abcdefghijklmnopqrstuvwxyz");
  await page.locator(".field").getByText("A name can have at most 24 characters.").waitFor();
  await name.fill("Ann");
  assert.equal(await page.locator(".fault").count(), 0);
  await name.blur();

  await page.context().setOffline(true);
  await page.getByRole("switch", { name: "Large cards" }).check();
  await page.locator(".toggle + .fault").getByText("Not saved yet.").waitFor();
  await assertAccessible(page);
  await page.context().setOffline(false);
  await until("the setting is saved", async () => (await stored()).large_cards);
  await page.locator(".toggle + .fault").waitFor({ state: "detached" });
  assert.equal((await stored()).rules.preset, "norwegian");

  await page.keyboard.press("Escape");
  await fromMenu(page, "New game");
  await page.getByText("House rules", { exact: true }).click();
  const points = page.getByLabel("Points to win");
  for (const typed of ["", "500", "2.5"]) {
    await points.fill(typed);
    await button(page, "Deal").press("Enter");
    await page.locator(".field").getByText("Enter a whole number from 1 to 100.").waitFor();
    assert.ok(await points.evaluate((field) => field === document.activeElement));
  }
  await points.fill("9");
  await button(page, "Deal").press("Enter");
  await page.getByText("Hand 1 · first to 9").waitFor();
});
