// Flights. An element is first put where it belongs and then flown in from where it was, so an animation
// that is cut short, or a screen that turns, leaves nothing out of place.

const EASE_OUT = "cubic-bezier(.2, .7, .25, 1)";

/** Anything shorter would be over within a frame or two. */
const SHORTEST = 40;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {number} duration */
export const canMove = (duration) => duration >= SHORTEST && !reducedMotion.matches && !document.hidden;

/**
 * The keyframe that puts an element over `place`.
 * @param {HTMLElement} element
 * @param {DOMRect} place
 */
function over(element, place) {
  const own = element.getBoundingClientRect();
  const x = place.x + place.width / 2 - own.x - own.width / 2;
  const y = place.y + place.height / 2 - own.y - own.height / 2;
  return { translate: `${x}px ${y}px`, scale: String(Math.min(1.3, place.height / (own.height || 1))) };
}

/**
 * @param {HTMLElement} element
 * @param {DOMRect} from
 * @param {number} duration
 */
export function flyIn(element, from, duration) {
  if (!canMove(duration)) return;
  element.animate([{ ...over(element, from), rotate: "0deg", offset: 0 }], { duration, easing: EASE_OUT });
}

/**
 * Flies an element away and removes it.
 * @param {HTMLElement} element
 * @param {DOMRect} to
 * @param {number} duration
 * @param {DOMRect} [gatherOn] A place to pass through first.
 */
export function flyOut(element, to, duration, gatherOn) {
  if (!canMove(duration)) return element.remove();
  element.classList.add("leaving");
  element.ariaHidden = "true";
  const gather = gatherOn
    ? [{ ...over(element, gatherOn), scale: "1", offset: 0.35, easing: "ease-in" }]
    : [];
  const frames = [...gather, { opacity: 1, offset: 0.8 }, { ...over(element, to), opacity: 0 }];
  const flight = element.animate(frames, { duration, easing: "ease-in-out", fill: "forwards" });
  flight.onfinish = flight.oncancel = () => element.remove();
}

/**
 * Turns a card over that already shows its face.
 * @param {HTMLElement} element
 * @param {HTMLElement} back Covers the face for the first half of the turn.
 * @param {number} duration
 */
export function turnOver(element, back, duration) {
  if (!canMove(duration)) return;
  element.append(back);
  element.animate({ scale: ["1 1", "0 1.08", "1 1"] }, { duration, easing: "ease-in-out" });
  const cover = back.animate(
    { opacity: [1, 0] },
    { duration, easing: "steps(2, jump-none)", fill: "forwards" },
  );
  cover.onfinish = cover.oncancel = () => back.remove();
}

/**
 * Deals cards one after another, all within `duration`.
 * @param {HTMLElement[]} cards
 * @param {DOMRect} from
 * @param {number} duration
 */
export function dealOut(cards, from, duration) {
  const flight = duration / 4;
  if (!canMove(flight)) return;
  const starts = cards.map((card) => over(card, from));
  for (const [index, card] of cards.entries()) {
    card.animate(
      [
        { ...starts[index], opacity: 0, offset: 0 },
        { opacity: 1, offset: 0.1 },
      ],
      {
        duration: flight,
        delay: ((duration - flight) * index) / cards.length,
        easing: EASE_OUT,
        fill: "backwards",
      },
    );
  }
}
