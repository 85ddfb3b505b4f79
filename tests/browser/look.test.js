// Being legible to every eye, and quick to load.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { assertAccessible, post } from "./harness/browser.js";
import { button, make, nextOffer, playMatch, QUICK, sitDown, TOP_CARDS } from "./harness/table.js";

const table = { practice: TOP_CARDS };

test("text meets WCAG AA on every cloth, and no state is told by hue alone", async (t) => {
  const { page } = await sitDown(t, { table });
  await nextOffer(page);
  await make(page, "Grand");
  await make(page, await nextOffer(page));
  await nextOffer(page);
  for (const theme of ["pine", "lake", "lingonberry", "midnight"]) {
    const ratios = await page.evaluate((cloth) => {
      document.documentElement.dataset.theme = cloth;
      const canvas = /** @type {CanvasRenderingContext2D} */ (
        document.createElement("canvas").getContext("2d")
      );
      /** @param {string} colour */
      const luminance = (colour) => {
        canvas.fillStyle = colour;
        canvas.fillRect(0, 0, 1, 1);
        const linear = [...canvas.getImageData(0, 0, 1, 1).data].map(
          (byte) => ((byte / 255 + 0.055) / 1.055) ** 2.4,
        );
        return [0.2126, 0.7152, 0.0722].reduce(
          (sum, weight, index) => sum + weight * (linear[index] ?? 0),
          0.05,
        );
      };
      /** @type {(a: string, b: string) => number} */
      const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
      /** @param {string} selector */
      const style = (selector) => getComputedStyle(/** @type {Element} */ (document.querySelector(selector)));
      const lit = style("html").getPropertyValue("--cloth-lit");
      const board = style(".board").backgroundColor;
      return {
        "a note on the cloth": contrast(style(".note").color, lit),
        "the status on its board": contrast(style(".status").color, board),
        "High on its plaque": contrast(style(".contract").color, style(".contract").backgroundColor),
        "the side that is winning": contrast(style(".tally [data-ahead]").backgroundColor, board),
        "whose turn it is": contrast(
          style("[data-turn] .name").backgroundColor,
          style(".seat:not([data-turn]) .name").backgroundColor,
        ),
        "a red card's ink": contrast(style(".hand .ink-H").color, style("html").getPropertyValue("--paper")),
      };
    }, theme);
    for (const [what, ratio] of Object.entries(ratios))
      assert.ok(ratio >= 4.5, `${theme}: ${what} has a contrast of ${ratio}`);
  }
  assert.match(await page.getByRole("group", { name: "Tricks" }).innerText(), /High\s+take tricks/);
  await assertAccessible(page);
});

test("cards move and a win is celebrated, unless reduced motion is asked for", async (t) => {
  const { page } = await sitDown(t, {
    table: { ...table, rules: { preset: "minnesota", target: 1 } },
    settings: { speed: "fast" },
  });
  await nextOffer(page);
  const moved = await page.evaluateHandle(() => {
    /** @type {Set<string>} */
    const kinds = new Set();
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, options) {
      kinds.add(this.closest(".sky")?.className ?? "card");
      return animate.call(this, frames, options);
    };
    for (const type of ["animationstart", "transitionrun"]) addEventListener(type, () => kinds.add("style"));
    return kinds;
  });
  const seen = () => moved.evaluate((kinds) => [...kinds]);

  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.waitForFunction(() => document.getAnimations().length === 0);
  await moved.evaluate((kinds) => kinds.clear());
  await make(page, "Grand");
  await make(page, await nextOffer(page));
  await nextOffer(page);
  assert.deepEqual(await seen(), []);

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await make(page, await nextOffer(page));
  await nextOffer(page);
  assert.ok((await seen()).includes("card"));
  await post(page, "/api/settings", QUICK);
  await playMatch(page);
  assert.ok((await seen()).includes("sky won"));
});

test("the first load is under 300 KB compressed, and all from this server", async (t) => {
  const { page, server } = await sitDown(t);
  await button(page, "Grand").waitFor();
  await page.waitForLoadState("networkidle");
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  let bytes = 0;
  for (const address of new Set([page.url(), ...loaded])) {
    assert.ok(address.startsWith(server.url), address);
    bytes += gzipSync(await (await page.request.get(address)).body()).length;
  }
  t.diagnostic(`${loaded.length + 1} files, ${Math.round(bytes / 1000)} KB`);
  assert.ok(
    loaded.some((address) => address.endsWith("spades.svg")),
    "the art is counted",
  );
  assert.ok(bytes < 300_000, `${bytes} bytes`);
});

test("the style sheets keep to what the oldest browsers in docs/playing.md can read", () => {
  const tooNew = {
    "nesting needs Safari 16.5": /&/,
    "color-mix needs Safari 16.2": /color-mix\(/,
    "light-dark needs Safari 17.5": /light-dark\(/,
    "the lh unit needs Safari 16.4": /\dr?lh\b/,
    "a media range needs Safari 16.4": /@media[^{]*[<>]/,
    "subgrid needs Chrome 117": /subgrid/,
    "@property needs Firefox 128": /@property/,
  };
  const folder = new URL("../../web/css/", import.meta.url);
  const found = readdirSync(folder).flatMap((file) => {
    const css = readFileSync(new URL(file, folder), "utf8").replaceAll(/\/\*.*?\*\//gs, "");
    return Object.entries(tooNew).flatMap(([why, pattern]) => (pattern.test(css) ? [`${file}: ${why}`] : []));
  });
  assert.deepEqual(found, []);
});
