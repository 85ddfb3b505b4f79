// All that the page knows. It changes only through `update`, after which the page is drawn again.

import { bySeat, SEATS } from "../notation.js";

/** @import * as Protocol from "../protocol.js" */
/** @import { Beat } from "../felt/story.js" */
/** @import { Company } from "../felt/words.js" */

/**
 * What is on the screen, which lags behind the server while cards are moving.
 * @typedef {object} Moment
 * @property {Protocol.Now} now The state that is being acted out.
 * @property {Beat[]} beats Those of its hand that have been shown.
 * @property {Protocol.Score} score
 * @property {boolean} animated
 */

/** @typedef {"connecting" | "open" | "lost" | "replaced" | "missing" | "quit"} Link */

export const state = {
  link: /** @type {Link} */ ("connecting"),
  /** This and the default settings are fetched before any table is drawn. */
  catalogue: /** @type {Protocol.Catalogue} */ ({}),
  /** @type {Protocol.ServerInfo} */
  server: { alone: false, owner: false, central: false, share_origin: null },
  me: /** @type {Protocol.Me | null} */ (null),
  settings: /** @type {Protocol.Settings} */ ({}),
  /** The player's unfinished matches when the page was opened, with the newest first. */
  unfinished: /** @type {string[]} */ ([]),
  table: /** @type {Protocol.TableInfo | null} */ (null),
  history: /** @type {Protocol.FinishedHand[]} */ ([]),
  moment: /** @type {Moment | null} */ (null),
  /** The screen has caught up with the server, so moves may be made. */
  settled: false,
  /** A move has been sent and not yet answered. */
  moving: false,
  lifted: /** @type {string | null} */ (null),
  hint: /** @type {Extract<Protocol.Message, {type: "hint"}> | null} */ (null),
  /** When the clock runs out, by `performance.now()`. */
  deadline: /** @type {number | null} */ (null),
  chat: /** @type {Protocol.ChatLine[]} */ ([]),
  unread: 0,
  /** The page was a player's, and is no longer. */
  signedOut: false,
  /** Someone who could join has chosen only to watch. */
  watching: false,
  /** When the table was last described, by `performance.now()`. */
  toldAt: 0,
  /** The line that has just been said. */
  talk: /** @type {{name?: string, avatar?: string, text: string} | null} */ (null),
  drawer: /** @type {"log" | "chat" | null} */ (null),
};

/** @type {(() => void)[]} */
const listeners = [];

/** @param {() => void} listener */
export function onUpdate(listener) {
  listeners.push(listener);
}

/** @param {Partial<typeof state>} [changes] */
export function update(changes) {
  Object.assign(state, changes);
  for (const listener of listeners) listener();
}

/** @returns {Company} */
export function company() {
  return {
    you: state.table?.you ?? null,
    players: bySeat((seat) => {
      const { name, avatar } = state.table?.seats[seat] ?? { name: "Nobody", avatar: "pine" };
      return { name, avatar };
    }),
  };
}

/** What the table is waiting for from this player, once the screen has caught up. */
export function wanted() {
  const { table, moment, settled } = state;
  const hand = moment?.now.hand;
  if (!settled || !hand || table?.stage !== "playing") return null;
  if (!table.you || !moment.now.awaiting.includes(table.you)) return null;
  if (!hand.contract) return "bid";
  return hand.winners.length === 13 ? "next_hand" : "card";
}

/** Whether a bid or a card is wanted. */
export const isMyTurn = () => wanted() === "bid" || wanted() === "card";

/** The unfinished match that the player has left for this table, if any. */
export function matchLeft() {
  const { table, unfinished } = state;
  const isOwn = table && unfinished.includes(table.id) && ["waiting", "playing"].includes(table.stage);
  if (isOwn) return undefined;
  return unfinished.find((id) => id === table?.origin) ?? unfinished.find((id) => id !== table?.id);
}

export const isHost = () => Boolean(state.me) && state.table?.host?.player === state.me?.id;

/**
 * Those who are seated or on the bench.
 * @param {Protocol.TableInfo} table
 */
export function peopleAt({ seats, group }) {
  const seated = SEATS.flatMap((seat) => {
    const { player, name = "", avatar = "", relation = null } = seats[seat] ?? {};
    return player ? [{ player, name, avatar, relation }] : [];
  });
  return [...seated, ...(group?.bench ?? []).map(({ person }) => person)];
}

export const mySeat = () => (state.table?.you ? state.table.seats[state.table.you] : null);

/** The finished hands whose last trick has been shown. */
export function shownHistory() {
  const { moment, history } = state;
  const current = moment?.now.hand?.number ?? 0;
  const last = moment?.beats.at(-1)?.type === "score" ? current : current - 1;
  return history.filter((hand) => hand.number <= last);
}

/** The hand whose score sheet is up. */
export const scoredHand = () =>
  state.moment?.beats.at(-1)?.type === "score" ? shownHistory().at(-1) : undefined;

export const currentHint = () =>
  isMyTurn() && state.hint?.position === state.moment?.now.position ? state.hint : null;

/** The seconds left for a turn, once there are few enough to matter. */
export function clockReading() {
  const seconds = state.table?.setup.clock ? secondsLeft() : null;
  return seconds !== null && seconds <= 60 ? seconds : null;
}

/** The seconds until the table stops waiting, for the clock or for someone who is away. */
export function secondsLeft() {
  if (state.deadline === null || !state.settled || state.link !== "open") return null;
  return Math.max(0, Math.ceil((state.deadline - performance.now()) / 1000));
}
