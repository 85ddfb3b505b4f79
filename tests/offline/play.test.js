// The offline app from a sub-folder of a plain host, which is then stopped.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE } from "../browser/harness/browser.js";
import { BINARY, startServer } from "../browser/harness/server.js";
import {
  button,
  cardsHeld,
  nextOffer,
  playHand,
  playMatch,
  playToMidTrick,
  snapshot,
  TOP_CARDS,
} from "../browser/harness/table.js";
import { call, download, FOLDER, install, openTable, ready, restore, startHost } from "./harness.js";

/** @type {(page: import("playwright-core").Page, name: string) => Promise<void>} */
const follow = (page, name) => page.getByRole("link", { name }).first().click();

test("with no network, a match is played, reopened mid-trick, reviewed and taken to another device", async (t) => {
  const host = await startHost(t);
  const [first, other] = [await install(t, host), await install(t, host, PHONE)];
  host.stop();
  await first.getByText("has not promised to keep your matches").waitFor();
  await assertAccessible(first);
  assert.equal(await button(first, "Play with friends").count(), 0);
  const rules = { preset: "classic", hands: 2 };
  await call(first, "settings", { speed: "instant", guide_seen: true, rules, computers: { level: 5 } });
  await button(first, "Play the computer").click();
  await playToMidTrick(first);
  const before = await snapshot(first);

  const page = await first.context().newPage();
  await first.close();
  await page.goto("./");
  assert.deepEqual(await snapshot(page), before);
  await button(page, "Hint").click();
  await page
    .getByRole("log")
    .getByText(/^Hint: /)
    .waitFor({ state: "attached" });
  await playMatch(page);

  await button(page, "Menu").click();
  assert.equal(await page.getByRole("button", { name: /friends|Invite|another device|Quit/ }).count(), 0);
  await follow(page, "Statistics");
  const record = await download(page, "Record");
  await follow(page, "Replay");
  await page.getByText("The cards, or the play?").waitFor();
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
  const [, table] = page.url().match(/\/t\/(\w+)/) ?? [];
  const { you: seat } = await call(page, `replay/${table}/1`);
  const args = ["review", "-", "--hand", "1", "--seat", seat, "--json"];
  const {
    line,
    hand,
    call: _,
    ...native
  } = JSON.parse(String(execFileSync(BINARY, args, { input: record.buffer })));
  assert.deepEqual((await call(page, `review/${table}/1/${seat}`)).review, native);
  await button(page, "More").click();
  assert.match(String((await download(page, "Save as a PBN file")).buffer), /\[Deal "/);

  await page.goto("./?/account");
  await page.getByLabel("Your name").fill("Åse");
  await button(page, "Save").click();
  await page.getByText("Your name and picture are saved.").waitFor();
  await follow(page, "Backups and home screen");
  const backup = await download(page, "Save a backup");
  assert.match(backup.name, /^whist-backup-\d{4}-\d\d-\d\d\.jsonl\.gz$/);

  await follow(other, "Backups and home screen");
  await restore(other, { ...backup, buffer: backup.buffer.subarray(0, -20) });
  await other.getByRole("alert").getByText("This backup is damaged").waitFor();
  await restore(other, backup);
  await other.getByText("The backup is restored. 1 match added.").waitFor();
  await ready(other);
  await assertAccessible(other);
  await follow(other, "My results");
  await other.getByRole("heading", { name: "Åse" }).waitFor();
  assert.deepEqual((await download(other, "Record")).name, record.name);
});

test("a deal of one's own is read and played, and every page opens", async (t) => {
  const host = await startHost(t);
  const page = await install(t, host);
  host.stop();
  await follow(page, "How to play");
  await page.getByRole("heading", { name: "The basics" }).waitFor();
  await follow(page, "The computer players");
  await button(page, "Partner with Aurora").click();
  await nextOffer(page);
  await button(page, "Rules").click();
  await page.getByText("The match is not rated.").waitFor();

  await page.goto("./?/deals");
  await button(page, "Use this example").click();
  await page.locator("#found button.primary").click();
  await nextOffer(page);
  assert.equal((await cardsHeld(page)).length, 13);
  await page.goBack();
  await button(page, "Use this example").click({ trial: true });
  assert.match(await page.getByLabel("The deal", { exact: true }).inputValue(), /^North: S AKQ4/);

  await page.goto("./?/learn/grand");
  await button(page, "Begin").click();
  await page.getByRole("group", { name: "The teacher" }).getByText("Count the tricks").waitFor();
  await page.goto("./?/puzzles?topic=low");
  await page.getByRole("group", { name: "The teacher" }).getByText("Easy puzzle.").waitFor();
  await page.goto("./?/daily");
  await button(page, "Play today's deals").click();
  assert.equal(await nextOffer(page), "Grand");

  await page.goto("./?/t/000000000000");
  await page.getByRole("heading", { name: "Nothing here" }).waitFor();
  await page.goto("index.html?from=newsletter");
  await page.waitForURL((url) => url.pathname === FOLDER);
});

test("from an iPad's home screen, a backup is shared rather than opened", async (t) => {
  const page = await install(t, await startHost(t));
  await page.addInitScript(() => {
    const share = async (/** @type {{files: File[]}} */ { files }) => {
      document.title = `${files[0]?.name} ${files[0]?.size}`;
    };
    for (const [name, value] of Object.entries({ standalone: true, canShare: () => true, share }))
      Object.defineProperty(navigator, name, { value });
  });
  await follow(page, "Backups and home screen");
  await page.getByRole("heading", { name: "Whist on this device" }).waitFor();
  await ready(page);
  assert.equal(await page.getByText("Put it on the home screen").count(), 0);
  await follow(page, "Save a backup");
  await page.waitForFunction(() => /^whist-backup-.*\.gz \d{3}/.test(document.title));
});

test("over plain HTTP it plays, and says why it cannot be kept", async (t) => {
  const host = await startHost(t);
  const page = await newPage(t, { ...host, url: `http://whist.test${FOLDER}` });
  await page.context().route("**", (route) => route.fulfill({ path: host.fileAt(route.request().url()) }));
  await page.goto("./");
  await page.getByText("only at an address that begins with https").waitFor();
  await call(page, "settings", { speed: "instant", guide_seen: true });
  await openTable(page, { practice: TOP_CARDS });
  await playHand(page);
});

test("a server that carries the app offers it, and one that does not leaves the link out", async (t) => {
  const plain = await startServer(t, { central: true });
  assert.doesNotMatch(await (await fetch(plain.url)).text(), /\/app\//);
  process.env.WHIST_APP_DIR = (await startHost(t)).fileAt(FOLDER).replace("index.html", "");
  const server = await startServer(t, { central: true });
  const page = await newPage(t, server, { serviceWorkers: "allow", expectedErrors: /net::ERR_/ });
  await page.goto("/");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await follow(page, "Play with no internet");
  await ready(page);
  await server.kill();
  await page.reload();
  await button(page, "Play the computer").click();
  await nextOffer(page);
});
