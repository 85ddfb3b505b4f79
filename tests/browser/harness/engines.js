// Firefox and WebKit, as the system installs them, behind one small interface. Neither needs a server of
// ours: give `goto` any address on this machine.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import puppeteer from "puppeteer-core";
import { Builder, By } from "selenium-webdriver";
import { findProgram, PATIENCE, until } from "./browser.js";
import { findOffer } from "./table.js";

/** @import { TestContext } from "node:test" */

/**
 * A browser's one tab, with a profile of its own.
 * @typedef {object} Tab
 * @property {(address: string) => Promise<unknown>} goto
 * @property {<Result, Argument>(run: (argument: Argument) => Result, argument?: Argument) => Promise<Awaited<Result>>} evaluate
 * @property {(selector: string) => Promise<void>} click With the real pointer, once the element is there.
 * @property {(width: number, height: number) => Promise<void>} resize The page, not the window. WebKit's is at least 450 wide.
 * @property {() => Promise<Buffer>} screenshot
 */

/** Each opens a tab that lasts as long as the test, which fails if the page throws. */
export const ENGINES = { Firefox: openFirefox, WebKit: openWebKit };

/** With no name resolved, nothing that Firefox does in the background leaves the machine. */
const OFFLINE = {
  "network.dns.disabled": true,
  "network.trr.mode": 5,
  "network.proxy.type": 0,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
  "dom.push.connection.enabled": false,
  "app.normandy.enabled": false,
  "app.update.disabledForTesting": true,
  "extensions.update.enabled": false,
  "media.gmp-manager.updateEnabled": false,
  "datareporting.policy.dataSubmissionEnabled": false,
};

/**
 * By WebDriver BiDi.
 * @param {TestContext} test
 * @returns {Promise<Tab>}
 */
async function openFirefox(test) {
  const browser = await puppeteer.launch({
    browser: "firefox",
    timeout: PATIENCE,
    executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
    extraPrefsFirefox: OFFLINE,
  });
  /** @type {string[]} */
  const errors = [];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => errors.push(String(error)));
  return {
    goto: (address) => page.goto(address),
    evaluate: (run, argument) =>
      /** @type {never} */ (page.evaluate(`(${run})(${JSON.stringify(argument)})`)),
    async click(selector) {
      await (await until(`${selector} is there`, () => page.$(selector))).click();
    },
    resize: (width, height) => page.setViewport({ width, height }),
    screenshot: async () => Buffer.from(await page.screenshot()),
  };
}

/**
 * WebKitGTK's own small browser, by WebDriver, on a display of its own.
 * @param {TestContext} test
 * @returns {Promise<Tab>}
 */
async function openWebKit(test) {
  const programs = [findProgram("XVFB", "Xvfb"), findProgram("WEBKIT_DRIVER", "WebKitWebDriver")];
  const home = mkdtempSync(join(tmpdir(), "whist-webkit-"));
  /** @type {(() => unknown)[]} */
  const closers = [() => rmSync(home, { recursive: true, force: true, maxRetries: 5 })];
  /** @type {string[]} */
  const errors = [];
  test.after(async () => {
    for (const close of closers.reverse()) await close();
    assert.deepEqual(errors, []);
  });

  const screen = ["-displayfd", "3", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-fbdir", home];
  const xvfb = spawn(programs[0] ?? "", screen, { stdio: ["ignore", "ignore", "ignore", "pipe"] });
  closers.push(() => xvfb.kill());
  const display = await text(/** @type {import("node:stream").Readable} */ (xvfb.stdio[3]));
  const port = await freePort();
  const env = {
    PATH: process.env.PATH,
    HOME: home,
    DISPLAY: `:${display.trim()}`,
    // There is no graphics card, and no desktop whose services it could ask for.
    WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    NO_AT_BRIDGE: "1",
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
  };
  const service = spawn(programs[1] ?? "", [`--port=${port}`], { env, stdio: "ignore" });
  closers.push(() => service.kill());
  const address = `http://127.0.0.1:${port}`;
  await until("WebKit's driver listens", () => fetch(`${address}/status`).catch(() => null));
  const driver = await new Builder()
    .disableEnvironmentOverrides()
    .usingServer(address)
    .withCapabilities({ browserName: "MiniBrowser" })
    .build();
  closers.push(() => answered("quitting", driver.quit()).catch(() => {}));

  // WebDriver has no events, so the page keeps what it throws until it is next asked something.
  const watch = `if (!window.thrown) {
    window.thrown = [];
    addEventListener("error", (event) => thrown.push(event.message));
    addEventListener("unhandledrejection", (event) => thrown.push(String(event.reason)));
  }`;
  /** @type {Tab["evaluate"]} */
  const evaluate = async (run, argument) => {
    const script = `${watch}; return Promise.resolve((${run})(arguments[0])).then((result) => [result, thrown.splice(0)]);`;
    const [result, thrown] = await answered("a script", driver.executeScript(script, argument ?? null));
    errors.push(...thrown);
    return result;
  };
  const inner = () => evaluate(() => ({ width: innerWidth, height: innerHeight }));
  return {
    goto: (to) => answered(`opening ${to}`, driver.get(to)),
    evaluate,
    async click(selector) {
      const found = async () => (await driver.findElements(By.css(selector)))[0];
      await answered(`a click on ${selector}`, (await until(`${selector} is there`, found)).click());
    },
    async resize(width, height) {
      const window = driver.manage().window();
      const [frame, page] = [await window.getRect(), await inner()];
      // Without a window manager the answer may never come, so the page's own size is waited for.
      const size = { width: width + frame.width - page.width, height: height + frame.height - page.height };
      window.setRect(size).catch(() => {});
      await until(`the page is ${width}x${height}`, async () => {
        const now = await inner();
        return now.width === width && now.height === height;
      });
    },
    // The driver's own screenshot sometimes never arrives, so the display is read instead, once it is still.
    async screenshot() {
      const frames = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
      const [frame, page] = [await driver.manage().window().getRect(), await inner()];
      const look = async () => {
        await evaluate(frames);
        await sleep(200);
        return cropDisplay(join(home, "Xvfb_screen0"), { ...page, top: frame.height - page.height });
      };
      let picture = await look();
      await until("the display is still", async () => {
        const before = picture;
        picture = await look();
        return before.data.equals(picture.data);
      });
      return PNG.sync.write(picture);
    },
  };
}

/**
 * @param {string} file Xvfb's screen: an XWD header, its colours, then rows of blue, green, red and a spare byte.
 * @param {{top: number, width: number, height: number}} part
 */
function cropDisplay(file, { top, width, height }) {
  const xwd = readFileSync(file);
  const [start, stride] = [xwd.readUInt32BE(0) + 12 * xwd.readUInt32BE(76), xwd.readUInt32BE(48)];
  const picture = new PNG({ width, height });
  for (let pixel = 0; pixel < width * height; pixel += 1) {
    const rgb = xwd.readUIntLE(start + (top + Math.floor(pixel / width)) * stride + (pixel % width) * 4, 3);
    picture.data.writeUInt32BE(rgb * 256 + 255, pixel * 4);
  }
  return picture;
}

/**
 * The driver itself would wait for ever.
 * @template T
 * @param {string} what
 * @param {Promise<T>} command
 * @returns {Promise<T>}
 */
function answered(what, command) {
  const late = sleep(PATIENCE, null, { ref: false }).then(() => assert.fail(`WebKit did not answer ${what}`));
  return Promise.race([command, late]);
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (listener.address());
  await once(listener.close(), "close");
  return port;
}

/**
 * @param {Tab} tab
 * @param {string} selector
 */
export const waitFor = (tab, selector) =>
  until(`${selector} shows`, () =>
    tab.evaluate((each) => document.querySelector(each)?.checkVisibility(), selector),
  );

/**
 * Plays with the pointer until `done` accepts what is offered: by default, to the end of the hand.
 * @param {Tab} tab
 * @param {(offer: string) => boolean} [done]
 */
export async function playIn(tab, done = (offer) => ["Next hand", "Play again"].includes(offer)) {
  for (;;) {
    const offer = await until("a move is wanted", () => tab.evaluate(findOffer));
    if (done(offer)) return offer;
    // A click that the table takes for half of a double click is simply made again.
    await tab.click(`main button:is([aria-label="${offer}"], [data-key="${offer}"])`);
    await until("the move is answered", () => tab.evaluate(() => !document.querySelector("[data-sending]")));
  }
}

/**
 * How light the darkest, the median and the lightest pixel of each element are, as painted, in WCAG's terms: the ratio of
 * two such figures is their contrast.
 * @param {Tab} tab
 * @param {Buffer} picture A screenshot of the tab as it is now.
 * @param {string} selector
 */
export async function paintOf(tab, picture, selector) {
  const boxes = await tab.evaluate(
    (all) =>
      [...document.querySelectorAll(all)]
        .filter((each) => each.checkVisibility())
        .map((each) => {
          const { left, top, right, bottom } = each.getBoundingClientRect();
          return { name: each.ariaLabel ?? each.textContent ?? "", left, top, right, bottom };
        }),
    selector,
  );
  const { data, width } = PNG.sync.read(picture);
  /** @param {number} at */
  const linear = (at) => (((data[at] ?? 0) / 255 + 0.055) / 1.055) ** 2.4;
  return boxes.map(({ name, left, top, right, bottom }) => {
    const found = [];
    for (let y = Math.ceil(top); y < bottom - 1; y += 1) {
      for (let x = Math.ceil(left); x < right - 1; x += 1) {
        const at = 4 * (y * width + x);
        found.push(0.05 + 0.2126 * linear(at) + 0.7152 * linear(at + 1) + 0.0722 * linear(at + 2));
      }
    }
    const lights = Float32Array.from(found).sort();
    const [darkest = 0, middling = 0, lightest = 0] = [lights[0], lights[lights.length >> 1], lights.at(-1)];
    return { name, darkest, middling, lightest };
  });
}
