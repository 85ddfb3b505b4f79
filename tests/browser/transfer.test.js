// Moving to another device, between two browsers.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE, post, until } from "./harness/browser.js";
import { keepPicture } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import { button, cardsHeld, nextOffer, openTable, QUICK } from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, scene: string) => Promise<void>} */
async function inspect(page, scene) {
  await keepPicture(`move ${scene}`, () => page.screenshot());
  await assertAccessible(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), scene);
}

test("a guest moves to a phone in the middle of a hand, by typing the code", async (t) => {
  const server = await startServer(t, { central: true });
  const old = await newPage(t, server, { expectedErrors: /status of 422/ });
  await post(old, "/api/profile", { name: "Ingrid" });
  await post(old, "/api/settings", QUICK);
  await openTable(old, { kind: "computer" });
  await nextOffer(old);
  const cards = await cardsHeld(old);
  await button(old, "Menu").click();
  await button(old, "Move to another device").click();
  const code = await old.locator(".digits").innerText();
  await old
    .getByRole("img", { name: "QR code for the new device" })
    .evaluate((image) => /** @type {HTMLImageElement} */ (image).decode());
  await inspect(old, "code");

  const phone = await newPage(t, server, { ...PHONE, viewport: { width: 320, height: 568 } });
  await phone.goto("/");
  await phone.getByLabel("code from your other device").fill(code);
  await button(phone, "Use the code").click();
  await button(phone, "Yes, this is me").click();
  const number = await phone.locator(".digits").innerText();
  await inspect(phone, "number");

  await old.getByLabel("Number on the new device").fill("1");
  await button(old, "Confirm").click();
  await old.getByText("That is not the number").waitFor();
  await inspect(old, "confirm");
  await old.getByLabel("Number on the new device").fill(number);
  await button(old, "Confirm").click();
  await phone.waitForURL(old.url());
  await until("the phone holds the cards", async () => (await cardsHeld(phone)).length === cards.length);
  assert.deepEqual(await cardsHeld(phone), cards);
  await old.getByText("You are playing somewhere else").waitFor();

  await phone.goto("/account");
  await button(phone, "Move to another device").click();
  const unused = (await phone.locator(".digits").innerText()).replace(" ", "");
  await inspect(phone, "account");
  await button(phone, "Cancel").click();
  const stage = async () => (await phone.request.get(`/api/transfers/${unused}`)).json();
  await until("the code is withdrawn", async () => (await stage()) === "cancelled");
});
