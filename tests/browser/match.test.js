// Whole matches and hands, with each kind of input and under each rule set.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE, post, until } from "./harness/browser.js";
import { BINARY, startServer } from "./harness/server.js";
import {
  announcements,
  button,
  cardsHeld,
  cardsOnTable,
  click,
  isCard,
  make,
  nextOffer,
  offered,
  openTable,
  playHand,
  playUntil,
  QUICK,
  scoreShown,
  sitDown,
} from "./harness/table.js";

/** @import { Page } from "playwright-core" */
/** @import { Preset } from "../../web/js/protocol.js" */

/**
 * What `whist score` makes of a record.
 * @param {string | Buffer} record
 */
const scored = (record) =>
  JSON.parse(execFileSync(BINARY, ["score", "-", "--json"], { input: record }).toString());

/** @param {Page} page */
const recordOf = async (page) => (await page.request.get(`${page.url()}/record.json`)).text();

test("a whole Minnesota match with the mouse, from the first page to the rematch", async (t) => {
  const page = await newPage(t, await startServer(t), { serviceWorkers: "allow" });
  await post(page, "/api/settings", { ...QUICK, guide_seen: false, muted: false, computers: { level: 2 } });
  await page.goto("/");
  assert.equal(await nextOffer(page), "Grand");
  assert.equal((await cardsHeld(page)).length, 13);
  await page.getByRole("complementary", { name: "Guide" }).getByText("Choose Grand").waitFor();
  await assertAccessible(page);

  await playHand(page, click);
  assert.match(
    await page.getByRole("region", { name: "Score sheet" }).innerText(),
    /took \d+ tricks: \d over six/,
  );
  assert.ok(
    await page.getByRole("complementary", { name: "Guide" }).isHidden(),
    "the guide ends with the hand",
  );
  await assertAccessible(page);
  await playUntil(page, (offer) => offer === "Play again", click);
  await assertAccessible(page);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download the record" }).click(),
  ]);
  const { total, winner } = scored(Buffer.concat(await (await download.createReadStream()).toArray()));
  assert.deepEqual(await scoreShown(page), [total.NS, total.EW]);
  await page
    .getByRole("heading", {
      name: winner === "NS" ? /^You and .* win the match/ : /^(?!You).* win the match/,
    })
    .waitFor();

  const finished = page.url();
  await button(page, "Play again").click();
  await page.waitForURL((url) => url.href !== finished);
  assert.equal(await nextOffer(page), "Grand");
  assert.deepEqual(await scoreShown(page), [0, 0]);
});

test("a hand by touch at 360 px: one tap lifts, a second plays", async (t) => {
  const { page } = await sitDown(t, { device: PHONE });
  await button(page, "Low").tap();
  const card = await until("a card is wanted", async () => {
    const offer = await offered(page);
    return isCard(offer) && offer;
  });
  await until("the card is lifted", async () => {
    await button(page, card).tap();
    return (await button(page, card).getAttribute("data-lifted")) !== null;
  });
  assert.equal((await cardsHeld(page)).length, 13);
  await assertAccessible(page);
  await button(page, card).tap();
  await button(page, card).waitFor({ state: "detached" });

  await playHand(page, (control) => control.tap());
  assert.equal(scored(await recordOf(page)).hands.length, 1);
  await assertAccessible(page);
});

test("a hand by keyboard alone, with each event announced once and in order", async (t) => {
  const { page } = await sitDown(t);
  const focused = () =>
    page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "");
  /** @type {(key: string, name: string) => Promise<void>} */
  const reach = async (key, name) => {
    for (let presses = 0; !(await focused()).startsWith(name); presses += 1) {
      assert.ok(presses < 20, `${key} never reaches ${name}`);
      await page.keyboard.press(key);
    }
  };
  await nextOffer(page);
  const heard = await announcements(page);
  await reach("Tab", "Grand");
  await page.keyboard.press("Enter");
  await button(page, "Grand").waitFor({ state: "detached" });

  for (let held = 13; held > 0; held -= 1) {
    const card = await nextOffer(page);
    assert.ok(isCard(await focused()), "the focus stays in the hand while the others play");
    await reach(held % 2 ? "ArrowRight" : "ArrowDown", card);
    await page.keyboard.press("Enter");
    await button(page, card).waitFor({ state: "detached" });
  }
  const next = await nextOffer(page);
  assert.equal(await focused(), next);

  const lines = await heard();
  const { plays } = JSON.parse(await recordOf(page)).hands[0];
  const spoken = lines.flatMap(
    (line) =>
      line
        .match(/ plays? the (\w+) of (\w)/)
        ?.slice(1)
        .join(" ") ?? [],
  );
  const ranks = "two three four five six seven eight nine ten jack queen king ace".split(" ");
  const expected = plays.map(
    (/** @type {string} */ [suit = "", rank = ""]) =>
      `${ranks["23456789TJQKA".indexOf(rank)]} ${suit.toLowerCase()}`,
  );
  assert.deepEqual(spoken, expected);
  assert.equal(lines.filter((line) => / takes? trick \d+/.test(line)).length, 13);
  assert.equal(lines.filter((line) => /^Your (turn|lead)/.test(line)).length, 13);
  assert.equal(lines.filter((line) => /over six/.test(line)).length, 1);
});

test("a hand of each other preset agrees with whist score", async (t) => {
  const { page } = await sitDown(t, { device: { viewport: { width: 740, height: 360 } } });
  /** @type {Preset[]} */
  const presets = ["minnesota-traditional", "norwegian", "dakota", "classic", "rotating", "short", "robber"];
  for (const preset of presets) {
    await t.test(preset, async () => {
      await openTable(page, { rules: { preset } });
      const first = await nextOffer(page);
      assert.equal(first === "Grand", ["minnesota-traditional", "norwegian", "dakota"].includes(preset));
      if (first === "Grand") await make(page, "Low");
      await nextOffer(page);
      const plaque = await page.getByRole("group", { name: "Tricks" }).innerText();
      // The dealer plays last to the first trick, so the turned card lies there on everyone else's turn.
      const dealing = await page.locator('.seat[data-place="bottom"] .dealer').isVisible();
      const turned = (await cardsOnTable(page)).some((card) => card.endsWith("Turned up"));
      assert.equal(turned, ["classic", "short", "robber"].includes(preset) && !dealing);

      await playHand(page);
      const { hands, total } = scored(await recordOf(page));
      const [{ play, trump, tricks, points }] = hands;
      assert.match(plaque, new RegExp(`^${trump ?? play}`, "i"));
      const piles = await page
        .getByRole("group", { name: "Tricks" })
        .getByRole("img")
        .evaluateAll((all) => all.map((pile) => pile.querySelectorAll(".taken").length));
      assert.deepEqual(piles, [tricks.NS, tricks.EW]);
      const winning = await page.locator(".tally [data-ahead]").innerText();
      assert.match(winning, tricks.NS > 6 === (play === "high") ? /^Us/ : /^Them/);
      const gameWon = Math.max(points.NS, points.EW) >= 5;
      const running = preset !== "short" ? total : gameWon ? { NS: 0, EW: 0 } : points;
      assert.deepEqual(await scoreShown(page), [running.NS, running.EW]);
      await assertAccessible(page);
    });
  }
});
