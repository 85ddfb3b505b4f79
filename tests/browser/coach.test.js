// A hint and a mistake that teach: the principle, "Show me" and "Try it again"; and the ladder.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE, post, until } from "./harness/browser.js";
import { doubleTap } from "./harness/fingers.js";
import { assertOnEveryScreen, FELT, misfits, PHONES } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import {
  button,
  cardsHeld,
  make,
  nextOffer,
  offered,
  playHand,
  QUICK,
  rush,
  sitDown,
} from "./harness/table.js";

/** East deals and grands. South leads, and has seven sure tricks to take before it is too late. */
const DEAL = "S:AKQJT98.32.32.32 765.JT98.T98.987 43.7654.7654.654 2.AKQ.AKQJ.AKQJT";
const TABLE = {
  rules: { preset: "minnesota", target: 50 },
  computers: { left: "tilda", partner: "magnus", right: "otto" },
  practice: { from: "deal", deal: DEAL, dealer: "E", seat: "S" },
};
const DIALOG = {
  inSight: ".dialog-footer button",
  controls: "dialog button",
  whole: ".outcome, .line-trick > p",
};

const TIGHTEST = PHONES.filter(([width]) => width !== 375);

const fits = (page, scene, demands) =>
  assertOnEveryScreen(page, scene, () => page.evaluate(misfits, demands), TIGHTEST);

test("a hint and a mistake are explained, shown and tried again", async (t) => {
  const { page } = await sitDown(t, { device: PHONE, table: TABLE });
  await make(page, await nextOffer(page));
  await nextOffer(page);
  await button(page, "Hint").tap();
  assert.match(await page.locator(".advice").getByRole("link").getAttribute("href"), /^\/learn\/[a-z-]+$/);
  await fits(page, "hint", { ...FELT, inSight: ".advice button, .felt .card" });
  await button(page, "Show me").tap();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Compare with").selectOption("The three of hearts");
  await dialog.locator(".outcome").getByRole("img", { name: "three of hearts" }).waitFor();
  await page.keyboard.press("Escape");
  await make(page, "two of clubs");
  await playHand(page);

  await page.getByRole("link", { name: "Replay and review" }).tap();
  await page.setViewportSize(PHONE.viewport);
  await button(page, "Review").tap();
  const moment = page.getByRole("button", { name: /^Mistake Trick 1 / });
  await moment.getByText("Try it again").waitFor();
  assert.doesNotMatch(await moment.textContent(), /spade/);
  await moment.tap();
  await page.waitForURL(/\?seat=S&try=0$/);
  await page.reload();
  const says = (text) => page.getByRole("status").getByText(text).waitFor();
  await says("Trick 1, as you saw it");
  assert.equal((await cardsHeld(page)).length, 13);
  assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /ace of (hearts|clubs)|Chart/);
  await fits(page, "try it again", FELT);
  await page.setViewportSize(PHONE.viewport);
  await doubleTap(button(page, "two of hearts"));
  await says("There is a better card than the two of hearts");
  await assertAccessible(page);
  await button(page, "queen of spades").press("Enter");
  await page.getByRole("dialog", { name: "Well done" }).getByRole("link").waitFor();
  await fits(page, "answer", DIALOG);

  await button(page, "Show me").tap();
  await dialog.getByText("The hidden cards are a guess").first().waitFor();
  await fits(page, "show me, layout", DIALOG);
  const [better, played] = (await dialog.locator(".outcome b").allTextContents()).map(Number.parseFloat);
  assert.ok(better >= 7 && better > played, `${better} tricks against ${played}`);
  await button(page, "Next").press("Enter");
  await says(/^Trick 1 of 13.* After the two of clubs: You, two of clubs; Tilda, /);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await assertAccessible(page);
  await fits(page, "show me, trick", DIALOG);
  await button(page, "Watch").tap();
  await says(/^Trick 2 of 13/);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog", { name: "Well done" }).waitFor();
  await page.goBack();
  await page.getByRole("button", { name: /^Mistake Trick 1 .*spade/ }).waitFor();
});

test("a win on the ladder leads to the next rung", async (t) => {
  const page = await newPage(t, await startServer(t), PHONE);
  await post(page, "/api/settings", { ...QUICK, rules: { preset: "classic", hands: 1 } });
  await page.goto("/ladder");
  await assertAccessible(page);
  await fits(page, "ladder", { controls: "main button", whole: ".rungs li" });
  await button(page, "Play Pip").tap();
  await page.waitForURL(/\/t\//);
  const onwards = button(page, "Next: Bruno");
  // The deals are shuffled, so it may take a few matches.
  for (;;) {
    const offer = await until("a move is wanted", async () => (await onwards.isVisible()) || offered(page));
    if (offer === true) break;
    const table = page.url();
    if (offer === "Play again") {
      await rush(button(page, offer));
      await page.waitForURL((url) => url.href !== table);
    } else await make(page, offer);
  }
  await fits(page, "rung won", { inSight: ".sheet-steps > *", whole: ".sheet-steps > *" });
  await onwards.tap();
  await page.getByText("Bruno II", { exact: true }).waitFor();
  await page.goto("/ladder");
  await page.getByRole("heading", { name: "1 of 8 beaten" }).waitFor();
});
