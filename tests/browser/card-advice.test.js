// The guide's advice is true of the cards that the player holds.

import assert from "node:assert/strict";
import { test } from "node:test";
import { cardAdvice } from "../../web/js/table/card-advice.js";

test("the guide offers to win or duck a trick only where a card can", () => {
  /** @type {["high" | "low", string, string, RegExp][]} With hearts as trumps in a high hand. */
  const cases = [
    ["high", "S5 SA HT", "H2 H9 C4", /trumps are too low/],
    ["high", "S5 SA HT", "H2 HJ C4", /A higher trump can win/],
    ["high", "S5", "H2 C4", /A trump can win/],
    ["high", "SA S5", "H2 C4", /partner is winning/],
    ["high", "S5 H2 S9", "H3 C4", /partner is winning/],
    ["high", "S5 S3", "SK S6", /may be beaten: play high/],
    ["high", "S5 S3", "H2 C4", /may be beaten: a trump/],
    ["high", "S5 S3", "S4 S2", /partner is winning/],
    ["high", "S2 S5 S3", "SK S6", /partner is winning/],
    ["high", "S5 SK H2", "SA S2", /must play the suit.*cannot win/],
    ["high", "ST", "SJ S2", /A higher card can win/],
    ["high", "ST", "CA D2", /none of that suit.*cannot win/],
    ["low", "S5 CA", "S4 SK", /Stay just under/],
    ["low", "S5 CA", "S6 SK", /you may take/],
    ["low", "S5 S2 S3", "S6 SK", /you will take/],
    ["low", "S5", "HA C2", /cannot take/],
  ];
  for (const [play, trick, legal, advice] of cases) {
    const contract = { play, trump: play === "high" ? /** @type {const} */ ("H") : null };
    assert.match(cardAdvice(contract, trick.split(" "), legal.split(" ")), advice);
  }
});
