// Plays a hand to its end in a private game, as the page would, and prints the path of the match's record.
// Usage: node --experimental-websocket packaging/play-a-hand.js URL

import assert from "node:assert/strict";

/** @import { Action, Message, Mine } from "../web/js/protocol.js" */

const base = process.argv[2];

/** @type {(path: string, body?: object) => Promise<Response>} */
async function request(path, body) {
  const post = {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(new URL(path, base), body && post);
  if (!response.ok) assert.fail(`${path}: ${response.status} ${await response.text()}`);
  return response;
}

/** @type {(mine: Mine) => Action | undefined} */
function choose({ low, legal: [card] }) {
  if (low) return { type: "bid", bid: low };
  return card ? { type: "play", card } : undefined;
}

/** @param {string} table */
function playHand(table) {
  const socket = new WebSocket(new URL(`/t/${table}/socket`, base).href.replace("http", "ws"));
  let answered = -1;
  return new Promise((resolve, reject) => {
    socket.onclose = () => reject(new Error("the socket closed before the hand was over"));
    socket.onmessage = ({ data }) => {
      /** @type {Message} */
      const message = JSON.parse(data);
      if (message.type === "error") reject(new Error(message.message));
      if (message.type !== "state") return;
      if (message.history?.length) return resolve(socket.close());
      const { position, hand } = message.now;
      const action = hand?.mine && choose(hand.mine);
      if (!action || position === answered) return;
      answered = position;
      socket.send(JSON.stringify({ id: position, position, action }));
    };
  });
}

await request("/api/settings", { speed: "instant" });
const { id } = await (await request("/api/tables", { kind: "computer", computers: { level: 2 } })).json();

// The page's files must be inside the program, since no checkout is near.
const files = (await (await request(`/t/${id}`)).text()).match(/\/static\/[^"]+\.(js|css)/g);
assert.ok(files, "the page names its scripts and styles");
for (const file of files) assert.ok(await (await request(file)).text(), `${file} is empty`);

await playHand(id);
const record = `t/${id}/record.json`;
assert.equal((await (await request(record)).json()).hands[0].plays.length, 52);
console.log(record);
