// Cards, suit signs, icons and avatars, put together from the sprite sheets in art/.

import { address } from "./addresses.js";

const SVG = "http://www.w3.org/2000/svg";
const SHEETS = [
  "icons",
  "deck/signs",
  "deck/ornaments",
  "deck/backs",
  "deck/figures",
  "deck/spades",
  "deck/hearts",
  "deck/diamonds",
  "deck/clubs",
];

/** Turns the upper half of a card into its lower half. */
const HALF_TURN = "rotate(180 100 140)";
const FIGURE_PLACE = "translate(111 60)";

const LEFT = 79;
const MIDDLE = 100;
const RIGHT = 121;

/** @typedef {[x: number, y: number]} Point */

/** @type {(...rows: number[]) => Point[]} */
const sides = (...rows) => rows.flatMap((y) => [LEFT, RIGHT].map((x) => /** @type {Point} */ ([x, y])));

/** @type {(...rows: number[]) => Point[]} */
const middle = (...rows) => rows.map((y) => [MIDDLE, y]);

/**
 * Where each rank's pips lie, and their scale.
 * @type {Record<string, {scale: number, points: Point[]}>}
 */
const PIPS = {
  2: { scale: 0.56, points: middle(64, 216) },
  3: { scale: 0.56, points: middle(58, 140, 222) },
  4: { scale: 0.39, points: sides(56, 224) },
  5: { scale: 0.39, points: [...sides(56, 224), ...middle(140)] },
  6: { scale: 0.39, points: sides(52, 140, 228) },
  7: { scale: 0.38, points: [...sides(48, 140, 232), ...middle(94)] },
  8: { scale: 0.38, points: [...sides(48, 140, 232), ...middle(94, 186)] },
  9: { scale: 0.36, points: [...sides(38, 104, 176, 242), ...middle(140)] },
  T: { scale: 0.35, points: [...sides(38, 110, 170, 242), ...middle(74, 206)] },
};

/** @type {Promise<void> | undefined} */
let loading;

/**
 * Puts the sprite sheets into the document, once. After a failure, the next call tries again.
 * @returns {Promise<void>}
 */
export async function loadDeck() {
  loading ??= Promise.all(SHEETS.map(fetchSheet)).then(
    (sheets) => {
      document.body.append(shape("svg", { class: "deck-sheets", "aria-hidden": "true" }, ...sheets));
    },
    (error) => {
      loading = undefined;
      throw error;
    },
  );
  await loading;
}

/**
 * A card's face, which fills its parent. It holds both the regular and the large design; cards.css shows one.
 * @param {string} card Suit, then rank: "SA", "HT", "D2".
 * @returns {SVGSVGElement}
 */
export function cardFace(card) {
  if (!/^[SHDC][2-9TJQKA]$/.test(card)) throw new RangeError(`"${card}" is not a card`);
  const suit = card.charAt(0);
  const rank = card.charAt(1);
  return cardPaper(`deck-card ink-${suit}`, regularFace(suit, rank), largeFace(suit, rank));
}

/**
 * A card's back, which fills its parent.
 * @param {number} pack 0 for the dark blue pack, 1 for the light red one.
 * @returns {SVGSVGElement}
 */
export function cardBack(pack) {
  return cardPaper("deck-card", use(`back-${pack}`));
}

/**
 * A suit's sign for running text, in the suit's ink. The inks are made for a light ground.
 * @param {string} suit "S", "H", "D" or "C".
 * @returns {SVGSVGElement}
 */
export function suitSign(suit) {
  const attributes = { class: `deck-sign ink-${suit}`, viewBox: "-56 -56 112 112", fill: "currentColor" };
  return picture("1em", attributes, use(`suit-${suit}`));
}

/**
 * An icon for running text, in the text's colour; "dealer" and "grander" have colours of their own.
 * @param {string} name An id in art/icons.svg, without "icon-".
 * @returns {SVGSVGElement}
 */
export function icon(name) {
  return picture("1em", { class: "deck-icon", viewBox: "0 0 24 24", ...pen(2) }, use(`icon-${name}`));
}

/**
 * The address of an avatar's image.
 * @param {string} id
 * @returns {string}
 */
export function avatarUrl(id) {
  return address.file(`art/avatars/${encodeURIComponent(id)}.svg`);
}

/** @param {string} name */
async function fetchSheet(name) {
  const response = await fetch(address.file(`art/${name}.svg`));
  if (!response.ok) throw new Error(`Cannot load ${response.url}: status ${response.status}`);
  return new DOMParser().parseFromString(await response.text(), "image/svg+xml").documentElement;
}

/**
 * @param {string} suit
 * @param {string} rank
 */
function regularFace(suit, rank) {
  const index = () => [
    rankMark(rank, "translate(30 12)"),
    use(`suit-${suit}`, "translate(30 97) scale(.43)"),
  ];
  return shape(
    "g",
    { class: "deck-regular" },
    ...centrepiece(suit, rank),
    ...index(),
    shape("g", { transform: HALF_TURN }, ...index()),
  );
}

/**
 * @param {string} suit
 * @param {string} rank
 */
function largeFace(suit, rank) {
  return shape(
    "g",
    { class: "deck-large" },
    rankMark(rank, "translate(41 12) scale(1.4 1.6)"),
    use(`suit-${suit}`, "translate(39 142) scale(.62)"),
    use(`suit-${suit}`, "translate(132 208) scale(1.12)"),
  );
}

/**
 * What lies between the indices: pips, or a picture.
 * @param {string} suit
 * @param {string} rank
 */
function centrepiece(suit, rank) {
  const sign = `suit-${suit}`;
  if (rank === "A") return [suit === "S" ? use("ace-of-spades") : use(sign, "translate(100 140) scale(.9)")];
  const pips = PIPS[rank];
  if (!pips) {
    const figure = `court-${suit}${rank}`;
    return [use(figure, FIGURE_PLACE), use(figure, `${HALF_TURN} ${FIGURE_PLACE}`), use("court-band")];
  }
  const { scale, points } = pips;
  return [
    use("pip-panel"),
    ...points.map(([x, y]) => use(sign, `translate(${x} ${y}) scale(${y > 140 ? -scale : scale})`)),
  ];
}

/**
 * @param {string} rank
 * @param {string} transform
 */
function rankMark(rank, transform) {
  return shape("use", { href: `#rank-${rank}`, transform, ...pen(10) });
}

/** @param {number} width */
function pen(width) {
  return {
    fill: "none",
    stroke: "currentColor",
    "stroke-width": String(width),
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  };
}

/**
 * @param {string} className
 * @param {Element[]} print
 */
function cardPaper(className, ...print) {
  const attributes = { class: className, viewBox: "0 0 200 280", fill: "currentColor" };
  return picture("100%", attributes, use("deck-paper"), ...print);
}

/**
 * @param {string} size
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 */
function picture(size, attributes, ...children) {
  return shape("svg", { width: size, height: size, "aria-hidden": "true", ...attributes }, ...children);
}

/**
 * @param {string} id
 * @param {string} [transform]
 */
function use(id, transform) {
  return shape("use", transform ? { href: `#${id}`, transform } : { href: `#${id}` });
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {Element[]} children
 * @returns {SVGElementTagNameMap[Tag]}
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
