// Where the pages and files are, and what this page's own address means. Only `host.js` knows other addresses.

/** @import { Seat } from "./protocol.js" */

/** What the host puts before a page's path: nothing, on a server. */
const PREFIX = document.querySelector("meta[name=whist-pages]")?.getAttribute("content") ?? "";

/** @type {(table: string, number: number, seat?: Seat) => string} */
const hand = (table, number, seat) => `${PREFIX}/t/${table}/hands/${number}${seat ? `?seat=${seat}` : ""}`;

export const address = {
  first: `${PREFIX}/`,
  home: `${PREFIX}/home`,
  play: `${PREFIX}/play`,
  deals: `${PREFIX}/deals`,
  daily: `${PREFIX}/daily`,
  device: `${PREFIX}/device`,
  learn: `${PREFIX}/learn`,
  lesson: (/** @type {string} */ id) => `${PREFIX}/learn/${id}`,
  puzzles: `${PREFIX}/puzzles`,
  puzzlesOnPrinciple: (/** @type {string} */ id) => `${PREFIX}/puzzles?principle=${id}`,
  ownMistakes: `${PREFIX}/puzzles?own`,
  ladder: `${PREFIX}/ladder`,
  table: (/** @type {string} */ id) => `${PREFIX}/t/${id}`,
  hand,
  matchReview: (/** @type {string} */ id) => `${PREFIX}/t/${id}/review`,
  /** @type {(table: string, number: number, seat: Seat, place: number | "bid") => string} */
  attempt: (table, number, seat, place) => `${hand(table, number, seat)}&try=${place}`,
  dailyResults: (/** @type {string} */ day) => `${PREFIX}/daily/${day}`,
  challenge: (/** @type {string} */ link) => `${PREFIX}/challenge/${link}`,
  /** @type {(table: string, number: number) => string} Makes a challenge of a hand. */
  sendChallenge: (table, number) => `${hand(table, number)}/challenge`,
  /** A club's night, for someone who has picked a name there. */
  night: (/** @type {string} */ id) => `${PREFIX}/night/${id}`,
  /** A group's lasting link. */
  group: (/** @type {string} */ key) => `${PREFIX}/g/${key}`,
  player: (/** @type {number} */ id) => `${PREFIX}/players/${id}`,
  signIn: (/** @type {string} */ next) => `${PREFIX}/sign-in?next=${next}`,
  signUp: (/** @type {string} */ next) => `${PREFIX}/sign-up?next=${next}`,
  /** A file, by its path in `web/`. */
  file: (/** @type {string} */ path) => new URL(`../${path}`, import.meta.url).href,
};

/**
 * An address in full, for someone else to open.
 * @param {string} page
 * @param {string | null} origin Where others reach the host, if not as this page did.
 */
export const shareable = (page, origin) => (origin ? `${origin}${page}` : new URL(page, location.href).href);

/** What this page's address names. Parts that it lacks are empty. */
export function here() {
  const root = new URL(address.first, location.href).href;
  const { pathname, searchParams } = new URL(`./${location.href.slice(root.length)}`, location.origin);
  const [, page = "", table = "", , hand = ""] = pathname.split("/");
  const { seat = null, invitation = null, try: attempt, from } = Object.fromEntries(searchParams);
  return { page, table, hand, seat, invitation, attempt, from, query: searchParams };
}
