// Double taps, single taps, and what an iPhone allows only just after one.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, PHONE, post, until } from "./harness/browser.js";
import { doubleTap } from "./harness/fingers.js";
import { startServer } from "./harness/server.js";
import {
  button,
  cardsHeld,
  hand,
  make,
  nextOffer,
  playHand,
  QUICK,
  sitDown,
  TOP_CARDS,
} from "./harness/table.js";

/** @import { Page } from "playwright-core" */

const table = { practice: TOP_CARDS };

/** @type {(page: Page) => Promise<string[]>} */
const unfinished = async (page) => (await page.request.get("/api/unfinished")).json();

test("a double tap opens a dialog once, and picks nothing in it", async (t) => {
  const { page } = await sitDown(t, { device: PHONE });
  await nextOffer(page);
  const dialog = (/** @type {string} */ name) => page.getByRole("dialog", { name });
  await doubleTap(button(page, "Menu"), () => dialog("Menu").waitFor());
  assert.ok(await dialog("Menu").isVisible());
  await doubleTap(button(page, "New game"), () => dialog("New game").waitFor());
  assert.equal(await page.locator("dialog .tiles input").first().isChecked(), true);

  await page.keyboard.press("Escape");
  await page.setViewportSize({ width: 1280, height: 720 });
  await button(page, "Rules").dblclick();
  assert.ok(await page.getByRole("dialog").isVisible());
});

test("a second tap does nothing on the next page, and a slow one makes no second match", async (t) => {
  const page = await newPage(t, await startServer(t), PHONE);
  await post(page, "/api/settings", QUICK);
  await page.goto("/rules");
  await page.addInitScript(() =>
    document.addEventListener("click", () => Object.assign(window, { tapped: true })),
  );
  const form = page.waitForRequest("/play");
  await doubleTap(button(page, "Try Norwegian Whist"), () => nextOffer(page));
  assert.match((await form).postData() ?? "", /&key=\d/);
  assert.equal(await page.evaluate("window.tapped"), undefined);

  // The answer to the first request is lost.
  const first = page.url();
  await page.route(
    "/api/tables",
    async (route) => route.fulfill({ response: await route.fetch(), status: 203, body: "" }),
    { times: 1 },
  );
  await button(page, "Menu").tap();
  await button(page, "New game").tap();
  assert.ok(await page.locator("dialog .tiles input").first().isChecked(), "a trial is not remembered");
  await button(page, "Deal").press("Enter");
  await page.getByRole("dialog").getByRole("alert").waitFor();
  await button(page, "Deal").press("Enter");
  await page.waitForURL((url) => url.href !== first);
  assert.equal((await unfinished(page)).length, 2);
});

test("two quick taps lift a card and play it, and one plays a hinted card", async (t) => {
  const { page } = await sitDown(t, { table, device: PHONE });
  await nextOffer(page);
  await button(page, "king of clubs").tap();
  await page.getByText("Tap it again to bid with this card.").waitFor();
  await make(page, "Grand");
  await doubleTap(button(page, await nextOffer(page)));
  await page.getByText("Your lead", { exact: true }).first().waitFor();
  assert.equal((await cardsHeld(page)).length, 12);
  await button(page, "Hint").tap();
  await hand(page).locator("[data-hinted]").tap();
  await until("the hinted card is played", async () => (await cardsHeld(page)).length === 11);
});

test("a tap skips the cut and the deal", async (t) => {
  const { page } = await sitDown(t, { device: PHONE, settings: { speed: "slow" } });
  await page.getByText("Tap to skip").waitFor();
  const offered = await page.getByRole("main").evaluate((main) => {
    main.dispatchEvent(new MouseEvent("click"));
    return main.querySelectorAll(".button.bid").length;
  });
  assert.equal(offered, 2);
  assert.equal((await cardsHeld(page)).length, 13);
});

test("a card is taken back while its full trick is showing", async (t) => {
  const { page } = await sitDown(t, { table });
  await nextOffer(page);
  await make(page, "Grand");
  const card = await nextOffer(page);
  await post(page, "/api/settings", { speed: "slow" });
  await page.reload();
  await nextOffer(page);
  await make(page, card);
  await page.waitForFunction(() => {
    const isShowing = document.querySelector(".line")?.textContent === "You take the trick";
    if (isShowing) /** @type {HTMLElement} */ (document.querySelector('[data-key="Take back"]')).click();
    return isShowing;
  });
  await button(page, card).waitFor();
  assert.equal(await nextOffer(page), card);
});

/** Runs in the page: WebKit's wake lock and share sheet, in a home-screen app. */
function actLikeAnIphone() {
  const seen = { tapped: false, refused: 0, locks: [{ released: true }], shared: [""] };
  addEventListener("pointerup", () => Object.assign(seen, { tapped: true }), { capture: true });
  const refuse = () => {
    seen.refused += 1;
    return Promise.reject(new DOMException("", "NotAllowedError"));
  };
  const request = async () => {
    if (!seen.tapped) return refuse();
    const lock = { released: false, release: () => Object.assign(lock, { released: true }) };
    seen.locks.unshift(lock);
    return lock;
  };
  /** The first file comes too late for its tap. */
  let late = true;
  const share = async (/** @type {{files: [File]}} */ { files: [file] }) => {
    const wasLate = late;
    late = false;
    return wasLate ? refuse() : seen.shared.unshift(`${file.name} ${await file.text()}`);
  };
  for (const [name, value] of Object.entries({
    wakeLock: { request },
    standalone: true,
    canShare: () => true,
    share,
  }))
    Object.defineProperty(navigator, name, { value });
  Object.assign(window, { seen });
}

test("on an iPhone a tap keeps the screen on, and a file is shared rather than opened", async (t) => {
  const { page } = await sitDown(t, { table, device: PHONE });
  await page.addInitScript(actLikeAnIphone);
  await page.reload();
  await nextOffer(page);
  await page.waitForFunction(() => window.seen.refused === 1);
  await button(page, "Grand").tap();
  await page.waitForFunction(() => !window.seen.locks[0].released);
  await playHand(page);
  await page.waitForFunction(() => window.seen.locks[0].released && window.seen.locks.length === 2);

  await button(page, "Menu").tap();
  const record = page.getByRole("dialog").getByRole("link", { name: "Download the record" });
  await record.press("Enter");
  await page.getByText("The file is ready. Tap again to save it.").waitFor();
  await record.press("Enter");
  await page.waitForFunction(() => window.seen.shared[0]);
  assert.match(await page.evaluate(() => window.seen.shared[0]), /^whist-\w+\.json \{.*"hands"/s);
  await button(page, "Settings").press("Enter");
  await page.getByText("the silent switch mutes it too").waitFor();
});
