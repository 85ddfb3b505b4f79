// Taps that carry their own times, so that a double tap is one however slow this machine is.

import assert from "node:assert/strict";

/** @import { Locator } from "playwright-core" */

/**
 * Taps a control, waits for what that brings, and taps the same place a fifth of a second after the first.
 * Then leaves time for the page to have taken the second tap.
 * @param {Locator} control
 * @param {() => Promise<unknown>} [between]
 */
export async function doubleTap(control, between) {
  await control.scrollIntoViewIfNeeded();
  const [page, box] = [control.page(), await control.boundingBox()];
  assert.ok(box);
  const input = await page.context().newCDPSession(page);
  // Later than any real tap so far, and than any that the test can make next.
  const start = Date.now() / 1000 + 600 * ++doubleTaps;
  /** @type {(timestamp: number, slip: number) => Promise<void>} */
  const tap = async (timestamp, slip) => {
    const touchPoints = [{ x: box.x + box.width / 2 + slip, y: box.y + box.height / 2 }];
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await input.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: timestamp + 0.03,
    });
  };
  await tap(start, 0);
  await between?.();
  await tap(start + 0.2, 4);
  await page.evaluate(() => new Promise((resume) => setTimeout(resume, 100)));
}

let doubleTaps = 0;
