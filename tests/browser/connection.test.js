// One player's match outlives reloads, crashes, dead sockets and second tabs.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, OUTAGE, until } from "./harness/browser.js";
import {
  button,
  cardsHeld,
  make,
  nextOffer,
  playHand,
  playToMidTrick,
  rush,
  sitDown,
  snapshot,
  TOP_CARDS,
} from "./harness/table.js";

test("the match goes on from the same card after a reload and after a kill", async (t) => {
  const { page, server } = await sitDown(t, { device: { expectedErrors: OUTAGE } });
  await playToMidTrick(page);
  const before = await snapshot(page);
  await page.reload();
  assert.deepEqual(await snapshot(page), before);

  await server.kill();
  const warning = page.getByRole("status").getByText("The server cannot be reached");
  await warning.waitFor();
  await assertAccessible(page);
  await server.start();
  await warning.waitFor({ state: "detached" });
  assert.deepEqual(await snapshot(page), before);

  await server.kill();
  await rush(button(page, before.offer));
  await server.start();
  await button(page, before.offer).waitFor({ state: "detached" });
  await playHand(page);
});

test("a move is made exactly once, whether it or its answer is lost", async (t) => {
  const { page } = await sitDown(t, { table: { practice: TOP_CARDS } });
  /** @type {"move" | "answer" | "silence" | null} */
  let fault = null;
  await page.routeWebSocket(/socket/, (socket) => {
    const upstream = socket.connectToServer();
    let deaf = false;
    upstream.onMessage((message) => {
      if (!deaf) socket.send(message);
      else if (message.includes('"ack"')) socket.close();
    });
    socket.onMessage((message) => {
      const now = message.includes('"play"') ? fault : null;
      if (now) fault = null;
      deaf ||= now === "answer";
      if (now === "move") socket.close();
      else if (now !== "silence") upstream.send(message);
    });
  });
  await page.clock.install();
  await page.reload();
  await nextOffer(page);
  await make(page, "Grand");

  for (const [index, kind] of /** @type {const} */ (["move", "answer", "silence"]).entries()) {
    const card = await nextOffer(page);
    fault = kind;
    await rush(button(page, card));
    await until("the move is sent", () => fault === null);
    if (kind === "silence") await page.clock.fastForward(11_000);
    await button(page, card).waitFor({ state: "detached" });
    await nextOffer(page);
    assert.equal((await cardsHeld(page)).length, 12 - index, `after a lost ${kind}`);
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});

test("a second tab takes over, and the first can take the seat back", async (t) => {
  const { page } = await sitDown(t);
  await playToMidTrick(page);
  const before = await snapshot(page);
  const second = await page.context().newPage();
  await second.goto(page.url());
  assert.deepEqual(await snapshot(second), before);
  await button(page, "Play here").waitFor();
  await assertAccessible(page);

  await button(page, "Play here").click();
  await button(second, "Play here").waitFor();
  await make(page, await nextOffer(page));
});

test("the page reloads itself for a new build, but only once", async (t) => {
  const { page } = await sitDown(t);
  await page.routeWebSocket(/socket/, (socket) => {
    socket
      .connectToServer()
      .onMessage((message) => socket.send(String(message).replace(/"build":"\w+"/, '"build":"newer"')));
  });
  let loads = 0;
  page.on("domcontentloaded", () => {
    loads += 1;
  });
  await page.reload({ waitUntil: "commit" });
  await until("the page is loaded again", () => loads === 2);
  await button(page, "Grand").click();
  await button(page, "Grand").waitFor({ state: "detached" });
  assert.equal(loads, 2);
});
