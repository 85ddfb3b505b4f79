// Keeping the screen on during a match. Browsers offer this only over HTTPS or on the same machine, and let go
// whenever the tab is hidden. WebKit grants it only just after a tap, so each tap asks again until it is held.

import { state } from "./state.js";

/** @type {WakeLockSentinel | undefined} */
let lock;
let asking = false;
let wasNeeded = false;

const isNeeded = () => state.table?.stage === "playing" && !document.hidden;

async function ask() {
  if (asking || !isNeeded() || (lock && !lock.released)) return;
  asking = true;
  lock = await navigator.wakeLock?.request("screen").catch(() => undefined);
  asking = false;
  if (!isNeeded()) lock?.release();
}

/** Runs after every update. */
export function keepAwake() {
  if (wasNeeded === isNeeded()) return;
  wasNeeded = !wasNeeded;
  if (wasNeeded) ask();
  else lock?.release();
}

document.addEventListener("visibilitychange", keepAwake);
for (const type of ["pointerup", "click", "keydown"]) addEventListener(type, ask, { capture: true });
