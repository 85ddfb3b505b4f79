// Choosing cards, and what the table does while they move.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, post, until } from "./harness/browser.js";
import {
  announcements,
  button,
  cardsHeld,
  cardsOnTable,
  hand,
  isCard,
  make,
  names,
  nextOffer,
  playHand,
  playUntil,
  QUICK,
  sitDown,
  TOP_CARDS,
} from "./harness/table.js";

/** @import { Page } from "playwright-core" */

/** With the top cards and a grand, the player is fourth hand to the first trick and then always on lead. */
const table = { practice: TOP_CARDS };

/** @param {Page} page */
async function grand(page) {
  await nextOffer(page);
  await make(page, "Grand");
  return nextOffer(page);
}

/**
 * @param {Page} page
 * @param {string} card
 */
async function middleOf(page, card) {
  const box = await button(page, card).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

test("a double tap that wins the trick as fourth hand does not lead to the next", async (t) => {
  const { page } = await sitDown(t, { table, device: PHONE, settings: { single_tap: true } });
  const card = await grand(page);
  assert.equal((await cardsOnTable(page)).length, 3);
  const { x, y } = await middleOf(page, card);
  const input = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  /** The taps carry their own times, a fifth of a second apart, however slow this machine is. */
  const tap = async (/** @type {number} */ timestamp) => {
    await input.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
    await input.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: timestamp + 0.03,
    });
  };
  await tap(start);
  await page.getByText("Your lead", { exact: true }).first().waitFor();
  const under = await page.evaluate((at) => document.elementFromPoint(at.x, at.y)?.ariaDisabled, { x, y });
  assert.equal(under, "false", "another playable card now lies under the finger");
  await tap(start + 0.2);
  await button(page, "Hint").tap();
  await page.locator(".advice").waitFor();
  assert.equal((await cardsHeld(page)).length, 12);
});

test("input during animations is safe, each card ends at its seat, and tricks pause without a click", async (t) => {
  const { page } = await sitDown(t, { table });
  await grand(page);
  await playUntil(page, async () => (await cardsHeld(page)).length === 2);
  await post(page, "/api/settings", { ...QUICK, speed: "normal" });
  await page.reload();
  const lead = await nextOffer(page);
  const last = (await cardsHeld(page)).find((card) => card !== lead) ?? "";

  // Hammers the other card whenever it may not be played, and notes each full trick as it is swept.
  const watched = await page.evaluateHandle((other) => {
    /** @type {{shownFor: number, places: string[]}[]} */
    const tricks = [];
    let since = 0;
    const centre = /** @type {HTMLElement} */ (document.querySelector(".trick"));
    /** @type {string[]} */
    let places = [];
    const look = () => {
      const card = document.querySelector(`[aria-label="${other}"][aria-disabled="true"]`);
      if (card instanceof HTMLElement) card.click();
      const lying = /** @type {HTMLElement[]} */ ([...centre.querySelectorAll(".laid:not(.leaving)")]);
      if (lying.length === 4) {
        since ||= performance.now();
        const [x, y] = [centre.offsetWidth / 2, centre.offsetHeight / 2];
        places = lying.map((each) => {
          const [dx, dy] = [
            each.offsetLeft + each.offsetWidth / 2 - x,
            each.offsetTop + each.offsetHeight / 2 - y,
          ];
          const side = Math.abs(dx) > Math.abs(dy) ? (dx < 0 ? "left" : "right") : dy < 0 ? "top" : "bottom";
          return `${side} ${each.ariaLabel?.split(":")[0]}`;
        });
      } else if (since) {
        tricks.push({ shownFor: performance.now() - since, places });
        since = 0;
      }
    };
    new MutationObserver(look).observe(centre, { childList: true, attributes: true, subtree: true });
    return tricks;
  }, last);

  await make(page, lead);
  assert.equal(await nextOffer(page), last);
  assert.deepEqual(await cardsOnTable(page), []);
  await playHand(page);

  const [, ...others] = await names(page.locator(".seat"));
  const seats = ["bottom You", ...["left", "top", "right"].map((side, index) => `${side} ${others[index]}`)];
  const tricks = await watched.jsonValue();
  assert.equal(tricks.length, 2, "the thirteenth trick is shown too");
  for (const { shownFor, places } of tricks) {
    assert.deepEqual(places, seats);
    assert.ok(shownFor >= 1000, `a trick lay for only ${shownFor} ms`);
  }
});

test("the hand is sorted, and a card that cannot be played is dimmed and says why", async (t) => {
  const { page } = await sitDown(t, { table });
  const card = await grand(page);
  const held = await cardsHeld(page);
  assert.deepEqual(held.slice(0, 5), [
    "ace of spades",
    "king of spades",
    "queen of spades",
    "jack of spades",
    "ace of hearts",
  ]);
  assert.deepEqual(
    [...new Set(held.map((each) => each.split(" of ")[1]))],
    ["spades", "hearts", "clubs", "diamonds"],
  );

  const suit = card.split(" of ")[1] ?? "";
  const dimmed = await names(hand(page).locator('[data-dimmed][aria-disabled="true"]'));
  assert.deepEqual(
    dimmed,
    held.filter((each) => !each.endsWith(suit)),
  );
  const { x, y } = await middleOf(page, dimmed[0] ?? "");
  await page.mouse.click(x, y);
  await page.getByRole("alert").getByText(`You must follow suit: play one of your ${suit}.`).waitFor();
  assert.deepEqual(await cardsHeld(page), held);

  const top = async () => (await button(page, card).locator(".card").boundingBox())?.y ?? 0;
  const resting = await top();
  await button(page, card).hover();
  await until("the mouse lifts the card", async () => (await top()) < resting - 10);
});

test("any card can be laid as the bid; a hint, a take-back, the last trick and the log", async (t) => {
  const { page } = await sitDown(t, { table });
  await nextOffer(page);
  const heard = await announcements(page);
  await button(page, "king of clubs").click();
  await until("a card is wanted", async () => isCard(await nextOffer(page)));
  assert.ok((await heard()).includes("You bid grand with the king of clubs."));

  const before = await cardsOnTable(page);
  await button(page, "Hint").click();
  const hinted = (await hand(page).locator("[data-hinted]").getAttribute("aria-label")) ?? "";
  assert.ok((await heard()).some((line) => line.startsWith(`Hint: ${hinted}.`)));
  await make(page, hinted);
  await nextOffer(page);

  await button(page, "Last trick").click();
  const shown = await names(page.getByRole("dialog").getByRole("img"));
  assert.deepEqual(
    shown.map((card) => card.split(",")[0]),
    [...before, `You: ${hinted}`],
  );
  await page.keyboard.press("Escape");
  await button(page, "Log").click();
  const log = page.getByRole("complementary", { name: "Log" });
  assert.match(await log.innerText(), /You bid grand with the king of clubs\..*You take trick 1\./s);

  await button(page, "Take back").click();
  await button(page, hinted).waitFor();
  await nextOffer(page);
  assert.deepEqual(await cardsOnTable(page), before);
  assert.doesNotMatch(await log.innerText(), /trick 1/);
});

test("a forced card plays itself by choice, and the same deal can be played again", async (t) => {
  const { page } = await sitDown(t, { table, settings: { auto_play: true } });
  await nextOffer(page);
  const dealt = await cardsHeld(page);
  await playUntil(page, async () => (await cardsHeld(page)).length === 2);
  await make(page, await nextOffer(page));
  await button(page, "Play again").click();
  await button(page, "Grand").waitFor();
  assert.deepEqual(await cardsHeld(page), dealt);
});

test("one's turn is cued by sight and sound, in the bidding too and in a hidden tab", async (t) => {
  const { page } = await sitDown(t, { table, settings: { muted: false } });
  await nextOffer(page);
  assert.match(await page.title(), /Your turn/);
  await page.locator('.seat[data-place="bottom"][data-turn]').waitFor();

  const record = await page.evaluateHandle(() => {
    const seen = { tones: 0, titles: /** @type {string[]} */ ([]) };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      seen.tones += 1;
      start.call(this, when);
    };
    new MutationObserver(() => seen.titles.push(document.title)).observe(document.head, {
      childList: true,
      subtree: true,
    });
    return seen;
  });
  await button(page, "Rules").click();
  await page.keyboard.press("Escape");
  await page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await playUntil(page, async () => (await cardsHeld(page)).length === 10);
  const { tones, titles } = await record.jsonValue();
  assert.ok(tones > 0, "a chime sounds");
  assert.ok(titles.includes("Whist"), "the title is plain while the others play");
  assert.match(await page.title(), /Your turn/);
});
