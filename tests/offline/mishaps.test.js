// Whatever happens to a tab, a worker, the storage or the host's files, the match is kept.

import assert from "node:assert/strict";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { newPage, until } from "../browser/harness/browser.js";
import {
  button,
  cardsHeld,
  make,
  nextOffer,
  playHand,
  playToMidTrick,
  rush,
  snapshot,
} from "../browser/harness/table.js";
import { buildOf, call, FOLDER, install, openTable, ready, startHost } from "./harness.js";

/** @import { Page } from "playwright-core" */

const ANOTHER_BUILD = { "css/new.css": "/* Another build. */" };

/** @param {Page} page */
const storedBuilds = (page) =>
  page.evaluate(async () => (await caches.keys()).map((name) => name.slice(-12)));

/**
 * Looks for a new version, as the page does when it comes back into view, and says how that ended.
 * @param {Page} page
 */
const update = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const coming = registration.installing ?? registration.waiting ?? registration.active;
    while (coming && !["activated", "redundant"].includes(coming.state))
      await new Promise((resume) => coming.addEventListener("statechange", resume));
    return coming?.state;
  });

/** Makes the page's worker fail in the middle of the game's own code, as a panic does. @param {Page} page */
const breakWorker = (page) =>
  page.workers()[0]?.evaluate(() => {
    Date.now = () => {
      throw new WebAssembly.RuntimeError("unreachable");
    };
  });

test("a second tab takes the seat, and a crashed worker starts again from the log", async (t) => {
  const page = await install(t, await startHost(t), { expectedErrors: /unreachable/ });
  await openTable(page);
  await playToMidTrick(page);
  const before = await snapshot(page);
  const second = await page.context().newPage();
  await second.goto("./");
  assert.deepEqual(await snapshot(second), before);
  await page.getByText("You are playing somewhere else").waitFor();
  await make(second, before.offer);
  const later = await snapshot(second);
  await button(page, "Play here").click();
  await second.getByText("You are playing somewhere else").waitFor();
  await until(
    "the first tab has caught up",
    async () => (await cardsHeld(page)).length === later.held.length,
  );
  assert.deepEqual(await snapshot(page), later);

  await breakWorker(page);
  await Promise.all([page.waitForEvent("worker"), make(page, later.offer)]);
  await until("the card is played", async () => !(await cardsHeld(page)).includes(later.offer));
  await playHand(page);
});

test("an upgrade comes whole or not at all, and leaves a hand and the neighbours alone", async (t) => {
  const host = await startHost(t);
  const page = await install(t, host, { expectedErrors: /unreachable|404|integrity/ });
  await host.publish({}, `${FOLDER}inner/`);
  await openTable(page);
  await playToMidTrick(page);
  const before = await snapshot(page);

  const inner = await page.context().newPage();
  await inner.goto("inner/");
  await ready(inner);
  assert.deepEqual(await call(inner, "unfinished"), [], "a copy in another folder has matches of its own");
  await inner.goto("about:blank");

  const next = await host.publish(ANOTHER_BUILD);
  const module = host.fileAt(`${FOLDER}static/${next}/offline/whist.bin`);
  renameSync(module, `${module}.whole`);
  writeFileSync(module, readFileSync(`${module}.whole`).subarray(0, 1000));
  assert.equal(await update(page), "redundant");
  await page.reload();
  assert.deepEqual([await snapshot(page), await buildOf(page)], [before, host.build]);

  renameSync(`${module}.whole`, module);
  await until("the new build is stored", async () => (await update(page)) === "activated");
  host.stop();
  const beside = await page.context().newPage();
  await beside.goto("./?/home");
  await ready(beside);
  assert.equal(await buildOf(beside), next);
  // The old tab needs its own build's files again.
  await breakWorker(page);
  await make(page, before.offer);
  const later = await snapshot(page);
  assert.equal(await buildOf(page), host.build);

  await beside.close();
  await page.reload();
  assert.deepEqual([await snapshot(page), await buildOf(page)], [later, next]);
  await until(
    "the old build is dropped",
    async () => `${await storedBuilds(page)}` === `${[host.build, next]}`,
  );
  await inner.goto("inner/");
  await ready(inner);
});

test("files that another program has cleared are stored again", async (t) => {
  const host = await startHost(t);
  const page = await install(t, host);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await page.reload();
  await ready(page);
  host.stop();
  await page.reload();
  await button(page, "Play the computer").click();
  await nextOffer(page);
});

test("on a full device a move is refused and not shown, and can be made once there is room", async (t) => {
  const page = await install(t, await startHost(t));
  await openTable(page);
  await playToMidTrick(page);
  const before = await snapshot(page);
  // Chromium checks its quota only now and then, so the disk fills here.
  await page.workers()[0]?.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    Reflect.set(self, "makeRoom", () => Object.assign(IDBObjectStore.prototype, { put }));
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await until("the card is refused", async () => {
    await rush(button(page, before.offer));
    return page.getByText("This device has no room left").first().isVisible();
  });
  assert.deepEqual(await snapshot(page), before);
  await page.workers()[0]?.evaluate(() => void Reflect.get(self, "makeRoom")());
  await make(page, before.offer);
  await until("the card is played", async () => !(await cardsHeld(page)).includes(before.offer));
});

test("a browser that refuses storage, or is too old, is named as the cause", async (t) => {
  const host = await startHost(t);
  const database = readFileSync(new URL("../../web/offline/database.js", import.meta.url), "utf8");
  const refusing = 'indexedDB.open = () => { throw new DOMException("", "SecurityError"); };';
  await host.publish({ "offline/database.js": refusing + database });
  const page = await newPage(t, host);
  await page.goto("./");
  await page.getByText("This browser does not let Whist save anything.").waitFor();
  await page.addInitScript(() => Object.assign(WebAssembly, { validate: () => false }));
  await page.reload();
  await page.getByText("needs version 16.4 or later").waitFor();
});
