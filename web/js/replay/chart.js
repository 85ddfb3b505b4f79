// The course of a hand: the tricks that a side was heading for, after each card. Up is always good.

import { setAttributes } from "../dom.js";

/** @import { Play, Review } from "../protocol.js" */
/** @import { Attributes } from "../dom.js" */

const [WIDTH, HEIGHT] = [340, 166];
const [LEFT, RIGHT, TOP, BOTTOM] = [22, 336, 2, 146];

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {number} cards */
const xOf = (cards) => LEFT + ((RIGHT - LEFT) * cards) / 52;

/** @type {(className: string, points: number[][]) => SVGElement} */
const line = (className, points) => shape("polyline", { class: className, points: points.join(" ") });

/** @type {(className: string, x: number, y: number, text: string | number) => SVGElement} */
const label = (className, x, y, text) => shape("text", { class: className, x, y }, String(text));

/** @type {(className: string, right: number, top: number, bottom: number) => SVGElement} */
const band = (className, right, top, bottom) =>
  shape("rect", { class: className, x: LEFT, y: top, width: right - LEFT, height: bottom - top });

/**
 * @param {Review} review
 * @param {Play} play
 * @param {boolean} done
 * @param {(index: number) => void} onPick Gets the card that was pointed at.
 */
export function chart(review, play, done, onPick) {
  const known = review.all_seen.flatMap((tricks, cards) => (tricks === null ? [] : [{ cards, tricks }]));
  const values = [5, 8, ...[...known, ...review.cards].map(({ tricks }) => tricks)];
  const [least, most] = [Math.floor(Math.min(...values)), Math.ceil(Math.max(...values))];
  const [worst, best] = play === "low" ? [most + 1, least - 1] : [least - 1, most + 1];
  /** @param {number} tricks */
  const yOf = (tricks) => BOTTOM - ((BOTTOM - TOP) * (tricks - worst)) / (best - worst);

  const levels = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  const frame = [
    band("winning", RIGHT, TOP, yOf(6.5)),
    band("losing", RIGHT, yOf(6.5), BOTTOM),
    ...levels.flatMap((tricks) => [
      line(
        "level",
        [LEFT, RIGHT].map((x) => [x, yOf(tricks)]),
      ),
      label("tick", LEFT / 2 - 1, yOf(tricks) + 4, tricks),
    ]),
    ...Array.from({ length: 13 }, (_, trick) => label("tick", xOf(4 * trick + 2), BOTTOM + 16, trick + 1)),
    label("zone", RIGHT - 4, TOP + 12, "Winning"),
    label("zone", RIGHT - 4, BOTTOM - 4, "Losing"),
  ];
  const firstKnown = known[0]?.cards ?? 52;
  const unknown = done && firstKnown > 0 ? [band("unknown", xOf(firstKnown), TOP, BOTTOM)] : [];
  const expected = review.cards.map(({ index, tricks }) => [xOf(index + 1), yOf(tricks)]);
  const dots = review.cards.map(({ index, tricks, verdict }) => {
    const [cx, cy] = [xOf(index + 1), yOf(tricks)];
    if (verdict !== "mistake") return shape("circle", { class: "dot", cx, cy, r: 3.5 });
    return shape("g", { class: "slip" }, shape("circle", { cx, cy, r: 8 }), label("", cx, cy + 4.5, "!"));
  });
  const allSeen = line(
    "all-seen",
    known.map(({ cards, tricks }) => [xOf(cards), yOf(tricks)]),
  );
  const cursor = shape("line", { class: "cursor", y1: TOP, y2: BOTTOM });
  const attributes = {
    class: "chart",
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": summary(review),
  };
  const root = shape(
    "svg",
    attributes,
    ...frame,
    ...unknown,
    cursor,
    allSeen,
    line("expected", expected),
    ...dots,
  );
  root.addEventListener("click", (event) => {
    const { left, width } = root.getBoundingClientRect();
    const cards = (52 * (((event.clientX - left) * WIDTH) / width - LEFT)) / (RIGHT - LEFT);
    // A finger is wider than a card, so one of the seat's own wins when it is near.
    const own = review.cards.find(({ index }) => Math.abs(index + 1 - cards) <= 1);
    onPick(own?.index ?? Math.max(0, Math.min(51, Math.round(cards) - 1)));
  });
  return root;
}

/**
 * @param {Element} within
 * @param {number} cards
 */
export function moveCursor(within, cards) {
  const cursor = within.querySelector(".cursor");
  if (cursor) setAttributes(cursor, { x1: xOf(cards), x2: xOf(cards) });
}

/** @param {Review} review */
const summary = ({ all_seen }) =>
  `Chart of tricks with all cards seen: ${all_seen[0] ?? "unknown"} at the start, and ${all_seen[52] ?? "unknown"} at the end.`;
