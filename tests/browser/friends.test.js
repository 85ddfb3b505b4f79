// People at one table, each in a browser context of their own.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, OUTAGE, PHONE, post, until } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import {
  button,
  cardsHeld,
  cardsOnTable,
  isCard,
  make,
  names,
  nextOffer,
  offered,
  openTable,
  playMatch,
  QUICK,
  rush,
  scoreShown,
  snapshot,
} from "./harness/table.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { Server } from "./harness/server.js" */

const SMALL = { viewport: { width: 740, height: 360 }, expectedErrors: OUTAGE };

/**
 * Opens a waiting table, and has each guest follow its link and join.
 * @param {TestContext} t
 * @param {string[]} guests
 */
async function gather(t, guests) {
  const server = await startServer(t, { central: true });
  const host = await newPage(t, server, SMALL);
  await post(host, "/api/profile", { name: "Ingrid" });
  await post(host, "/api/settings", QUICK);
  await openTable(host, { kind: "friends", rules: { preset: "minnesota", target: 3 } });
  const link = await host.getByLabel("Invitation link").inputValue();
  const pages = [];
  for (const name of guests) pages.push(await join(t, server, link, name));
  return { server, link, host, guests: pages };
}

/**
 * @param {TestContext} t
 * @param {Server} server
 * @param {string} link
 * @param {string} name
 */
async function join(t, server, link, name) {
  const page = await newPage(t, server, { ...SMALL, ...PHONE });
  await page.goto(link);
  await page.getByLabel("Your name").fill(name);
  if (name === "Ole") await assertAccessible(page);
  await button(page, "Join").tap();
  await page.getByLabel("Invitation link").waitFor();
  await post(page, "/api/settings", QUICK);
  await page.reload();
  return page;
}

/**
 * The page whose turn it is.
 * @param {Page[]} pages
 */
const onTurn = (pages) =>
  until("someone is to play", async () => {
    const offers = await Promise.all(pages.map(offered));
    return pages.find((_, index) => isCard(offers[index] ?? ""));
  });

/**
 * Waits until every screen shows the same cards on the table.
 * @param {Page[]} pages
 * @param {number} count
 */
const agree = (pages, count) =>
  until(`all screens show the same ${count} cards`, async () => {
    const tables = await Promise.all(pages.map(cardsOnTable));
    const cards = tables.map((table) =>
      table
        .map((card) => card.split(": ")[1])
        .sort()
        .join(),
    );
    return new Set(cards).size === 1 && tables[0]?.length === count;
  });

test("four people meet through a link and play a match, through a reload, a lost connection and a restart", async (t) => {
  const { server, host, guests } = await gather(t, ["Ole", "Lena", "<i>Sven</i>"]);
  const pages = [host, ...guests];
  await host.getByText("Everyone is here.").waitFor();
  await assertAccessible(host);
  await button(host, "Start").click();

  await Promise.all(pages.map((page) => button(page, "Grand").waitFor()));
  const dealt = await Promise.all(pages.map(cardsHeld));
  assert.equal(new Set(dealt.flat()).size, 52);
  await Promise.all(pages.map((page) => rush(button(page, "Grand"))));

  const leader = await onTurn(pages);
  await make(leader, await nextOffer(leader));
  await agree(pages, 1);

  const second = await onTurn(pages);
  const before = await snapshot(second);
  await second.reload();
  assert.deepEqual(await snapshot(second), before);

  await leader.context().setOffline(true);
  await second.getByText("Away", { exact: true }).waitFor();
  await make(second, before.offer);
  await leader.context().setOffline(false);
  await agree(pages, 2);

  await server.kill();
  await server.start();
  const third = await onTurn(pages);
  await make(third, await nextOffer(third));
  await agree(pages, 3);

  await Promise.all(pages.map((page) => playMatch(page)));
  const scores = await Promise.all(pages.map(scoreShown));
  assert.equal(new Set(scores.map((score) => [...score].sort().join())).size, 1);
  assert.equal(scores.filter(([us = 0, them = 0]) => us > them).length, 2);

  const finished = host.url();
  await button(host, "Play again").click();
  for (const guest of guests) {
    await guest
      .getByRole("region", { name: "Score sheet" })
      .getByText("Ingrid would like to play again.")
      .waitFor();
    await rush(button(guest, "Play again"));
  }
  await Promise.all(pages.map((page) => button(page, "Grand").waitFor()));
  assert.equal(new Set([finished, ...pages.map((page) => page.url())]).size, 2);
});

test("the host sets the table; people talk, mute, watch, leave and come back", async (t) => {
  const { server, link, host, guests } = await gather(t, ["Lena"]);
  const [lena] = guests;
  assert.ok(lena);

  await button(host, "Change the game").click();
  await host.getByRole("radio", { name: "Rotating trumps" }).check();
  await assertAccessible(host);
  await button(host, "Save").click();
  await lena.getByRole("heading", { name: "Rotating trumps", level: 2 }).waitFor();
  await lena.getByText("Not rated").waitFor();
  await host.getByRole("group", { name: "Lena" }).getByRole("button").click();
  await button(host, "Make my partner").click();
  await lena.locator('.chair[data-place="top"]').getByText("Ingrid").waitFor();
  await host.locator('.chair[data-place="left"]').getByRole("button").click();
  await host.getByRole("button", { name: "Pip, level" }).click();
  await lena.getByRole("group", { name: "Pip" }).waitFor();

  await button(lena, "Chat").tap();
  const remark = "<img src=x> uff da";
  await lena.getByLabel("Message", { exact: true }).fill(remark);
  await button(lena, "Send").tap();
  await host.getByRole("button", { name: "Chat 1" }).click();
  const said = host.getByRole("group", { name: "Messages" }).getByText(remark);
  await said.waitFor();
  await host.getByText("Mute or block").click();
  await assertAccessible(host);
  await host.getByRole("combobox", { name: "Lena" }).selectOption("Muted");
  await said.waitFor({ state: "detached" });
  for (const page of [host, lena]) await button(page, "Close").click();

  await button(host, "Start").click();
  await onTurn([host, lena]);
  assert.deepEqual((await names(host.locator(".seat"))).slice(0, 3), ["Ingrid", "Pip", "Lena"]);

  const watcher = await newPage(t, server, SMALL);
  await watcher.goto(link);
  await watcher.getByRole("group", { name: "Ingrid’s hand" }).waitFor();
  assert.equal(await watcher.locator(".hand button, .fan.open").count(), 0);
  await assertAccessible(watcher);

  await lena.goto("about:blank");
  const cover = button(host, "Let the computer play for Lena");
  await until("the table waits for Lena", async () => {
    const offer = await offered(host);
    if (offer) await make(host, offer);
    return cover.isVisible();
  });
  await cover.click();
  await host.getByText("Computer plays").waitFor();
  await nextOffer(host);

  await lena.goto(link);
  await lena.getByRole("group", { name: "Your hand" }).waitFor();
  await host.getByText("Computer plays").waitFor({ state: "detached" });
  await until("it is Lena's turn", async () => {
    const page = await onTurn([host, lena]);
    await make(page, await nextOffer(page));
    return page === lena;
  });
  const waiting = await onTurn([host, lena]);
  await agree([host, lena, watcher], (await cardsOnTable(waiting)).length);
});

test("when the clock runs out a computer plays the seat, until its owner is back", async (t) => {
  const { host } = await gather(t, []);
  await post(host, "/api/settings", { ...QUICK, speed: "fast" });
  await button(host, "Change the game").click();
  await host.getByLabel("Time for a turn").selectOption("15 seconds");
  await host.getByLabel("Computer players").selectOption({ index: 1 });
  await button(host, "Save").click();
  await host.getByText("15 seconds a turn").waitFor();
  await button(host, "Start").click();

  await host.getByRole("log").getByText("seconds left").waitFor();
  await host.getByText("The computer has your seat").waitFor();
  await rush(button(host, "I’m back"));
  await button(host, "I’m back").waitFor({ state: "detached" });
  await host.getByRole("timer").getByText(/\d+ s/).waitFor();
});
