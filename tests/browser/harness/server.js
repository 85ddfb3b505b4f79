// Runs the real program for one test, with a database of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const BINARY =
  process.env.WHIST_BIN ?? fileURLToPath(new URL("../../../target/debug/whist", import.meta.url));

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/**
 * Starts the private game, or with `central` the central server. It is stopped when the test ends.
 * @param {Pick<import("node:test").TestContext, "after">} test
 * @param {{central?: boolean}} [options]
 */
export async function startServer(test, { central = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "whist-browser-"));
  const database = `sqlite://${join(folder, "whist.db")}`;
  const mode = central ? ["serve", "--log", "error"] : ["--no-open"];
  let running = await launch([...mode, "--database", database, "--listen", "127.0.0.1:0"]);
  const { origin, host } = running.address;
  /** @type {(() => Promise<void>)[]} */
  const closers = [];

  const server = {
    url: origin,
    folder,
    database,
    pid: () => running.child.pid,
    /** Resolves when the program has ended, for whatever reason. */
    ended: () => running.ended,
    /** @param {() => Promise<void>} close Runs when the test ends, while the server is still there. */
    beforeStop: (close) => void closers.push(close),
    /** Ends the program without warning. */
    async kill() {
      running.child.kill("SIGKILL");
      await running.ended;
    },
    /** Starts it again, on the same port and database. */
    async start() {
      running = await launch([...mode, "--database", database, "--listen", host]);
    },
  };
  test.after(async () => {
    const closed = await Promise.allSettled(closers.map((close) => close()));
    await server.kill();
    rmSync(folder, { recursive: true, force: true });
    for (const result of closed) if (result.status === "rejected") throw result.reason;
  });
  return server;
}

/** @param {string[]} args */
async function launch(args) {
  const child = spawn(BINARY, args, { stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const address = line.match(/http:\/\/[\w.]+:\d+/);
    if (!address) continue;
    child.stdout.resume();
    return { child, ended, address: new URL(address[0]) };
  }
  await ended;
  throw new Error(`${BINARY} ended without printing its address`);
}
