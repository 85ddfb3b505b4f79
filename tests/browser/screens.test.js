// Every screen from a small phone to 4K, with the browser's text at three sizes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { newPage, OUTAGE, post } from "./harness/browser.js";
import { assertOnEveryScreen, FELT, misfits, PHONES, widths } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import {
  button,
  make,
  nextOffer,
  playHand,
  playMatch,
  sitDown,
  snapshot,
  TOP_CARDS,
} from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/** Magnus has the longest name of the cast. */
const computers = { level: null, left: "magnus", partner: "otto", right: "tilda" };
const table = { practice: TOP_CARDS, computers };
const device = /** @type {const} */ ({ reducedMotion: "reduce", expectedErrors: OUTAGE });

/**
 * The felt fits, and its trick is large enough, with regular cards and with large ones.
 * @param {Page} page
 * @param {string} scene
 * @param {typeof PHONES} [screens]
 */
async function assertFeltFits(page, scene, screens) {
  /** @param {boolean} large */
  const measure = async (large) => {
    await page.evaluate((on) => {
      document.documentElement.dataset.cards = on ? "large" : "regular";
    }, large);
    const faults = (await page.evaluate(misfits, FELT)).map((fault) =>
      large ? `large cards: ${fault}` : fault,
    );
    return { faults, trick: await widths(page, ".laid"), all: await widths(page, ".card") };
  };
  await assertOnEveryScreen(
    page,
    scene,
    async ({ leastCard }) => {
      const [large, regular] = [await measure(true), await measure(false)];
      assert.ok(regular.trick.length > 0, `${scene} has cards on the table`);
      const least = Math.min(...regular.trick, ...large.trick);
      const shrunk = large.all.some((width, index) => width < (regular.all[index] ?? 0) - 0.1);
      return [
        ...regular.faults,
        ...large.faults,
        ...(least < leastCard ? [`a card in the trick is ${least} px wide`] : []),
        ...(shrunk ? ["large cards make a card smaller"] : []),
      ];
    },
    screens,
  );
}

/** @param {Page} page */
async function askForHint(page) {
  await button(page, "Hint").click();
  await page.locator(".advice p, p.advice").waitFor();
}

test("the bidding fits every screen, with the guide and with a hint", async (t) => {
  const { page } = await sitDown(t, { table, settings: { guide_seen: false }, device });
  await nextOffer(page);
  await page.locator(".laid").nth(2).waitFor();
  await assertFeltFits(page, "bidding with the guide");
  await askForHint(page);
  await assertFeltFits(page, "bidding with a hint");
});

test("a trick fits every screen, with any message, and survives turning", async (t) => {
  const { page, server } = await sitDown(t, { table, settings: { guide_seen: false }, device });
  await nextOffer(page);
  await make(page, "Grand");
  const before = await snapshot(page);
  await assertFeltFits(page, "a trick with the guide");
  await askForHint(page);
  await assertFeltFits(page, "a trick with a hint");
  assert.deepEqual(await snapshot(page), before);
  await server.kill();
  await page.getByRole("status").getByText("The server cannot be reached").waitFor();
  await assertFeltFits(page, "a trick with the server away", PHONES);
});

/**
 * Text that has not grown with the browser's.
 * @param {Page} page
 * @param {string} selector
 * @param {number} text
 */
async function stunted(page, selector, text) {
  const size = await page
    .locator(selector)
    .first()
    .evaluate((each) => getComputedStyle(each).fontSize);
  return Number.parseFloat(size) < text * 0.9 ? [`${selector} is only ${size}`] : [];
}

test("the sheet of a German rubber shows its newest lines, and says why the match ended", async (t) => {
  const { page } = await sitDown(t, { table: { computers, rules: { preset: "robber" } }, device });
  await playMatch(page);
  assert.match(
    await page.locator(".ending").innerText(),
    /^The rubber is over, because (both sides have a game|one side has three games)\. The .* \d+ to \d+\.$/,
  );
  await assertOnEveryScreen(page, "the sheet", async ({ text }) => {
    const newest = text === 16 ? ", .sheet h2, .scores tbody tr:last-child, .scores tfoot tr" : "";
    const faults = await page.evaluate(misfits, {
      inSight: `.sheet, .sheet-steps button${newest}`,
      controls: ".bar button, .sheet :is(a, button)",
      apart: ".sheet-body > *, .scores tbody tr:last-child, .scores tfoot",
      whole: ".sheet .button, .sheet-head, .why, .scores",
    });
    return [...faults, ...(await stunted(page, ".why", text))];
  });
});

test("the waiting table and the dialogs fit every screen, and their text grows fully", async (t) => {
  const page = await newPage(t, await startServer(t, { central: true }), device);
  await post(page, "/api/profile", { name: "Ingrid Christophersen" });
  await page.goto(`/t/${(await post(page, "/api/tables", { kind: "friends" })).id}`);
  await button(page, "Start").waitFor();
  await assertOnEveryScreen(page, "the waiting table", async ({ text }) => [
    ...(await page.evaluate(misfits, {
      inSight: ".start button, .bar button",
      controls: ".bar button, .waiting :is(button, input)",
      apart: ".papers > section, .chair > *, .seating",
      whole: ".papers > section, .waiting .button, .start",
    })),
    ...(await stunted(page, ".terms p", text)),
  ]);

  for (const name of ["Menu", "Settings", "Change the game"]) {
    if (name === "Change the game") await page.keyboard.press("Escape");
    await button(page, name).click();
    await assertOnEveryScreen(
      page,
      name,
      async ({ text }) => [
        ...(await page.evaluate(misfits, {
          inSight: "dialog, .dialog-footer button",
          controls: "dialog :is(a, button, input, select, summary)",
          whole: "dialog :is(.button, .item, label, .title-bar)",
        })),
        ...(await stunted(page, ".dialog-body", text)),
      ],
      PHONES,
    );
  }
});

test("the replay and the review fit every screen, and no advice is cut off", async (t) => {
  /** South has far too little for a grand, and West has a long suit to write out. */
  const deal = "N:J98753.QJ65..JT2 AKQ4.AK2.A6.AK53 T62.8743.K72.974 .T9.QJT98543.Q86";
  const practice = /** @type {const} */ ({ from: "deal", deal, dealer: "S", seat: "S" });
  const { page } = await sitDown(t, { table: { practice, computers }, device });
  await playHand(page);
  await page.getByRole("link", { name: "Replay and review" }).click();
  await page.getByRole("button", { name: /^Mistake The bid/ }).click();
  await button(page, "Answer").click();
  await button(page, "See what happened").click();
  await page.locator(".caption").getByText("The champion would bid").waitFor();
  await page.getByRole("progressbar").waitFor({ state: "hidden" });
  await assertOnEveryScreen(page, "the replay", async ({ text }) => {
    const faults = await page.evaluate(misfits, {
      inSight: ".bar .tool, .transport button, .felt :is(.card, .plaque, .name)",
      controls: ".bar .tool, .console :is(button, input)",
      apart: ".card, .board, .name, .portrait, .plaque, .caption",
      whole: ".bar, .caption, .plaque, .transport",
    });
    const least = Math.min(...(await widths(page, ".laid")));
    return [
      ...faults,
      ...(least < 44 ? [`a card is ${least} px wide`] : []),
      ...(await stunted(page, ".caption", text)),
    ];
  });

  await page.getByText("Every bid and card").click();
  await page.setViewportSize({ width: 320, height: 454 });
  await button(page, "Review").click();
  await assertOnEveryScreen(
    page,
    "the review",
    async ({ text }) => [
      ...(await page.evaluate(misfits, {
        inSight: ".review",
        controls: ".bar .tool, .review :is(button, input, summary)",
        whole: ".moment, .review > :is(section, .button), .sum > div",
      })),
      ...(await stunted(page, ".moment", text)),
    ],
    PHONES,
  );
});

test("the pages fit every screen, and their text grows fully", async (t) => {
  const page = await newPage(t, await startServer(t, { central: true }), device);
  await post(page, "/api/profile", { name: "Ingrid Christophersen" });
  for (const path of ["/", "/learn", "/rules", "/computers", "/leaderboard", "/deals", "/sign-up"]) {
    await page.goto(path);
    await assertOnEveryScreen(
      page,
      `the page ${path}`,
      async ({ text }) => [
        ...(await page.evaluate(misfits, {
          controls: "header a, .button, select, textarea",
          apart: "header a",
          whole: ".button, .box",
        })),
        ...(await stunted(page, "main", text)),
      ],
      PHONES,
    );
  }
});
