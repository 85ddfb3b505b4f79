// From starting the program to a playable table in an open browser, with the first load's size and idle memory.
// Linux only. Run: cargo build --release && WHIST_BIN=target/release/whist node benches/start.js

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { newPage } from "../tests/browser/harness/browser.js";
import { startServer } from "../tests/browser/harness/server.js";

const RUNS = 5;
const SEATS = '.seat img[src*="avatars"]';
const GRAND = '[data-key="Grand"]';

/** Starts the program and opens its address. The player's browser is already running. */
async function startAndOpen(server, page, milestones) {
  await page.goto("about:blank");
  await server.kill();
  const began = performance.now();
  await server.start();
  await page.goto(server.url, { waitUntil: "commit" });
  const times = [];
  for (const selector of milestones) {
    await page.waitForFunction((wanted) => document.querySelector(wanted)?.checkVisibility(), selector);
    times.push(performance.now() - began);
  }
  return times;
}

async function visit(t) {
  const server = await startServer(t);
  const page = await newPage(t, server, { expectedErrors: /WebSocket/ });
  const sizes = [];
  page.on("requestfinished", (request) => sizes.push(request.sizes().catch(() => null)));
  const [table, dealt] = await startAndOpen(server, page, [SEATS, GRAND]);
  await sleep(2000);
  const bytes = (await Promise.all(sizes)).map((size) => size.responseBodySize + size.responseHeadersSize);
  const resident = readFileSync(`/proc/${server.pid()}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1];

  await page.locator(GRAND).click();
  const card = '[aria-label="Your hand"] [aria-disabled="false"]';
  await page.locator(GRAND).waitFor({ state: "detached" });
  await page.locator(card).first().waitFor();
  const [resumed] = await startAndOpen(server, page, [card]);
  return {
    "new match, table on screen, ms": table,
    "new match, cut and deal shown and a bid wanted, ms": dealt,
    "match in progress, a card can be played, ms": resumed,
    "first load, KB": bytes.reduce((sum, size) => sum + size) / 1000,
    "idle memory, MB": (resident * 1024) / 1e6,
  };
}

test("starting the game", async (t) => {
  const runs = [];
  for (let run = 1; run <= RUNS; run++)
    await t.test(`run ${run}`, async (t) => void runs.push(await visit(t)));
  for (const figure of Object.keys(runs[0])) {
    const sorted = runs.map((run) => run[figure]).sort((a, b) => a - b);
    console.log(`${figure}: median ${sorted[RUNS >> 1].toFixed(0)}, worst ${sorted.at(-1).toFixed(0)}`);
  }
});
