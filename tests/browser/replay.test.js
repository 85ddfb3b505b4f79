// From a finished hand through its replay and review, and from a deal of one's own to the table.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { assertAccessible, DESKTOP, newPage, PHONE, post } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import {
  button,
  cardsHeld,
  cardsOnTable,
  make,
  nextOffer,
  playHand,
  QUICK,
  sitDown,
} from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/** South, who deals, has far too little for a grand. */
const DEAL = "N:J97.J65.Q984.JT2 AKQ4.AK2.A6.AK53 T62.8743.K72.974 853.QT9.JT53.Q86";

/** @type {(page: Page, text: string | RegExp) => Promise<void>} */
const says = (page, text) => page.locator(".caption").filter({ hasText: text }).waitFor();

/** @param {Page} page */
const openHands = (page) => page.locator(".plaque").getByRole("img").count();

for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  test(`a finished hand is replayed and reviewed on a ${name}`, async (t) => {
    const practice = /** @type {const} */ ({ from: "deal", deal: DEAL, dealer: "S", seat: "S" });
    const rules = /** @type {const} */ ({ preset: "minnesota", target: 50 });
    const { page } = await sitDown(t, { device, table: { practice, rules } });
    await playHand(page);
    await page.getByRole("link", { name: "Replay and review" }).click();

    await says(page, "You deal hand 1");
    assert.equal(await openHands(page), 3);
    await button(page, "Next").click();
    await says(page, "You grand, so the hand is high");
    await page.keyboard.press("ArrowRight");
    await says(page, "Trick 1.");
    assert.equal((await cardsOnTable(page)).length, 1);
    await button(page, "Play").click();
    await says(page, /takes? trick 1\./);
    await button(page, "Pause").click();
    await page.getByRole("slider").fill("30");
    await says(page, "Trick 8.");
    await assertAccessible(page);
    await button(page, "Hide cards").click();
    assert.equal(await openHands(page), 0);
    await page.keyboard.press("End");
    await says(page, "You granded, but");

    if (name === "phone") await button(page, "Review").click();
    const review = page.getByRole("region", { name: "Review" });
    await review.getByRole("progressbar").waitFor({ state: "hidden" });
    await review
      .getByRole("img", { name: /^Chart of tricks with all cards seen: \d+ at the start/ })
      .waitFor();
    await review.getByText("The cards, or the play?").waitFor();
    await review.getByText("Every bid and card").click();
    assert.equal(await review.getByRole("row").count(), 15);
    assert.ok(await review.evaluate((panel) => panel.scrollWidth <= panel.clientWidth), "the review fits");
    await assertAccessible(page);
    await review.getByRole("button", { name: /^Mistake The bid/ }).click();
    await button(page, "Grand").click();
    await page.getByRole("status").getByText("Grand is what was bid").waitFor();
    await button(page, "Low").click();
    await page.getByRole("dialog", { name: "Well done" }).getByText("Low is the better bid.").waitFor();
    await button(page, "See what happened").click();
    await says(page, "The champion would bid low.");

    await button(page, "More").click();
    const download = page.waitForEvent("download");
    await page.getByRole("link", { name: "Save as a PBN file" }).click();
    assert.match((await download).suggestedFilename(), /^whist-.*-1\.pbn$/);
    await button(page, "Check the deal").click();
    const [hash, , command] = await page.locator(".figures").allTextContents();
    assert.equal(
      createHash("sha256")
        .update(command?.split("'")[1] ?? "")
        .digest("hex"),
      hash,
    );
    await button(page, "Close").click();
    await button(page, "More").click();
    await button(page, "Share this hand").click();
    assert.equal(await page.getByLabel("Link to this hand").inputValue(), `${page.url()}?seat=S`);
    await button(page, "Copy the link").click();
    await page.getByText("The link is copied").waitFor();
    await button(page, "Close").click();

    await button(page, "More").click();
    await page.getByRole("dialog").getByRole("button", { name: "Play this deal again" }).click();
    await page.waitForURL(/\/t\/[^/]+$/);
    assert.equal(await nextOffer(page), "Grand");
    assert.ok((await cardsHeld(page)).includes("king of diamonds"));
  });
}

test("a stranger follows a link to one seat, and moves to another hand and seat", async (t) => {
  const server = await startServer(t, { central: true });
  const [player, stranger] = [await newPage(t, server), await newPage(t, server)];
  await post(player, "/api/settings", QUICK);
  await post(player, "/api/profile", { name: "Ann" });
  const table = { kind: "computer", rules: { preset: "classic" }, computers: { level: 2, left: "tilda" } };
  const { id } = await post(player, "/api/tables", table);
  await player.goto(`/t/${id}`);
  await make(player, await playHand(player));
  await playHand(player);

  await stranger.goto(`/t/${id}/hands/2?seat=W`);
  await stranger.getByRole("group", { name: "Tilda’s hand" }).waitFor();
  await button(stranger, "Other hands").click();
  await stranger.getByRole("link", { name: "Hand 1" }).click();
  await says(stranger, "deals hand 1");
  await stranger.getByRole("radio", { name: "Ann" }).check();
  await stranger.getByRole("group", { name: "Ann’s hand" }).waitFor();
  await stranger.getByText("By what Ann could know").waitFor();
});

test("a deal of one's own is read, with its faults, and played", async (t) => {
  const page = await newPage(t, await startServer(t), PHONE);
  await post(page, "/api/settings", QUICK);
  await page.goto("/deals");
  await page.getByLabel("The deal", { exact: true }).fill(DEAL.replace("J97", "A97").replaceAll(" ", "\n"));
  await button(page, "Read the deal").click();
  await page.getByText(/^Line 1: .*ace of spades/).waitFor();

  /** @param {Buffer} buffer */
  const open = (buffer) =>
    page.getByLabel("A PBN file").setInputFiles({ name: "club.pbn", mimeType: "", buffer });
  await open(Buffer.alloc(2 << 20));
  await page.getByText("larger than the limit of 1 MB").waitFor();
  const boards = [DEAL, "N:AK", DEAL.replace("N:", "E:")];
  const text = boards.map((deal, index) => `[Board "<b>${index + 1}"]\r\n[Deal "${deal}"]\r\n`).join("\r\n");
  await open(Buffer.from(`\ufeff${text}`, "utf16le"));
  await page.getByText("1 of the 3 deals cannot be played").waitFor();
  await page.getByText("Board <b>2, line 5: ").waitFor();
  await page.getByLabel("Which of the 2 deals").selectOption("Board <b>3");
  await page.getByRole("group", { name: "Your seat" }).getByRole("radio", { name: "West" }).check();
  await page.getByLabel("The game").selectOption("Norwegian Whist");
  await assertAccessible(page);
  await button(page, "Play this deal").click();
  await page.waitForURL(/\/t\//);
  await nextOffer(page);
  assert.ok((await cardsHeld(page)).includes("king of diamonds"));
  assert.match((await page.getByRole("heading", { level: 1 }).textContent()) ?? "", /Norwegian Whist/);

  await page.goto("/deals");
  await page.getByLabel("The deal", { exact: true }).fill(`Board 1\nTrumps: clubs\n${DEAL}\n# ${DEAL}`);
  await button(page, "Read the deal").click();
  await page.getByText("Line 4: a deal inside a comment was not read.").waitFor();
  assert.equal(await page.getByLabel("The game").inputValue(), "classic");
  assert.equal(await page.getByLabel("Trumps", { exact: true }).inputValue(), "Clubs");
  await page.getByLabel("Trumps", { exact: true }).selectOption("Diamonds");
  await button(page, "Play this deal").click();
  await page
    .getByText(/Diamonds\s*are trumps/i)
    .first()
    .waitFor();

  await page.goto("/deals");
  await open(Buffer.from(`[WhistGame "Rotating trumps"]\n[Contract "1C"]\n[Deal "${DEAL}"]`));
  await button(page, "Play this deal").click();
  await page
    .getByText(/Clubs\s*are trumps/i)
    .first()
    .waitFor();
});
