// How the host is reached in the offline app, where it is a worker. This takes the place of `js/transport.js`.

import { createEngine } from "./engine.js";

/** @import * as Server from "../js/transport.js" */

/** What `Addresses::in_folder` puts before a page's path. */
const PREFIX = "./?";

export const UNREACHABLE = "The game has stopped for a moment.";

const game = createEngine();
/** A review's steps and the coach's searches are long, and nothing else may wait for one. */
const reviews = createEngine();

/**
 * The path and query that an address names, or null if it is not one of the game's.
 * @param {string} address
 */
export function targetOf(address) {
  const [url, root] = [new URL(address, location.href), new URL(`${PREFIX}/`, location.href)];
  return url.href.startsWith(root.href) ? url.search.slice(1) : null;
}

/** @type {typeof Server.request} */
export async function request(address, options) {
  const target = targetOf(address) ?? address;
  const sent = options?.method?.toUpperCase() === "POST" ? new Response(options.body) : undefined;
  const bytes = sent && new Uint8Array(await sent.arrayBuffer());
  const engine = /^\/api\/(review|coach)\//.test(target) ? reviews : game;
  const [status, headers, body] = await engine.call("request", target, bytes);
  return new Response(body, { status, headers });
}

/** @type {typeof Server.installWorker} `keeping.js` does it, on every page. */
export function installWorker() {}

let sockets = 0;
const ignoreCrash = () => {};

/** @type {typeof Server.openLine} */
export function openLine({ table, tab, resume }, onMessage, onLost) {
  sockets += 1;
  const socket = sockets;
  game.lines.set(socket, (message) => (message === undefined ? onLost() : onMessage(JSON.parse(message))));
  game.call("connect", socket, table, tab, resume).catch(ignoreCrash);
  return {
    send: (command) => void game.call("command", socket, JSON.stringify(command)).catch(ignoreCrash),
    close() {
      game.lines.delete(socket);
      if (game.isRunning()) game.call("disconnect", socket).catch(ignoreCrash);
    },
  };
}
