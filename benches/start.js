// From starting the program to a playable table in an open browser, with the first load's size and idle memory.
// Linux only. Run: cargo build --release && WHIST_BIN=target/release/whist node benches/start.js

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { newPage } from "../tests/browser/harness/browser.js";
import { startServer } from "../tests/browser/harness/server.js";

const RUNS = 7;

/** @param {import("node:test").TestContext} t */
async function firstVisit(t) {
  // The player's browser is already open, so its own start is not counted.
  const page = await newPage(t, { url: "http://127.0.0.1", beforeStop: (close) => t.after(close) });
  const sizes = [];
  page.on("requestfinished", (request) => sizes.push(request.sizes()));
  const shown = (wanted) => page.waitForFunction(wanted).then(() => performance.now() - began);

  const began = performance.now();
  const server = await startServer(t);
  const serving = performance.now() - began;
  await page.goto(server.url, { waitUntil: "commit" });
  const table = await shown(() => document.querySelector(".seat img"));
  const playable = await shown(() => document.querySelector('[data-key="Grand"]'));
  await sleep(2000);
  const bytes = (await Promise.all(sizes)).map((size) => size.responseBodySize + size.responseHeadersSize);
  const resident = readFileSync(`/proc/${server.pid()}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1];
  return {
    "serving, ms": serving,
    "table on screen, ms": table,
    "Grand and Low offered, ms": playable,
    "first load, KB": bytes.reduce((sum, size) => sum + size) / 1000,
    "idle memory, MB": (resident * 1024) / 1e6,
  };
}

test("a first visit", async (t) => {
  const runs = [];
  for (let run = 1; run <= RUNS; run++) await t.test(`run ${run}`, async (t) => void runs.push(await firstVisit(t)));
  for (const figure of Object.keys(runs[0])) {
    const sorted = runs.map((run) => run[figure]).sort((a, b) => a - b);
    console.log(`${figure}: median ${sorted[RUNS >> 1].toFixed(0)}, worst ${sorted.at(-1).toFixed(0)}`);
  }
});
