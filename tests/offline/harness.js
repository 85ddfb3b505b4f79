// A static host for the offline app, which it puts together from what `packaging/build web` has compiled.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { assemble } from "../../packaging/web.js";
import { newPage } from "../browser/harness/browser.js";
import { QUICK, rush } from "../browser/harness/table.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { NewTable } from "../../web/js/protocol.js" */

const TARGET = process.env.CARGO_TARGET_DIR ?? fileURLToPath(new URL("../../target", import.meta.url));
export const COMPILED = join(TARGET, "wasm/bound");

/** A plain host knows no more than these, and so not WebAssembly's. @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export const FOLDER = "/games/our%20whist/";

/** @typedef {Awaited<ReturnType<typeof startHost>>} Host */

/**
 * Publishes the app in `FOLDER`.
 * @param {Pick<TestContext, "after">} test
 */
export async function startHost(test) {
  assert.ok(existsSync(COMPILED), "run `packaging/build web` first");
  const root = mkdtempSync(join(tmpdir(), "whist-offline-"));
  /** @param {string} address */
  const fileAt = (address) => {
    const path = decodeURIComponent(new URL(address, "http://host").pathname);
    return join(root, path.endsWith("/") ? `${path}index.html` : path);
  };
  const server = createServer((request, response) => {
    const file = fileAt(request.url ?? "");
    if (!existsSync(file)) return void response.writeHead(404).end();
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "content-type": type }).end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {(() => Promise<void>)[]} */
  const closers = [];
  const host = {
    url: `http://127.0.0.1:${port}${FOLDER}`,
    root,
    fileAt,
    build: await assemble(COMPILED, join(root, decodeURIComponent(FOLDER))),
    /** @type {(changes: Record<string, string>, folder?: string) => Promise<string>} Gives the build. */
    publish: (changes, folder = FOLDER) =>
      assemble(COMPILED, join(root, decodeURIComponent(folder)), changes),
    /** @param {() => Promise<void>} close */
    beforeStop: (close) => void closers.push(close),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  test.after(async () => {
    const closed = await Promise.allSettled(closers.map((close) => close()));
    host.stop();
    rmSync(root, { recursive: true, force: true });
    for (const result of closed) if (result.status === "rejected") throw result.reason;
  });
  return host;
}

/**
 * Runs in the page: calls one of the game's JSON routes.
 * @param {{route: string, data?: object}} call
 */
export async function callGame({ route, data }) {
  const { request } = await import(
    new URL(`static/${document.documentElement.dataset.build}/js/transport.js`, location.href).href
  );
  const answer = await request(`/api/${route}`, data && { method: "POST", body: JSON.stringify(data) });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

/** @type {(page: Page, route: string, data?: object) => Promise<any>} */
export const call = (page, route, data) => page.evaluate(callGame, { route, data });

/** @param {Page} page */
export const ready = (page) => page.getByText("Ready to play offline").waitFor();

/** @param {Page} page */
export const buildOf = (page) => page.evaluate(() => document.documentElement.dataset.build);

/**
 * A new device on its first visit, once the game is stored.
 * @param {TestContext} test
 * @param {Host} host
 * @param {Parameters<typeof newPage>[2]} [device]
 */
export async function install(test, host, device) {
  const page = await newPage(test, host, { serviceWorkers: "allow", ...device });
  await page.goto("./");
  await ready(page);
  await call(page, "settings", QUICK);
  return page;
}

/** @type {(page: Page, table?: Partial<NewTable>) => Promise<string>} */
export async function openTable(page, table) {
  const { id } = await call(page, "tables", { kind: "computer", computers: { level: 2 }, ...table });
  await page.goto(`./?/t/${id}`);
  return id;
}

/** @type {(page: Page, name: string) => Promise<{name: string, buffer: Buffer, mimeType: string}>} */
export async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name }).click()]);
  return { name: file.suggestedFilename(), buffer: readFileSync(await file.path()), mimeType: "" };
}

/** @type {(page: Page, file: Parameters<Page["setInputFiles"]>[1]) => Promise<void>} */
export async function restore(page, file) {
  await page.getByLabel("The backup file").setInputFiles(file);
  // A second try with the pointer would come soon enough to count as a double tap.
  await rush(page.getByRole("button", { name: "Restore" }));
}
