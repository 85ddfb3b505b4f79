// A duplicate mixer of nine, with everyone at home: one link, and each is led from table to table.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE, post, signUp } from "./harness/browser.js";
import { keepPicture } from "./harness/screens.js";
import { startServer } from "./harness/server.js";
import { QUICK, rush } from "./harness/table.js";

const NAMES = ["Al", "Bo", "Cy", "Di", "Ed", "Fay", "Gus", "Hal", "Åse"];
const [ROUNDS, HANDS] = [2, 1];

const control = (page, name) => page.getByRole("button", { name }).or(page.getByRole("link", { name }));
const go = (part, name, page = part) => Promise.all([page.waitForEvent("load"), rush(control(part, name))]);

async function look(page, name) {
  await assertAccessible(page);
  await keepPicture(`online night ${name}`, () => page.screenshot({ fullPage: true }));
}

/** Runs in the page, so that eight tables' worth of moves need no round trips. */
function playTheHand(call) {
  return new Promise((done) => {
    const timer = setInterval(() => {
      if (document.querySelector(".sheet:not([hidden]) a.primary")) done(clearInterval(timer));
      const offered = `main [data-key="${call}"], [aria-label="Your hand"] [aria-disabled="false"]`;
      if (!document.querySelector("[data-sending]")) document.querySelector(offered)?.click();
    }, 100);
  });
}

/** Each side's net points on each deal, less the mean of those who held the same cards. */
function standingsFrom(rounds) {
  const scores = new Map(NAMES.map((name) => [name, 0]));
  for (const records of rounds) {
    const net = records.map(({ points }) => points.NS - points.EW);
    const mean = (net[0] + net[1]) / 2;
    // The round's mean, which one who sits out gets, is zero.
    for (const [table, { names }] of records.entries())
      for (const [seat, name] of Object.entries(names))
        scores.set(name, scores.get(name) + (net[table] - mean) * ("NS".includes(seat) ? 1 : -1));
  }
  const place = (score) => 1 + [...scores.values()].filter((other) => other > score).length;
  return [...scores].map(([name, score]) => [place(score), name, score + 0]).sort();
}

test("an online duplicate mixer of nine comes to the standings that its replays give", async (t) => {
  const server = await startServer(t, { central: true });
  const organiser = await newPage(t, server);
  await organiser.goto("/sign-up?next=/clubs");
  await signUp(organiser, "Olga");
  await organiser.getByLabel("The club’s name").fill("Lakeside");
  await go(organiser, "Start the club");
  await go(organiser, "Start a night");
  await organiser.getByRole("radio", { name: /^Mixer/ }).check();
  await organiser.getByRole("radio", { name: /^Online/ }).check();
  await organiser.locator("[name=names]").fill(NAMES.join("\n"));
  await organiser.getByLabel("Hands in a round").fill(String(HANDS));
  await organiser.getByLabel("Rounds").fill(String(ROUNDS));
  await organiser.getByLabel("Duplicate").check();
  await look(organiser, "form");
  await go(organiser, "Begin");
  const link = await organiser.getByLabel("Send this to everyone").inputValue();
  const night = link.replace(/\/play$/, "");

  const phones = [];
  for (const name of NAMES) {
    const phone = await newPage(t, server, { ...PHONE, reducedMotion: "reduce" });
    await phone.goto(link);
    if (name === "Cy") await look(phone, "names");
    await go(phone, new RegExp(`^${name}$`));
    if (name === "Cy") await look(phone, "question");
    await go(phone, "Yes, that’s me");
    await post(phone, "/api/settings", QUICK);
    if (name === "Cy") await Promise.all([look(phone, "waiting"), look(organiser, "gathering")]);
    phones.push(phone);
  }
  await organiser.getByText("9 of 9 have joined.").waitFor();

  const rounds = [];
  let browsing = [];
  for (let round = 1; round <= ROUNDS; round++) {
    await go(organiser, `Start round ${round}`);
    const out = await organiser.locator("p", { hasText: "Sitting out" }).first().locator("bdi").textContent();
    const [resting, tables] = [phones[NAMES.indexOf(out)], [[], []]];
    for (const phone of phones.filter((phone) => phone !== resting)) {
      const title = await phone.locator(".bar h1", { hasText: `Round ${round}, table` }).textContent();
      tables[Number(title.at(-1)) - 1].push(phone);
    }
    // Only those with cards are called away from another page.
    if (browsing.includes(resting)) await resting.goto(night);
    await resting.getByText(`${out}, you sit out this round.`).waitFor();
    const ids = tables.map(([phone]) => phone.url().split("/").at(-1));

    await Promise.all(tables[0].map((phone) => phone.evaluate(playTheHand, "Low")));
    // One goes back to the night, and the others stay at the score sheet. All are led on.
    const [early] = tables[0];
    if (round === 1) await look(early, "sheet");
    await go(early, "Back to the night");
    assert.deepEqual(await early.locator("#still-playing b").allTextContents(), ["Table 2"]);
    assert.equal((await early.request.get(`/api/replay/${ids[0]}/1`)).status(), 403);
    if (round === 1) await Promise.all([look(early, "done"), look(organiser, "in play")]);
    // The other call, so that the two tables differ.
    await Promise.all(tables[1].map((phone) => phone.evaluate(playTheHand, "Grand")));
    await go(early.locator("#live > .box").first(), `Compare the deals of round ${round}`, early);
    // Those who pass the time on other pages are led on as well.
    browsing = [early, tables[1][0]];
    if (round === 1) await tables[1][0].goto(`/t/${ids[0]}/hands/1`);
    else await go(early, "Back to the night");

    const replays = await Promise.all(
      ids.map(async (id) => (await early.request.get(`/api/replay/${id}/1`)).json()),
    );
    assert.equal(replays[0].deal, replays[1].deal);
    rounds.push(
      replays.map(({ players, hand }) => ({
        names: Object.fromEntries(Object.entries(players).map(([seat, { name }]) => [seat, name])),
        points: hand.score.points,
      })),
    );
  }

  await go(organiser, "Finish the night");
  for (const phone of phones) await phone.getByRole("heading", { name: "Final standings" }).waitFor();
  const [phone] = phones;
  const rows = await phone
    .locator(".standings tbody tr")
    .evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent)));
  const shown = rows.map(([place, name, score]) => [
    Number(place),
    name,
    Number(score.replace("−", "-")) + 0,
  ]);
  assert.deepEqual(shown.sort(), standingsFrom(rounds));
  await look(phone, "standings");

  await phone.locator("#round-1 summary").click();
  await go(phone, "Compare the deals of round 1");
  await look(phone, "deals");
  await go(phone, "Replay deal 1 at table 2");
  await phone.getByText(rounds[0][1].names.N).filter({ visible: true }).first().waitFor();
});
