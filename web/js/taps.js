// A double tap is one tap, on every page. The second is dropped whatever it lands on: the same button, a
// dialog that has just opened, the next card, or the next page. The keyboard is never held back.

/** A press this soon after a tap ended, and this near it, belongs to that tap. A mouse hardly moves. */
const MILLISECONDS = 400;
const PIXELS = { mouse: 8, finger: 32 };

/** Where a second tap on the same thing means something: selecting a word, or stepping on. */
const REPEATS = "input:not([type=checkbox], [type=radio]), textarea, p, code, [data-repeats]";
const STORED_AS = "whist-last-tap";

/** @type {{x: number, y: number, at: number, repeats?: Element | null | false} | null} */
let last = null;
let isEcho = false;

/** For a tap that asks for another, as one that lifts a card does. */
export function expectSecondTap() {
  last = null;
}

/** By a clock that the next page shares. */
const timeOf = (/** @type {Event} */ event) => performance.timeOrigin + event.timeStamp;

/** @param {Event} event */
const repeating = ({ target }) => target instanceof Element && target.closest(REPEATS);

/** @param {PointerEvent} press */
function belongsToLast(press) {
  if (!last || (last.repeats && last.repeats === repeating(press))) return false;
  const reach = press.pointerType === "mouse" ? PIXELS.mouse : PIXELS.finger;
  const isNear = Math.hypot(press.clientX - last.x, press.clientY - last.y) < reach;
  return isNear && Math.abs(timeOf(press) - last.at) < MILLISECONDS;
}

/** @param {MouseEvent} event */
function dropEcho(event) {
  // Keyboards and screen readers click without a count.
  if (!isEcho || event.detail === 0) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (event.type === "click") isEcho = false;
}

/** @param {() => void} use Throws where the browser's storage is turned off. */
function withStorage(use) {
  try {
    use();
  } catch {}
}

function recall() {
  withStorage(() => {
    last = JSON.parse(sessionStorage.getItem(STORED_AS) ?? "null");
  });
}

const FIRST = { capture: true };
addEventListener(
  "pointerdown",
  (press) => {
    isEcho = belongsToLast(press);
  },
  FIRST,
);
addEventListener(
  "pointerup",
  (tap) => {
    if (!isEcho) last = { x: tap.clientX, y: tap.clientY, at: timeOf(tap), repeats: repeating(tap) };
  },
  FIRST,
);
addEventListener("mousedown", dropEcho, FIRST);
addEventListener("click", dropEcho, FIRST);
addEventListener("keydown", expectSecondTap, FIRST);
addEventListener("pagehide", () =>
  withStorage(() => sessionStorage.setItem(STORED_AS, JSON.stringify(last && { ...last, repeats: null }))),
);
addEventListener("pageshow", ({ persisted }) => persisted && recall());
recall();
