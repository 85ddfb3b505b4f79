// The offline app in Firefox and in WebKit, with its host stopped.

import assert from "node:assert/strict";
import { test } from "node:test";
import { until } from "../browser/harness/browser.js";
import { ENGINES, playIn, waitFor } from "../browser/harness/engines.js";
import { isCard, QUICK } from "../browser/harness/table.js";
import { callGame, startHost } from "./harness.js";

for (const [engine, open] of Object.entries(ENGINES)) {
  test(`with no network, a hand is played and reopened in ${engine}`, async (t) => {
    const [host, tab] = [await startHost(t), await open(t)];
    await tab.resize(1024, 690);
    await tab.goto(host.url);
    await until("it is stored", () =>
      tab.evaluate(() => document.body.textContent.includes("Ready to play offline")),
    );
    host.stop();
    await tab.evaluate(callGame, { route: "settings", data: { ...QUICK, computers: { level: 5 } } });
    await tab.click('button[value="computer"]');
    await until("the table opens", () =>
      tab.evaluate(() => location.search.startsWith("?/t/")).catch(() => false),
    );
    const card = await playIn(tab, isCard);
    await tab.goto(host.url);
    assert.equal(await playIn(tab, () => true), card);
    await playIn(tab);
    await waitFor(tab, ".sheet");
  });
}
