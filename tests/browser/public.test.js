// Tables with more at stake: rated ones, and those that "Play now" fills.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, post, signUp } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { button, hand, nextOffer, openTable, playMatch, QUICK } from "./harness/table.js";

const SMALL = { viewport: { width: 360, height: 640 } };

test("a rated table says so before the deal, and shows each rating's change with its reason", async (t) => {
  const server = await startServer(t, { central: true });
  const [host, guest] = [await newPage(t, server, SMALL), await newPage(t, server, SMALL)];
  await host.goto("/sign-up");
  await signUp(host, "Ingrid");
  await openTable(host, { kind: "friends", rated: true });

  await guest.goto(host.url());
  await guest.getByText("Rated", { exact: true }).last().waitFor();
  await guest.getByRole("link", { name: "Create an account" }).click();
  await signUp(guest, "Ole");
  for (const page of [host, guest]) await post(page, "/api/settings", QUICK);
  await host.reload();
  await button(host, "Start").waitFor();
  await button(guest, "Join").click();

  await button(guest, "Chat").click();
  assert.ok(await guest.getByLabel("Message", { exact: true }).isHidden(), "only set phrases can be sent");
  await button(guest, "Good luck!").click();
  await host.getByRole("log").getByText("Ole says: Good luck!").waitFor();
  await button(guest, "Close").click();

  await button(host, "Start").click();
  await nextOffer(host);
  assert.ok(
    (await hand(host).locator('[aria-disabled="false"]').count()) <= 2,
    "only the lowest cards may be laid",
  );
  assert.match(await host.getByRole("timer").innerText(), /^\d+ s$/);
  assert.ok(await button(host, "Hint").isHidden());

  await button(guest, "Menu").click();
  await button(guest, "Leave the table").click();
  await guest.getByText("you take a loss").waitFor();
  await button(guest, "Leave").click();
  await guest.waitForURL("/home");

  await playMatch(host);
  const ratings = host.getByRole("list", { name: "Ratings" }).getByRole("listitem");
  assert.match(await ratings.filter({ hasText: "Ole" }).innerText(), /−\d+\s+Counted as a loss/);
  assert.match(await ratings.filter({ hasText: "Ingrid" }).innerText(), /\d{3,4} \(provisional\) [+−]?\d+/);
  await assertAccessible(host);
});

test("a quick table offers computer players after a short wait", async (t) => {
  const page = await newPage(t, await startServer(t, { central: true }), SMALL);
  await openTable(page, { kind: "quick" });
  await page.getByText("begin now with computer players").waitFor();
  await assertAccessible(page);
  await button(page, "Start").click();
  assert.equal(await nextOffer(page), "Grand");
});
