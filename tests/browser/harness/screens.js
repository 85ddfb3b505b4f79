// Showing one page on every screen and at every text size, and measuring what does not fit.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** @import { Page } from "playwright-core" */

/**
 * The page's size with the browser's bars showing, and the least width of a card in the trick.
 * @type {[width: number, height: number, card: number][]}
 */
const SCREENS = [
  [320, 454, 44],
  [320, 568, 44],
  [375, 553, 60],
  [360, 612, 60],
  [390, 750, 60],
  [568, 320, 44],
  [844, 340, 44],
  [768, 954, 60],
  [1024, 690, 60],
  [1366, 650, 60],
  [3840, 2160, 200],
];

/** The narrowest and the lowest, which are enough for what simply flows. */
export const PHONES = SCREENS.filter(([width, height]) => width === 568 || height === 454 || height === 553);

/** The browser's default font size, which is not its zoom. */
const TEXT_SIZES = [16, 24, 32];
const LEAST_CARD_WITH_BIG_TEXT = 44;

/** @typedef {{name: string, text: number, leastCard: number}} Screen */

/**
 * Saves a picture, if WHIST_SCREENSHOTS names a folder for them.
 * @param {string} name
 * @param {() => Promise<Buffer>} take
 */
export async function keepPicture(name, take) {
  const folder = process.env.WHIST_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name.replaceAll(/\W+/g, "-")}.png`), await take());
}

/**
 * Fails with every fault that `inspect` finds on any screen.
 * @param {Page} page
 * @param {string} scene
 * @param {(screen: Screen) => Promise<string[]>} inspect
 */
export async function assertOnEveryScreen(page, scene, inspect, screens = SCREENS) {
  const browser = await page.context().newCDPSession(page);
  const faults = [];
  for (const text of TEXT_SIZES) {
    await browser.send("Page.setFontSizes", { fontSizes: { standard: text } });
    for (const [width, height, card] of screens) {
      // At 4K the page's own text is larger than any of these.
      if (width > 2000 && text > 16) continue;
      await page.setViewportSize({ width, height });
      const root = await page.evaluate(() => getComputedStyle(document.documentElement).fontSize);
      assert.ok(Number.parseFloat(root) >= text, `the page's text is ${root}, and the browser's ${text}px`);
      const name = `${scene}, text ${text}, ${width}x${height}`;
      const found = await inspect({ name, text, leastCard: text > 16 ? LEAST_CARD_WITH_BIG_TEXT : card });
      faults.push(...new Set(found.map((fault) => `${name}: ${fault}`)));
      if (width < 2000 && text !== 24) await keepPicture(name, () => page.screenshot());
    }
  }
  await page.setViewportSize({ width: 1280, height: 720 });
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 16 } });
  assert.ok(faults.length === 0, faults.join("\n"));
}

/**
 * Selectors for what must hold on a screen.
 * @typedef {object} Demands
 * @property {string} [inSight] Wholly in sight without scrolling. There must be at least one.
 * @property {string} [controls] Big enough for a finger, and uncovered once they are scrolled to.
 * @property {string} [apart] None lies on another, except for the cards of one hand or trick, or a seat's parts.
 * @property {string} [whole] Their text is not cut off, needs no scrolling of its own, and breaks no short word.
 */

/**
 * Runs in the page, in any browser.
 * @param {Demands} demands
 */
export function misfits({ inSight, controls, apart, whole }) {
  const SLACK = 2;
  /** @param {string} [selector] */
  const shown = (selector) =>
    [...(selector ? document.querySelectorAll(selector) : [])].filter(
      (each) => each.checkVisibility() && each.getBoundingClientRect().width > SLACK,
    );
  /** @param {Element} element */
  const name = (element) =>
    `${element.classList[0] ?? element.localName} "${element.closest("[aria-label]:not(section, nav, dialog)")?.ariaLabel ?? ""} ${element.textContent?.slice(0, 20)}"`;
  const faults = [];
  const root = document.documentElement;
  if (root.scrollWidth > innerWidth) {
    const wide = shown("body *").findLast(
      (each) => each.getBoundingClientRect().left + each.scrollWidth > innerWidth,
    );
    faults.push(`the page scrolls sideways, for ${name(wide ?? root)}`);
  }

  if (inSight && shown(inSight).length === 0) faults.push(`nothing shows for ${inSight}`);
  for (const element of shown(inSight)) {
    const box = element.getBoundingClientRect();
    const frames = [new DOMRect(0, 0, innerWidth, innerHeight)];
    for (let parent = element.parentElement; parent && parent !== root; parent = parent.parentElement)
      if (getComputedStyle(parent).overflowY !== "visible") frames.push(parent.getBoundingClientRect());
    /** @param {DOMRect} frame */
    const beyond = (frame) =>
      Math.max(
        frame.left - box.left,
        frame.top - box.top,
        box.right - frame.right,
        box.bottom - frame.bottom,
      );
    if (frames.some((frame) => beyond(frame) > SLACK)) faults.push(`${name(element)} is out of sight`);
  }

  const things = shown(apart).map((element) => ({ element, box: element.getBoundingClientRect() }));
  for (const [index, { element, box: a }] of things.entries()) {
    for (const { element: other, box: b } of things.slice(index + 1)) {
      if (element.closest(".hand, .trick, .seat, .chair")?.contains(other) || element.contains(other))
        continue;
      // The box of a tilted card is larger than the card, and that of a round portrait has corners.
      const slack = SLACK + Math.min(a.width, a.height, b.width, b.height) * 0.06;
      const ownSeat = [element, other].some((each) => each.closest('.seat[data-place="bottom"]'));
      const heldInFront = ownSeat && [element, other].some((each) => each.closest(".hand"));
      const overlap = Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
      if (overlap > (heldInFront ? Math.min(a.height, b.height) / 3 : slack))
        faults.push(`${name(element)} lies on ${name(other)}`);
    }
  }

  for (const element of shown(whole)) {
    const spill = Math.max(
      element.scrollWidth - element.clientWidth,
      element.scrollHeight - element.clientHeight,
    );
    if (spill > SLACK) faults.push(`${name(element)} is cut off`);
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      for (const word of text.textContent?.matchAll(/\b\p{L}{2,9}\b/gu) ?? []) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const [first, ...rest] = [...range.getClientRects()].filter(({ width }) => width > 0);
        if (first && rest.some(({ top }) => top > first.top + SLACK))
          faults.push(`"${word[0]}" is broken in two`);
      }
    }
  }

  const scrolled = [...document.querySelectorAll("*")]
    .filter((each) => each instanceof HTMLElement && each.scrollHeight > each.clientHeight)
    .map((each) => ({ each, top: each.scrollTop }));
  for (const element of shown(controls)) {
    /** @param {ScrollLogicalPosition} block */
    const reached = (block) => {
      if (!element.closest(".felt")) element.scrollIntoView({ block });
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    };
    if (!reached("nearest") && !reached("start")) faults.push(`${name(element)} cannot be reached`);
    const { width, height, left, right } = element.getBoundingClientRect();
    if (Math.min(width, height) < 24) faults.push(`${name(element)} is too small`);
    if (left < -SLACK || right > innerWidth + SLACK) faults.push(`${name(element)} is off the side`);
  }
  for (const { each, top } of scrolled) each.scrollTop = top;
  return faults;
}

/** @type {Demands} */
export const FELT = {
  inSight: ".bar button, .felt :is(button, .card, .board, .name, .portrait, .line), .advice, .guide",
  controls: ".bar button, .felt button, .guide button",
  apart:
    ".card, .board, .name, .portrait, .note, .line, .clock, .step button, .messages > *, .advice, .guide",
  whole: ".bar, .messages > *, .advice, .guide, .line, .bid, .contract, .score-title, .status, .side-name",
};

/**
 * The widths of some cards, before they are tilted.
 * @param {Page} page
 * @param {string} selector
 */
export const widths = (page, selector) =>
  page.evaluate(
    (cards) =>
      [...document.querySelectorAll(cards)].map((card) => Number.parseFloat(getComputedStyle(card).width)),
    selector,
  );
