// From the end of a match to its review, which fills in by itself, and on to the profile.

import { test } from "node:test";
import { assertAccessible, PHONE } from "./harness/browser.js";
import { playMatch, sitDown } from "./harness/table.js";

test("the last score sheet leads to the match's review, and that to the player's progress", async (t) => {
  const table = { rules: { preset: "classic", hands: 1 } };
  const { page } = await sitDown(t, { device: PHONE, table });
  await playMatch(page);
  await page.getByRole("link", { name: "Review the match" }).click();
  await page.getByRole("status").filter({ hasText: "has gone over your hands" }).waitFor();
  await page.getByRole("link", { name: /^Hand 1 (No mistake|[\d.]+ points lost)$/ }).waitFor();
  await assertAccessible(page);

  await page.getByRole("link", { name: "My progress" }).click();
  await page.getByText("In your last hand.").waitFor();
  await assertAccessible(page);
});
