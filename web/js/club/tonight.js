// Whoever is at a club's night is led to their next table, from whichever page they pass the time on.

import { address } from "../addresses.js";
import { follow } from "./follow.js";

const KEY = "night";

/**
 * For the other pages of this tab.
 * @param {string} night
 * @param {string} place The id of a table, or else `round-N` or `none`.
 */
export function rememberPlace(night, place) {
  try {
    if (place === "none") sessionStorage.removeItem(KEY);
    else sessionStorage.setItem(KEY, `${night} ${place}`);
  } catch {
    // With storage blocked, only the night's own pages lead on.
  }
}

function recall() {
  try {
    return sessionStorage.getItem(KEY)?.split(" ") ?? [];
  } catch {
    return [];
  }
}

/**
 * @param {string} night
 * @param {string} seen
 * @param {(place: string, isAwaited: boolean) => void} onNews An organiser is awaited once every result is in.
 */
export const followPlace = (night, seen, onNews) =>
  follow(`${address.night(night)}/place`, seen, (answer) => {
    const [place = "none", awaited] = answer.split(".");
    onNews(place, Boolean(awaited));
    rememberPlace(night, place);
  });

/** @param {string} night */
export const goToPlace = (night) => location.assign(`${address.night(night)}/table`);

/** @param {string} place */
const isTable = (place) => !/^(none$|round-)/.test(place);

/**
 * Asks once, and says whether the player is now on the way to a table that is not `seen`.
 * @param {string} night
 * @param {string} seen
 */
export async function goIfCalled(night, seen) {
  const answer = await fetch(`${address.night(night)}/place?seen=0`, { cache: "no-store" });
  const [place = "none"] = answer.ok ? (await answer.text()).split(".") : [];
  const isCalled = place !== seen && isTable(place);
  if (isCalled) goToPlace(night);
  return isCalled;
}

export async function followTonight() {
  const [night, seen] = recall();
  if (!night || !seen) return;
  await followPlace(night, seen, (place) => {
    if (place !== recall()[1] && isTable(place)) goToPlace(night);
  });
  rememberPlace(night, "none");
}
