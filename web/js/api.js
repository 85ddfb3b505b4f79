// The server's JSON routes. A failure throws an Error whose message is a sentence for the player.

/** @import { Catalogue, Created, Me, NewTable, Profile, ServerInfo, Settings } from "./protocol.js" */
/** @import { FoundDeal, Replay, ReviewState, Seat } from "./protocol.js" */

export const UNREACHABLE = "The server cannot be reached.";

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
  const response = await fetch(`/api/${route}`, body && post).catch(() => {
    throw new Error(UNREACHABLE);
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Error(answer?.message ?? UNREACHABLE);
  return answer;
}

/** @type {() => Promise<Catalogue>} */
export const fetchCatalogue = () => call("catalogue");

/** @type {(profile: Profile) => Promise<Me>} */
export const saveProfile = (profile) => call("profile", profile);

/** @type {(settings: Settings) => Promise<unknown>} */
export const saveSettings = (settings) => call("settings", settings);

/** @type {(open: boolean) => Promise<ServerInfo>} */
export const openNetwork = (open) => call("network", { open });

/** @type {() => Promise<unknown>} */
export const quit = () => call("quit", {});

/** @type {(table: string, hand: string) => Promise<Replay>} */
export const fetchReplay = (table, hand) => call(`replay/${table}/${hand}`);

/** @type {(table: string, hand: number, seat: Seat) => Promise<ReviewState>} */
export const fetchReview = (table, hand, seat) => call(`review/${table}/${hand}/${seat}`);

/** @type {(file: Blob) => Promise<FoundDeal[]>} */
export const readDeals = (file) => call("deals", file);

/**
 * Makes a table and goes to it.
 * @param {NewTable} table
 */
export async function goToNewTable(table) {
  /** @type {Created} */
  const { id } = await call("tables", table);
  location.assign(`/t/${id}`);
}
