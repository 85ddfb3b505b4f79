// The menu and what lies behind it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, OUTAGE } from "./harness/browser.js";
import { button, cardsHeld, names, nextOffer, sitDown, TOP_CARDS } from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/**
 * @param {Page} page
 * @param {string} item
 */
async function fromMenu(page, item) {
  await button(page, "Menu").click();
  await button(page, item).click();
}

test("settings take effect at once and are remembered; a name stays text", async (t) => {
  const { page } = await sitDown(t, { table: { practice: TOP_CARDS } });
  await fromMenu(page, "Settings");
  await assertAccessible(page);
  const name = "<b>Åse</b> & 李";
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await page.locator(".seat .name").getByText(name).waitFor();
  for (const choice of ["loon", "Lake", "Aces on the right"])
    await page.getByRole("radio", { name: choice, exact: true }).check();
  await page.getByRole("switch", { name: "Four-colour deck" }).check();
  const saved = page.waitForResponse(
    (response) => response.request().postData()?.includes('"large_cards":true') ?? false,
  );
  await page.getByRole("switch", { name: "Large cards" }).check();
  await saved;

  for (const reload of [false, true]) {
    if (reload) await page.reload();
    await nextOffer(page);
    const { theme, deck, cards } = await page.evaluate(() => ({ ...document.documentElement.dataset }));
    assert.deepEqual([theme, deck, cards], ["lake", "four", "large"]);
    assert.equal(await page.locator(".hand button").first().getAttribute("aria-label"), "jack of spades");
    const mine = page.locator('.seat[data-place="bottom"]');
    assert.equal(await mine.getAttribute("aria-label"), name);
    await mine.locator('img[src$="loon.svg"]').waitFor();
  }
});

test("a club's rules are chosen in New game, and are the table's", async (t) => {
  const { page } = await sitDown(t);
  const first = page.url();
  await fromMenu(page, "New game");
  await page.getByRole("radio", { name: "Rotating trumps" }).check();
  await page.getByText("House rules", { exact: true }).click();
  const [ends, tie] = [page.getByLabel("The match ends"), page.getByLabel("A tie after the last hand")];
  await ends.selectOption("after a number of hands");
  await tie.selectOption("is a draw");
  await ends.selectOption("at a score");
  assert.equal(await tie.count(), 0);
  await ends.selectOption("after a number of hands");
  assert.equal(await tie.inputValue(), "adds a hand");
  await tie.selectOption("is a draw");
  await page.getByLabel("Hand 1", { exact: true }).selectOption("clubs");
  await page.getByLabel("Hand 2").selectOption("start again");
  await page.getByLabel("Hand 2").selectOption("no trumps");
  await assertAccessible(page);
  await button(page, "Deal").click();
  await page.waitForURL((url) => url.href !== first);

  await nextOffer(page);
  assert.match(await page.getByRole("group", { name: "Tricks" }).innerText(), /^Clubs/i);
  const { rules } = await (await page.request.get(`${page.url()}/record.json`)).json();
  assert.deepEqual(rules, { preset: "rotating", hands: 4, ties: "stand", trumps: ["C", null] });
});

test("a new game has the chosen rules and players, and remembers them", async (t) => {
  const { page } = await sitDown(t, { device: { expectedErrors: OUTAGE } });
  const first = page.url();
  await fromMenu(page, "New game");
  await page.getByRole("radio", { name: "Norwegian Whist" }).check();
  await page.getByText("House rules", { exact: true }).click();
  await page.getByLabel("In a low hand").selectOption("the losers lose points");
  await page.getByLabel("Points to win").fill("100");
  await page
    .getByRole("group", { name: "Opponent on your left" })
    .getByRole("radio", { name: "Pip" })
    .check();
  await page.getByRole("group", { name: "Your partner" }).getByRole("radio", { name: "Pip" }).check();
  await page
    .getByRole("group", { name: "Opponent on your right" })
    .getByRole("radio", { name: "Bruno" })
    .check();
  await assertAccessible(page);
  await button(page, "Deal").click();
  await page.waitForURL((url) => url.href !== first);

  await nextOffer(page);
  assert.equal((await cardsHeld(page)).length, 13);
  assert.deepEqual((await names(page.locator(".seat"))).slice(2), ["Pip", "Bruno"]);
  await page.waitForLoadState("networkidle");
  // The rules can be read while the connection is down.
  await page.context().setOffline(true);
  await button(page, "Rules").click();
  const rules = await page.getByRole("dialog", { name: "Norwegian Whist, house rules" }).innerText();
  assert.match(rules, /red card to grand.*7 or more\s−1 for each odd trick.*reach 100 wins/s);
  await assertAccessible(page);
  await page.keyboard.press("Escape");
  await page.context().setOffline(false);

  await fromMenu(page, "New game");
  assert.ok(await page.getByRole("radio", { name: "Norwegian Whist" }).isChecked());
  assert.equal(await page.getByLabel("Points to win").inputValue(), "100");
  await page.getByRole("radio", { name: "Classic Whist" }).check();
  await page.getByLabel("The match ends").selectOption("at a score");
  await button(page, "Deal").click();
  await page.getByText("Hand 1 · first to 7").waitFor();
});

test("the owner can see the deal's hash, invite the home network, and quit", async (t) => {
  const { page, server } = await sitDown(t, { device: { expectedErrors: OUTAGE } });
  await fromMenu(page, "Is the deal fair?");
  assert.match(await page.getByRole("dialog").innerText(), /\b[0-9a-f]{64}\b/);
  await page.keyboard.press("Escape");

  // Answered here, so that the test opens nothing to the network.
  await page.route("/api/network", (route) => {
    if (route.request().method() === "GET") return route.fulfill({ json: [] });
    const share_origin = route.request().postDataJSON().open ? "http://192.0.2.7:7413" : null;
    return route.fulfill({ json: { owner: true, central: false, share_origin } });
  });
  await fromMenu(page, "Play with friends");
  await page.getByRole("switch", { name: "Invite the home network" }).check();
  await page.getByRole("img", { name: "QR code" }).waitFor();
  const link = await page.getByLabel("Invitation link").inputValue();
  assert.match(link, /^http:\/\/192\.0\.2\.7:7413\/g\/\w{12}$/);

  await button(page, "Menu").click();
  await assertAccessible(page);
  await button(page, "Quit").click();
  await page.getByRole("heading", { name: "Goodbye" }).waitFor();
  await server.ended();
  await assertAccessible(page);
});
