// An organiser starts a club, and begins its nights by pasting and by ticking.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, newPage, PHONE } from "./harness/browser.js";
import { startServer } from "./harness/server.js";

const NAMES = ["Åse", "Bo", "Cy", "Di", "Ed"];

test("an organiser pastes names for one night, corrects it by sheet, and ticks pairs for the next", async (t) => {
  const server = await startServer(t);
  const page = await newPage(t, server, PHONE);
  const press = (name) => page.getByRole("button", { name }).or(page.getByRole("link", { name })).click();
  await page.goto("/clubs");
  await page.getByLabel("The club’s name").fill("Lakeside");
  await press("Start the club");
  await press("Start a night");
  await page.getByLabel("Type or paste the names").fill(NAMES.join("\n"));
  await page.getByText("5 players at one table, with 1 sitting out each round.").waitFor();
  await assertAccessible(page);
  await press("Begin");
  await page.getByRole("button", { name: "Start round 1" }).waitFor();

  const watcher = await newPage(t, server);
  await watcher.goto(page.url());
  const [north, south, east, west] = await page.locator(".seating bdi").allTextContents();
  const out = NAMES.find((name) => ![north, south, east, west].includes(name));
  const sheet = `round;table;north;east;south;west;ns;ew\n1;1;${north};${east};${south};${west};5;2\n1;out;${out};;;;;`;
  await press("Change this night");
  await page
    .getByLabel("The sheet")
    .setInputFiles({ name: "a.csv", mimeType: "text/csv", buffer: Buffer.from(sheet, "latin1") });
  await press("Bring it in");
  await page.getByText("The sheet has been brought in.").waitFor();
  await watcher.getByRole("row", { name: `3 ${out} 3.5` }).waitFor();
  await assertAccessible(page);

  await press("Back to the club");
  await press("Start a night");
  await page.getByRole("radio", { name: "Pairs" }).check();
  for (const name of ["Ed", "Bo", "Åse", "Cy"])
    await page.getByRole("checkbox", { name, exact: true }).check();
  assert.equal(await page.getByRole("textbox", { name: "The pairs" }).inputValue(), "Ed & Bo\nÅse & Cy");
  await press("Begin");
  await page.getByText(/Ed & Bo|Bo & Ed/).waitFor();

  await press("Back to the club");
  await press("Start a night");
  await press("As last time");
  assert.equal(await page.getByRole("textbox", { name: "The pairs" }).inputValue(), "Ed & Bo\nÅse & Cy\n");
});
