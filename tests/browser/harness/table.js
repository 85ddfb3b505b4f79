// Sitting down at a table and playing, through what a player can see and touch.

import { newPage, post, until } from "./browser.js";
import { startServer } from "./server.js";

/** @import { Locator, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { NewTable, Settings } from "../../../web/js/protocol.js" */

/** @typedef {Parameters<typeof newPage>[2]} Device */
/** @typedef {(control: Locator) => Promise<void>} Press */

const POLL = { polling: 20 };

/** @type {Partial<Settings>} */
export const QUICK = { speed: "instant", guide_seen: true, muted: true };

/**
 * South holds every top card, so wins each trick; West leads when South deals.
 * @type {NewTable["practice"]}
 */
export const TOP_CARDS = {
  from: "deal",
  deal: "S:AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9 765.765.8765.876 432.432.432.5432",
  dealer: "S",
  seat: "S",
};

/**
 * Starts a private game, and opens a table with three quick computer players.
 * @param {TestContext} test
 * @param {{device?: Device, settings?: Partial<Settings>, table?: Partial<NewTable>}} [options]
 */
export async function sitDown(test, { device, settings, table } = {}) {
  const server = await startServer(test);
  const page = await newPage(test, server, device);
  await post(page, "/api/settings", { ...QUICK, ...settings });
  await openTable(page, table);
  return { server, page };
}

/**
 * @param {Page} page
 * @param {Partial<NewTable>} [table]
 */
export async function openTable(page, table) {
  const { id } = await post(page, "/api/tables", { kind: "computer", computers: { level: 2 }, ...table });
  await page.goto(`/t/${id}`);
}

/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @param {Page} page */
export const hand = (page) => page.getByRole("group", { name: "Your hand" });

/**
 * The accessible names of some elements.
 * @param {Locator} elements
 */
export const names = (elements) => elements.evaluateAll((all) => all.map((each) => each.ariaLabel ?? ""));

/** @param {Page} page */
export const cardsHeld = (page) => names(hand(page).getByRole("button"));

/** @param {Page} page */
export const cardsOnTable = (page) =>
  names(page.getByRole("group", { name: "Cards on the table" }).getByRole("img"));

/** Runs in the page. */
export function findOffer() {
  const labels = [...document.querySelectorAll("main button > span")].map((label) => label.textContent);
  const step = ["Grand", "Next hand", "Play again"].find((name) => labels.includes(name));
  return step ?? document.querySelector('[aria-label="Your hand"] [aria-disabled="false"]')?.ariaLabel ?? "";
}

/**
 * The name of the button that the game is waiting for: "Grand", a card, "Next hand", "Play again", or "".
 * @param {Page} page
 */
export const offered = (page) => page.evaluate(findOffer);

/** @param {Page} page */
export const nextOffer = async (page) => (await page.waitForFunction(findOffer, null, POLL)).jsonValue();

/** @type {Press} */
export const click = (control) => control.click();

/** @type {Press} Without the pointer's checks, for getting through play that is not what a test is about. */
export const rush = (control) => control.dispatchEvent("click");

/**
 * Presses a button until the game has taken the move. A touch screen needs two taps, and at speed the
 * table takes a click at the place of the last one for a double click.
 * @param {Page} page
 * @param {string} name
 * @param {Press} [press]
 */
export async function make(page, name, press = rush) {
  const selector = `main button:is([aria-label="${name}"], [data-key="${name}"])`;
  /** @param {string} control */
  const outcome = (control) =>
    !document.querySelector("[data-sending]") && (document.querySelector(control) ? "ignored" : "taken");
  await until(`"${name}" is taken`, async () => {
    await press(page.locator(selector));
    return (await (await page.waitForFunction(outcome, selector, POLL)).jsonValue()) === "taken";
  });
}

/**
 * Plays until `done` accepts what is offered, and returns that.
 * @param {Page} page
 * @param {(offer: string) => boolean | Promise<boolean>} done
 * @param {Press} [press]
 */
export async function playUntil(page, done, press) {
  for (;;) {
    const offer = await nextOffer(page);
    if (await done(offer)) return offer;
    await make(page, offer, press);
  }
}

/** @param {string} offer */
export const isCard = (offer) => offer.includes(" of ");

/** @type {(page: Page, press?: Press) => Promise<string>} */
export const playHand = (page, press) =>
  playUntil(page, (offer) => ["Next hand", "Play again"].includes(offer), press);

/** @type {(page: Page, press?: Press) => Promise<string>} */
export const playMatch = (page, press) => playUntil(page, (offer) => offer === "Play again", press);

/**
 * Plays on until it is the player's turn in a trick that someone else has led.
 * @param {Page} page
 */
export const playToMidTrick = (page) =>
  playUntil(page, async (offer) => isCard(offer) && (await cardsOnTable(page)).length > 0);

/**
 * The score board's two figures, the viewer's side first.
 * @param {Page} page
 */
export async function scoreShown(page) {
  const figures = await page.locator(".score .points").allTextContents();
  return figures.map((figure) => Number(figure.replace("−", "-")));
}

/**
 * Starts to listen as a screen reader would. The result gives all that has been said since.
 * @param {Page} page
 */
export async function announcements(page) {
  const heard = await page.getByRole("log").evaluateHandle((log) => {
    /** @type {string[]} */
    const lines = [];
    new MutationObserver((changes) => {
      lines.push(
        ...changes.flatMap((change) => [...change.addedNodes].map((line) => line.textContent ?? "")),
      );
    }).observe(log, { childList: true });
    return lines;
  });
  return () => heard.jsonValue();
}

/**
 * What must be the same after a reload or a restart.
 * @param {Page} page
 */
export async function snapshot(page) {
  const offer = await nextOffer(page);
  return {
    offer,
    held: await cardsHeld(page),
    table: (await cardsOnTable(page)).sort(),
    score: await scoreShown(page),
  };
}
