// A hand and its review in Firefox and in WebKit. The other tests run in Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "./harness/browser.js";
import { ENGINES, paintOf, playIn, waitFor } from "./harness/engines.js";
import { FELT, keepPicture, misfits } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import { isCard, QUICK, TOP_CARDS } from "./harness/table.js";

/** @import { Tab } from "./harness/engines.js" */
/** @import { Demands } from "./harness/screens.js" */

/** @type {[number, number][]} */
const SIZES = [
  [450, 660],
  [844, 340],
  [1280, 720],
];

/**
 * @param {Tab} tab
 * @param {string} route
 * @param {object} data
 */
const post = (tab, route, data) =>
  tab.evaluate(
    async ({ route, body }) => {
      const response = await fetch(route, {
        method: "POST",
        headers: { "content-type": "application/json" },
        body,
      });
      if (!response.ok) throw new Error(await response.text());
      return response.json();
    },
    { route, body: JSON.stringify(data) },
  );

/**
 * At each size everything fits, and what is painted is a dark room with a bar that can be read.
 * @param {Tab} tab
 * @param {string} scene
 * @param {Demands} demands
 */
async function assertLooksRight(tab, scene, demands) {
  for (const [width, height] of SIZES) {
    const name = `${scene} at ${width}x${height}`;
    await tab.resize(width, height);
    await until("nothing moves", () =>
      tab.evaluate(() => document.getAnimations().every((each) => each.playState !== "running")),
    );
    const picture = await tab.screenshot();
    await keepPicture(name, async () => picture);
    assert.deepEqual(await tab.evaluate(misfits, demands), [], name);

    const [room] = await paintOf(tab, picture, ".bar");
    assert.ok(room && room.middling < 0.1, `${name}: the room is not painted`);
    const tools = await paintOf(tab, picture, '.bar .tool:not([aria-disabled="true"]) > span:not(.count)');
    assert.ok(tools.length > 0);
    for (const { name: tool, darkest, lightest } of tools)
      assert.ok(lightest / darkest >= 4.5, `${name}: "${tool}" cannot be read`);
    for (const { name: card, darkest, lightest } of await paintOf(tab, picture, ".felt .laid"))
      assert.ok(lightest / darkest >= 4.5, `${name}: ${card} is blank`);
  }
}

for (const [engine, open] of Object.entries(ENGINES)) {
  test(`a hand is played and reviewed in ${engine}`, async (t) => {
    const tab = await open(t);
    const { url } = await startServer(t, { central: true });
    await tab.resize(1280, 720);
    await tab.goto(url);
    await keepPicture(`${engine} first page`, tab.screenshot);
    await post(tab, "/api/settings", { ...QUICK, guide_seen: false });
    const rules = { preset: "minnesota", target: 50 };
    const table = { kind: "computer", computers: { level: 2 }, practice: TOP_CARDS, rules };
    await tab.goto(`${url}/t/${(await post(tab, "/api/tables", table)).id}`);

    await playIn(tab, isCard);
    await assertLooksRight(tab, `${engine} trick`, FELT);
    await playIn(tab);
    await assertLooksRight(tab, `${engine} sheet`, {
      inSight: ".sheet, .sheet-steps button, .scores tfoot tr",
      controls: ".bar button, .sheet :is(a, button)",
      whole: ".bar, .tool, .contract",
    });

    await tab.click('[data-key="Replay and review"]');
    await waitFor(tab, ".review .sum");
    for (let step = 0; step < 4; step += 1) await tab.click('[data-key="Next"]');
    const caption = await tab.evaluate(() => document.querySelector(".caption")?.textContent);
    assert.match(caption ?? "", /^Trick 1\. .* plays the /);
    await assertLooksRight(tab, `${engine} review`, {
      inSight: ".bar .tool, .transport button, .felt :is(.card, .plaque, .name)",
      controls: ".bar .tool, .console :is(button, input), .review button",
      apart: ".card, .board, .name, .portrait, .plaque, .caption",
      whole: ".caption, .plaque, .moment",
    });
  });
}
