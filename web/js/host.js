// What is asked of the host, be it a server or the offline app's worker. Only `transport.js` knows which.
// A request that fails throws an Error whose message is a sentence for the player.

import { address } from "./addresses.js";
import { request, UNREACHABLE } from "./transport.js";

/** @import { Catalogue, Created, Me, NewTable, ProfileChange, ServerInfo, Settings } from "./protocol.js" */
/** @import { FoundDeal, Judging, Mark, Replay, ReviewState, Rung, Seat, Setup } from "./protocol.js" */
/** @import { CardReview, ShowMe, Spot } from "./protocol.js" */
/** @import { LessonPage, PuzzlePage } from "./protocol.js" */

export { installWorker, openLine, UNREACHABLE } from "./transport.js";

/**
 * @param {string} route
 * @param {object} [body] Makes it a POST.
 */
async function call(route, body) {
  const post = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  };
  const response = await request(`/api/${route}`, body && post).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.message ?? UNREACHABLE);
  return answer;
}

/** @type {() => Promise<Catalogue>} */
export const fetchCatalogue = () => call("catalogue");

/** @type {(setup: Setup, daily: boolean) => Promise<string>} The markup of the rules at a table. */
export const fetchRules = (setup, daily) =>
  call(`rules?setup=${encodeURIComponent(JSON.stringify(setup))}&daily=${daily}`);

/** @type {(profile: ProfileChange) => Promise<Me>} */
export const saveProfile = (profile) => call("profile", profile);

/** @type {(changes: Partial<Settings>) => Promise<Me>} All that is not named stays as the host has it. */
export const saveSettings = (changes) => call("settings", changes);

/** @type {() => Promise<string[]>} The player's unfinished matches, with the newest first. None on a failure. */
export const fetchUnfinished = () => call("unfinished").catch(() => []);

/** @type {() => Promise<Rung | null>} Null at the top of the ladder. */
export const fetchNextRung = () => call("ladder");

/** @type {(open: boolean, address?: string) => Promise<ServerInfo>} */
export const openNetwork = (open, address) => call("network", { open, address });

/** @type {() => Promise<{name: string, address: string}[]>} This computer's, the likeliest first. */
export const fetchNetworks = () => call("network");

/** @typedef {{code: string, origin: string, minutes: number}} TransferOffer */
/** @typedef {"offered" | "asked" | "confirmed" | "cancelled" | "expired"} TransferStage */

/** @type {(table?: string) => Promise<TransferOffer | null>} Null until the home network is invited. */
export const offerTransfer = (table) => call("transfers", { table });

/** @type {(code: string) => Promise<TransferStage>} */
export const fetchTransferStage = (code) => call(`transfers/${code}`);

/** @type {(code: string, number: string) => Promise<TransferStage>} */
export const confirmTransfer = (code, number) => call(`transfers/${code}/confirm`, { number });

/** @type {(code: string) => Promise<unknown>} */
export const cancelTransfer = (code) => call(`transfers/${code}/cancel`, {});

/** The source of an image of the link for the new device. */
export const transferQrCode = (/** @type {string} */ code) => `/api/transfers/${code}/qr.svg`;

/** @type {() => Promise<boolean>} Whether the old device has yet to answer this one. */
export const isWaitingToArrive = () => call("arriving");

/** @type {() => Promise<unknown>} */
export const quit = () => call("quit", {});

/** @type {(table: string, hand: string) => Promise<Replay>} */
export const fetchReplay = (table, hand) => call(`replay/${table}/${hand}`);

/** @type {(table: string, hand: number, seat: Seat) => Promise<ReviewState>} */
export const fetchReview = (table, hand, seat) => call(`review/${table}/${hand}/${seat}`);

/** @type {(mark: Mark) => Promise<unknown>} A newcomer becomes a guest. */
export const markLearnt = (mark) => call("learning", mark);

/** @type {(table?: string) => Promise<Judging>} Has the player's hands judged: a match's, or the latest. */
export const judgeHands = (table) => call(table ? `review/own/${table}` : "review/own");

/** @type {(spot: Spot, card: string) => Promise<CardReview>} */
export const judgeCard = (spot, card) => call("coach/judge", { spot, card });

/** @type {(spot: Spot, better: string, other: string) => Promise<ShowMe>} */
export const fetchShowMe = (spot, better, other) => call("coach/show-me", { spot, better, other });

/** @type {(id: string) => Promise<LessonPage>} */
export const fetchLesson = (id) => call(`lessons/${id}`);

/** @type {(wish: URLSearchParams) => Promise<PuzzlePage>} */
export const fetchPuzzle = (wish) => call(`coach/puzzle?${wish}`);

/** @type {(id: string, other: string) => Promise<ShowMe>} A puzzle's answer, played out beside another card. */
export const fetchPuzzleShown = (id, other) => call(`coach/puzzles/${id}/${other}`);

/** @type {(file: Blob) => Promise<FoundDeal[]>} */
export const readDeals = (file) => call("deals", file);

/** @type {Map<string, string>} */
const keys = new Map();
addEventListener("pageshow", () => keys.clear());

/**
 * The same for one request for as long as the page is shown, so that the host makes one table of it.
 * @param {unknown} wish
 */
export function keyOf(wish) {
  const text = JSON.stringify(wish);
  const key = keys.get(text) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
  keys.set(text, key);
  return key;
}

/**
 * Makes a table and goes to it.
 * @param {NewTable} table
 */
export async function goToNewTable(table) {
  /** @type {Created} */
  const { id } = await call("tables", { ...table, key: keyOf(table) });
  location.assign(address.table(id));
}

/** Whether the host can be reached. */
export const isUp = () =>
  request("/healthz").then(
    (answer) => answer.ok,
    () => false,
  );

/**
 * The rows of the list of open tables, as markup; null if they do not come in time.
 * @param {number} patience Milliseconds.
 */
export const fetchLobby = (patience) =>
  request("/lobby", { signal: AbortSignal.timeout?.(patience) })
    .then((answer) => (answer.ok ? answer.text() : null))
    .catch(() => null);

/**
 * A page's markup as it is now.
 * @param {string} href
 */
export async function fetchPage(href) {
  const answer = await request(href).catch(() => null);
  if (!answer?.ok) throw new Error(UNREACHABLE);
  return answer.text();
}

/**
 * What a link would download, under the name that the host gives it.
 * @param {string} href
 */
export async function fetchFile(href) {
  const answer = await request(href).catch(() => null);
  if (!answer?.ok) throw new Error(UNREACHABLE);
  const name = answer.headers.get("Content-Disposition")?.split('"')[1] ?? "whist.json";
  const contents = await answer.blob();
  return new File([contents], name, { type: contents.type.split(";")[0] ?? "" });
}

/**
 * The source of an image of the address of a table or a group. The link is named so that a new address gets a new image.
 * @type {(page: string, link: string) => string}
 */
export const qrCode = (page, link) => `${page}/qr.svg?of=${encodeURIComponent(link)}`;

/**
 * Makes a link save a match's record.
 * @type {(link: HTMLAnchorElement, table: string) => HTMLAnchorElement}
 */
export const savingRecord = (link, table) =>
  Object.assign(link, { href: `${address.table(table)}/record.json`, download: `whist-${table}.json` });

/**
 * Makes a link save a hand as a PBN file.
 * @type {(link: HTMLAnchorElement, table: string, hand: number) => HTMLAnchorElement}
 */
export const savingHand = (link, table, hand) =>
  Object.assign(link, { href: `${address.hand(table, hand)}/hand.pbn` });
