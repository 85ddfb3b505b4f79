// How the host is reached. Here it is a server; the offline app puts `offline/transport.js` in this file's place.

/** @import { Command, Message } from "./protocol.js" */

export const UNREACHABLE = "The server cannot be reached.";

/**
 * Like `fetch`, for a path from the host's root or for the address of one of its pages.
 * @type {(address: string, options?: RequestInit) => Promise<Response>}
 */
export const request = (address, options) => fetch(address, options);

/** Browsers offer a service worker only over HTTPS and on localhost; the game needs none. */
export function installWorker() {
  navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
}

/**
 * @typedef {object} Line An open connection to a table.
 * @property {(command: Command) => void} send
 * @property {() => void} close After this, nothing more is heard from it.
 */

/**
 * @param {{table: string, tab: number, resume: boolean, invitation: string | null}} caller
 * @param {(message: Message) => void} onMessage
 * @param {() => void} onLost
 * @returns {Line}
 */
export function openLine({ table, tab, resume, invitation }, onMessage, onLost) {
  const url = new URL(`/t/${table}/socket?tab=${tab}${resume ? "&resume=true" : ""}`, location.href);
  if (invitation) url.searchParams.set("invitation", invitation);
  url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
  const socket = new WebSocket(url);
  socket.onmessage = (event) => onMessage(JSON.parse(event.data));
  socket.onclose = onLost;
  return {
    send: (command) => socket.send(JSON.stringify(command)),
    close() {
      socket.onmessage = socket.onclose = null;
      socket.close();
    },
  };
}
