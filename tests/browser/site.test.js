// The pages around the table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, DESKTOP, newPage, OUTAGE, PHONE, post, signUp, until } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { button, hand, openTable, playMatch, QUICK } from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
const link = (page, name) => page.getByRole("link", { name, exact: true });

test("one press on the first page deals a hand, and a double tap deals only one", async (t) => {
  const page = await newPage(t, await startServer(t, { central: true }), PHONE);
  await page.goto("/");
  for (const name of ["Play the computer", "Play with friends"]) {
    const box = await button(page, name).boundingBox();
    assert.ok(box && box.y + box.height <= PHONE.viewport.height, `${name} needs no scrolling`);
  }
  const sent = await button(page, "Play the computer").evaluate((/** @type {HTMLElement} */ control) => {
    let count = 0;
    addEventListener("submit", (event) => {
      if (!event.defaultPrevented) count += 1;
    });
    control.click();
    control.click();
    return count;
  });
  assert.equal(sent, 1);
  await hand(page).getByRole("button").first().waitFor();
  const table = page.url();
  await page.goto("/");
  await link(page, "Continue").click();
  await page.waitForURL(table);
});

test("without script, a player signs up, comes back to their page and opens a table", async (t) => {
  const page = await newPage(t, await startServer(t, { central: true }), { javaScriptEnabled: false });
  await page.goto("/rules");
  await link(page, "Sign in").click();
  await link(page, "Create an account").click();
  await signUp(page, "Åse");
  assert.match(page.url(), /\/rules$/);
  await link(page, "Play").click();
  await button(page, "Play with friends").click();
  await page.waitForURL(/\/t\/\w+$/);
});

test("the lobby follows the tables by itself, and leaves the focus and typing alone", async (t) => {
  const server = await startServer(t, { central: true });
  const [page, ann, bo] = [await newPage(t, server), await newPage(t, server), await newPage(t, server)];
  await page.goto("/");
  await page.getByLabel("Table code").fill("BCD");
  await post(ann, "/api/profile", { name: "Ann" });
  await post(ann, "/api/tables", { kind: "open" });
  await link(page, "Join").focus();
  await post(bo, "/api/profile", { name: "Bo" });
  await post(bo, "/api/tables", { kind: "open" });
  await link(page, "Join").nth(1).waitFor();
  assert.match(await page.locator("#lobby li:focus-within").innerText(), /Ann/);
  assert.equal(await page.getByLabel("Table code").inputValue(), "BCD");
  assert.equal(await page.getByText("No tables are open").count(), 0);
});

test("every page is accessible and fits a narrow phone", async (t) => {
  const page = await newPage(t, await startServer(t, { central: true }), { expectedErrors: /status of 404/ });
  /** @param {string[]} paths */
  async function check(paths) {
    for (const path of paths) {
      await page.goto(path);
      for (const viewport of [{ width: 320, height: 568 }, DESKTOP.viewport]) {
        await page.setViewportSize(viewport);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.ok(width <= viewport.width, `${path} is ${width} wide`);
      }
      await assertAccessible(page);
    }
  }
  await post(page, "/api/settings", QUICK);
  await post(page, "/api/tables", { kind: "open" });
  await check(["/rules", "/computers", "/join/x", "/nowhere", "/offline", "/sign-in", "/sign-up"]);
  await page.getByLabel("Show what I type").check();
  assert.equal(await page.getByLabel("Password").getAttribute("type"), "text");
  await signUp(page, "W".repeat(24));

  await openTable(page, { rated: true, rules: { preset: "classic" } });
  await playMatch(page);
  await check(["/", "/account", "/account/delete", "/leaderboard?games=trump"]);
  await check([(await link(page, "My results").getAttribute("href")) ?? ""]);
  await page.getByRole("img", { name: /^Rating chart/ }).waitFor();
});

test("while the server is away a plain page says so, and then gives way to the real one", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, server, { expectedErrors: OUTAGE, serviceWorkers: "allow" });
  await page.goto("/");
  await until("the worker is in charge", () => page.evaluate(() => !!navigator.serviceWorker.controller));
  await page.goto("/rules");
  await server.kill();
  await page.reload();
  await page.getByRole("heading", { name: "The server cannot be reached" }).waitFor();
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).display), "flex", "it is styled");
  await server.start();
  await page.getByRole("heading", { name: "How to play" }).waitFor();
});
