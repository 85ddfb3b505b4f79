// The documented nginx set-up, with TLS, in front of a central server.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import http from "node:http";
import https from "node:https";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { newPage, post, until } from "./harness/browser.js";
import { startServer } from "./harness/server.js";
import { openTable, playHand, QUICK } from "./harness/table.js";

/** @import { AddressInfo } from "node:net" */
/** @import { Server } from "./harness/server.js" */

// Other loopback addresses stand for other computers, since nginx's own is trusted.
const FORGER = "127.0.0.2";
const NEIGHBOUR = "127.0.0.3";
process.env.WHIST_TRUSTED_PROXY = "127.0.0.1";

async function freePorts() {
  const listeners = [0, 1].map(() => createServer().listen(0, "127.0.0.1"));
  await Promise.all(listeners.map((listener) => once(listener, "listening")));
  const ports = listeners.map((listener) => /** @type {AddressInfo} */ (listener.address()).port);
  await Promise.all(listeners.map((listener) => once(listener.close(), "close")));
  return ports;
}

/**
 * Runs packaging/nginx.conf, with only its ports and its certificate changed.
 * @param {Server} server
 */
async function startNginx(server) {
  const cwd = server.folder;
  const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=whist
    -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem`;
  execFileSync("openssl", certify.split(/\s+/), { cwd, stdio: "pipe" });
  const [plain, secure] = (await freePorts()).map((port) => `127.0.0.1:${port}`);
  const site = readFileSync(new URL("../../packaging/nginx.conf", import.meta.url), "utf8")
    .replace("127.0.0.1:8080", new URL(server.url).host)
    .replaceAll(/listen \[::\].*/g, "")
    .replace("listen 80", `listen ${plain}`)
    .replace("listen 443", `listen ${secure}`)
    .replaceAll("/etc/letsencrypt/live/whist.example.org", cwd);
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${it};`);
  writeFileSync(
    join(cwd, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {} http { access_log off; ${paths.join("")} ${site} }`,
  );

  const env = { PATH: `${process.env.PATH}:/usr/sbin` };
  const nginx = spawn("nginx", ["-p", cwd, "-c", "nginx.conf", "-e", "stderr"], { env, stdio: "inherit" });
  server.beforeStop(async () => void nginx.kill("SIGKILL"));
  await until("nginx answers", () => {
    assert.equal(nginx.exitCode, null, "nginx has ended");
    return ask(`http://${plain}/`).catch(() => false);
  });
  return { plain: `http://${plain}`, url: `https://${secure}`, ca: readFileSync(join(cwd, "fullchain.pem")) };
}

/**
 * @param {string} url
 * @param {https.RequestOptions} [options]
 * @param {string} [body]
 * @returns {Promise<http.IncomingMessage>}
 */
async function ask(url, options = {}, body = undefined) {
  const request = (url.startsWith("https") ? https : http).request(url, options).end(body);
  const [response] = await once(request, "response");
  return response.resume();
}

/** @param {import("node:test").TestContext} t */
async function startBoth(t) {
  const server = await startServer(t, { central: true });
  return { server, nginx: await startNginx(server) };
}

test("a hand is played through nginx, over TLS", async (t) => {
  const { server, nginx } = await startBoth(t);
  const page = await newPage(t, server, {
    baseURL: nginx.url,
    ignoreHTTPSErrors: true,
    reducedMotion: "reduce",
  });
  const socket = page.waitForEvent("websocket");
  await post(page, "/api/settings", QUICK);
  await openTable(page);
  assert.ok((await socket).url().startsWith(nginx.url.replace("https", "wss")));
  await playHand(page);
  const cookies = await page.context().cookies();
  assert.deepEqual(
    cookies.map(({ secure }) => secure),
    [true],
  );
});

test("plain HTTP is sent on to HTTPS, and only nginx can say that a request used it", async (t) => {
  const { server, nginx } = await startBoth(t);
  assert.equal((await ask(`${nginx.plain}/rules`)).headers.location, "https://127.0.0.1/rules");

  /** @type {(origin: string, claim: string) => Promise<boolean | undefined>} */
  const getsSecureCookie = async (origin, claim) => {
    const headers = { "content-type": "application/json", "x-forwarded-proto": claim };
    const options = { method: "POST", headers, localAddress: FORGER, ca: nginx.ca };
    return (await ask(`${origin}/api/settings`, options, "{}")).headers["set-cookie"]?.[0]?.includes(
      "Secure",
    );
  };
  assert.equal(await getsSecureCookie(nginx.url, "http"), true);
  assert.equal(await getsSecureCookie(server.url, "https"), false);
});

test("a forged X-Forwarded-For dodges no limit, and a neighbour is not held up", async (t) => {
  const { server, nginx } = await startBoth(t);
  let forged = 0;

  /**
   * Tries table codes, each time under another claimed address, and says whether that was stopped.
   * @type {(origin: string, localAddress: string, tries: number) => Promise<boolean>}
   */
  const isStopped = async (origin, localAddress, tries) => {
    for (let tried = 0; tried < tries; tried++) {
      const headers = { "x-forwarded-for": `2001:db8:${++forged}::1` };
      const { statusCode } = await ask(`${origin}/join/ABCDEF`, { headers, localAddress, ca: nginx.ca });
      if (statusCode === 429) return true;
      assert.equal(statusCode, 404);
    }
    return false;
  };
  // An address may try 400 codes at once.
  assert.equal(await isStopped(nginx.url, FORGER, 1000), true, "through nginx");
  assert.equal(await isStopped(server.url, FORGER, 50), true, "straight to the server");
  assert.equal(await isStopped(nginx.url, NEIGHBOUR, 50), false, "the neighbour");
});
