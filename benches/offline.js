// The offline app in Chromium: its size, the champion's speed, the time to resume, and what a review costs.
// Linux only. It builds what it needs. Run: node benches/offline.js

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { gunzipSync, gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { findProgram, PATIENCE } from "../tests/browser/harness/browser.js";
import { isCard, make, nextOffer, playUntil, QUICK } from "../tests/browser/harness/table.js";
import {
  COMPILED,
  call,
  download,
  FOLDER,
  openTable,
  ready,
  restore,
  startHost,
} from "../tests/offline/harness.js";

const RUNS = 5;
const TARGET = join(COMPILED, "../..");
const SAMPLE = "crates/browser/tests/stored/1.backup.jsonl.gz";

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const spread = (times) => `median ${median(times).toFixed(0)} ms, worst ${Math.max(...times).toFixed(0)} ms`;

async function timed(work) {
  const began = performance.now();
  const result = await work();
  return { result, ms: performance.now() - began };
}

function build() {
  const example = ["-p", "whist-players", "--example", "champion_cards"];
  execFileSync("packaging/build", ["web"]);
  execFileSync(".ci/wasm-cargo", ["build", ...example]);
  execFileSync("cargo", ["build", "--locked", "--release", ...example]);
}

function size(host) {
  const folder = join(host.fileAt(FOLDER), "..");
  const files = readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
  const sizes = files
    .filter((file) => statSync(file).isFile())
    .map((file) => gzipSync(readFileSync(file)).length);
  console.log(
    `download: ${(sizes.reduce((a, b) => a + b) / 1e6).toFixed(2)} MB with gzip, in ${sizes.length} files`,
  );
}

async function champion(page) {
  const module = readFileSync(join(TARGET, "wasm/wasm32-unknown-unknown/web/examples/champion_cards.wasm"));
  const [native, browser] = [[], []];
  for (let run = 0; run < 3; run++) {
    const here = await timed(() => spawnSync(join(TARGET, "release/examples/champion_cards")).status);
    const there = await page.evaluate(async (text) => {
      const { instance } = await WebAssembly.instantiate(
        Uint8Array.from(atob(text), (each) => each.charCodeAt(0)),
      );
      const began = performance.now();
      return { result: instance.exports.main(0, 0), ms: performance.now() - began };
    }, module.toString("base64"));
    assert.equal(there.result, here.result, "both builds play the same cards");
    native.push(here.ms);
    browser.push(there.ms);
  }
  const [a, b] = [median(native), median(browser)];
  console.log(
    `champion, 8 hands: ${a.toFixed(0)} ms native, ${b.toFixed(0)} ms in Chromium: ${(b / a).toFixed(2)} times`,
  );
}

/** The processes of the browser that this program started. */
async function processes(context, type) {
  const session = await context.browser().newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  return processInfo.filter((each) => each.type === type).map((each) => each.id);
}

/** Chromium's own throttle spares workers and storage, so the whole browser is stopped for 6 ms of every 8. */
async function slowed(context, work) {
  const [group] = await processes(context, "browser");
  const done = new Int32Array(new SharedArrayBuffer(4));
  const brake = `const { group, done } = require("node:worker_threads").workerData;
    while (!Atomics.load(done, 0)) {
      process.kill(-group, "SIGSTOP");
      Atomics.wait(done, 0, 0, 6);
      process.kill(-group, "SIGCONT");
      Atomics.wait(done, 0, 0, 2);
    }`;
  const stopped = once(new Worker(brake, { eval: true, workerData: { group, done } }), "exit");
  try {
    return await work();
  } finally {
    Atomics.store(done, 0, 1);
    await stopped;
  }
}

/** In a new tab each time, from the start of the navigation until a card can be played. */
async function resume(context, label) {
  const times = { "the page slowed by Chromium's throttle": [], "the whole browser slowed": [] };
  for (let run = 0; run < 2 * RUNS; run++) {
    const [page, isWhole] = [await context.newPage(), run % 2];
    await page.addInitScript(() => {
      window.playable = new Promise((resolve) => {
        const look = () =>
          document.querySelector('[aria-label="Your hand"] [aria-disabled="false"]')
            ? resolve(performance.now())
            : requestAnimationFrame(look);
        look();
      });
    });
    if (!isWhole)
      await (await context.newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: 4 });
    await sleep(1000);
    const open = () => page.goto("./").then(() => page.evaluate(() => window.playable));
    Object.values(times)[isWhole].push(await (isWhole ? slowed(context, open) : open()));
    await page.close();
  }
  for (const [how, each] of Object.entries(times))
    console.log(`resuming ${label}, ${how} four times: ${spread(each)}`);
}

/** A backup with the sample's whole match of Minnesota Whist, under many ids. */
function career(matches) {
  const lines = String(gunzipSync(readFileSync(SAMPLE)))
    .trim()
    .split("\n");
  const longest = lines.reduce((a, b) => (a.length > b.length ? a : b));
  const ids = Array.from({ length: matches }, (_, index) => String(index).padStart(12, "0"));
  const text = `${[lines[0], ...ids.map((id) => longest.replace(/"id":"\w+"/, `"id":"${id}"`))].join("\n")}\n`;
  const seal = JSON.stringify({ sha256: createHash("sha256").update(text).digest("hex") });
  return { name: "backup.gz", mimeType: "", buffer: gzipSync(text + seal) };
}

async function fill(page) {
  const file = career(1000);
  await page.goto("./?/device");
  const restored = await timed(() =>
    restore(page, file).then(() => page.getByText("1000 matches added").waitFor()),
  );
  const saved = await timed(() => download(page, "Save a backup"));
  const shown = await timed(() =>
    page.goto("./?/players/1").then(() => page.getByText("Past matches").waitFor()),
  );
  const [a, b, c] = [restored, saved, shown].map(({ ms }) => (ms / 1000).toFixed(1));
  console.log(`1,000 matches: restored in ${a} s, backed up in ${b} s, results shown in ${c} s`);
}

const watchTasks = (page) =>
  page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((tasks) => {
      window.longest = Math.max(window.longest, ...tasks.getEntries().map((task) => task.duration));
    }).observe({ type: "longtask" });
  });
const longestTask = async (page) => {
  const ms = await page.evaluate(() => window.longest);
  return `the page's longest task ${ms ? `${ms} ms` : "under 50 ms"}`;
};

/** The memory is the tab's process's own, workers included, as Chromium's task manager counts it. */
async function review(context) {
  const page = await context.newPage();
  await page.goto("./?/t/000000000000/hands/1");
  await page.getByRole("region", { name: "Review" }).waitFor();
  await watchTasks(page);
  const renderers = await processes(context, "renderer");
  const memory = (pid) => {
    try {
      return (readFileSync(`/proc/${pid}/status`, "utf8").match(/RssAnon:\s+(\d+)/)[1] * 1024) / 1e6;
    } catch {
      return 0;
    }
  };
  let peak = 0;
  const watch = setInterval(() => (peak = Math.max(peak, ...renderers.map(memory))), 50);
  const { ms } = await timed(async () => {
    await page.getByText("The cards, or the play?").waitFor();
    await page.getByRole("progressbar").waitFor({ state: "hidden" });
  });
  clearInterval(watch);
  console.log(
    `a review: ${(ms / 1000).toFixed(1)} s, at most ${peak.toFixed(0)} MB, ${await longestTask(page)}`,
  );
  await page.close();
}

/** From the tap on a card until it is stored and answered. The reviews are asked for by the table's own tab. */
async function cards(page, reviewing) {
  await openTable(page, { rules: { preset: "classic", hands: 1 }, computers: { level: 5 } });
  await nextOffer(page);
  await watchTasks(page);
  await page.evaluate(() => {
    const table = document.querySelector("main.table");
    let sentAt = 0;
    window.answers = [];
    new MutationObserver(() => {
      if (table.hasAttribute("data-sending")) sentAt = performance.now();
      else window.answers.push(performance.now() - sentAt);
    }).observe(table, { attributeFilter: ["data-sending"] });
  });
  let [playing, match] = [true, 1];
  const reviews = (async () => {
    for (; reviewing && playing; await sleep(100))
      match += (await call(page, `review/${String(match).padStart(12, "0")}/1/S`)).done;
  })();
  for (let offer = await nextOffer(page); isCard(offer); offer = await nextOffer(page))
    await make(page, offer);
  playing = false;
  await reviews;
  const answers = spread(await page.evaluate(() => window.answers));
  console.log(
    `a card is answered, ${reviewing ? "during" : "without"} a review: ${answers}; ${await longestTask(page)}`,
  );
}

test("the offline app", async (t) => {
  build();
  let context;
  const host = await startHost(t);
  host.beforeStop(() => context.close());
  size(host);
  // With a profile, storage is on disk.
  context = await chromium.launchPersistentContext(join(host.root, "profile"), {
    executablePath: findProgram("CHROMIUM", "chromium", "chromium-browser"),
    args: ["--disable-gpu", "--disable-quic"],
    baseURL: host.url,
    viewport: { width: 1024, height: 690 },
  });
  context.setDefaultTimeout(4 * PATIENCE);
  const [page] = context.pages();
  await champion(page);

  await page.goto("./");
  await ready(page);
  host.stop();
  await call(page, "settings", QUICK);
  await openTable(page, { rules: { preset: "minnesota", target: 50 } });
  let moves = 0;
  await playUntil(page, (offer) => ++moves > 50 && isCard(offer));
  await call(page, "settings", { speed: "normal" });
  await page.goto("about:blank");
  await resume(context, "with one match stored");
  await fill(page);
  await page.goto("about:blank");
  await resume(context, "with 1,000 more");

  await review(context);
  await page.goto("./?/home");
  await call(page, "settings", QUICK);
  for (const reviewing of [false, true]) await cards(page, reviewing);
});
