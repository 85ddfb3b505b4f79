// Chromium, and players' pages in it. A test fails if any of its pages logs an error.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import axe from "axe-core";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { Server } from "./server.js" */

/** Every wait is for a condition, and this long only so that a busy machine fails no test. */
export const PATIENCE = 90_000;

export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/** What the browser itself logs while the server is out of reach. */
export const OUTAGE = /WebSocket connection to .* failed|net::ERR_/;

/** @type {Promise<Browser> | undefined} */
let launched;
after(async () => (await launched)?.close());

/**
 * The program that an environment variable names, or else one of these on the PATH.
 * @param {string} variable
 * @param {string[]} names
 */
export function findProgram(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = folders.flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env[variable] ?? found.find(existsSync);
  assert.ok(path, `put ${names[0]} on the PATH, or name it in ${variable}`);
  return path;
}

function launch() {
  // The shell, and fewer processes, take about 40% less processor time than the whole browser.
  const executablePath = findProgram("CHROMIUM", "chromium-headless-shell", "chromium", "chromium-browser");
  const inOneProcess = ["--in-process-gpu", "--enable-features=NetworkServiceInProcess2"];
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", ...inOneProcess] });
}

/**
 * A blank page in a browser context of its own, with its own cookies.
 * @param {TestContext} test
 * @param {Pick<Server, "url" | "beforeStop">} server
 * @param {BrowserContextOptions & {expectedErrors?: RegExp}} [options]
 */
export async function newPage(test, server, { expectedErrors, ...options } = {}) {
  launched ??= launch();
  const context = await (await launched).newContext({
    baseURL: server.url,
    serviceWorkers: "block",
    ...DESKTOP,
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  context.on("weberror", (error) => errors.push(error.error().stack ?? error.error().message));
  context.on("console", (message) => {
    const text = `${message.text()} (${message.location().url})`;
    if (message.type() === "error" && !expectedErrors?.test(text)) errors.push(text);
  });
  server.beforeStop(async () => {
    const logged = [...errors];
    await context.close();
    assert.deepEqual(logged, [], `"${test.name}" logged errors`);
  });
  return context.newPage();
}

/**
 * Calls one of the page's JSON routes as that page's player.
 * @param {Page} page
 * @param {string} route
 * @param {object} data
 */
export async function post(page, route, data) {
  const response = await page.request.post(route, { data });
  assert.ok(response.ok(), `${route}: ${await response.text()}`);
  return response.json();
}

/**
 * Fills in and sends the sign-up page that is open.
 * @param {Page} page
 * @param {string} name
 */
export async function signUp(page, name) {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Password").fill("lutefisk");
  await page.getByRole("button", { name: "Create account" }).click();
  await page.waitForURL((url) => url.pathname !== "/sign-up");
}

/**
 * Fails on any violation that axe-core finds in the page as it is now.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  /** @type {axe.AxeResults} */
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  const found = violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
  assert.deepEqual(found, []);
}

/**
 * Asks again and again until the answer is truthy.
 * @template T
 * @param {string} what
 * @param {() => Promise<T> | T} ask
 * @returns {Promise<NonNullable<Exclude<T, false>>>}
 */
export async function until(what, ask) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; ) {
    const answer = await ask();
    if (answer) return /** @type {NonNullable<Exclude<T, false>>} */ (answer);
    await new Promise((resume) => setTimeout(resume, 15));
  }
  throw new Error(`Gave up waiting until ${what}`);
}
