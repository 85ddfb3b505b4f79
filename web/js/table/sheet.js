// The score sheet, after each hand and at the end of the match.

import { address } from "../addresses.js";
import { icon, suitSign } from "../deck.js";
import { openDialog } from "../dialog.js";
import { button, fill, h, link, refill, setVariables, spoken } from "../dom.js";
import { isRubber, runningScore, sidesFrom } from "../felt/boards.js";
import { avatarImage } from "../felt/seat.js";
import {
  contractName,
  counted,
  describeResult,
  explainEnding,
  explainScore,
  listed,
  pair,
  sideName,
  signed,
  who,
} from "../felt/words.js";
import { goToNewTable, savingRecord } from "../host.js";
import { clockwise, otherSide, seatsOf, sideOf } from "../notation.js";
import { climb, isOnLadder, ladderSteps } from "./ladder.js";
import { act, move } from "./moves.js";
import { openNewGame } from "./new-game.js";
import { afterRound, backToNight } from "./night.js";
import { attempt } from "./notice.js";
import { absentee, coverButton, resumeButton } from "./prompt.js";
import {
  clockReading,
  company,
  matchLeft,
  mySeat,
  scoredHand,
  shownHistory,
  state,
  wanted,
} from "./state.js";
import { openTally } from "./tally.js";

/** @import { Award, ContestInfo, FinishedHand, Seat, Side, TableInfo } from "../protocol.js" */

const body = h("div", { class: "sheet-body", tabindex: 0, role: "group", "aria-label": "Result" });
const ledger = h("div", { class: "ledger", tabindex: 0, role: "group", "aria-label": "Every hand" });
const steps = h("div", "sheet-steps");
const waiting = h("p", "sheet-wait");
export const sheet = h(
  "section",
  { class: "sheet paper", "aria-label": "Score sheet" },
  body,
  waiting,
  steps,
);

/** @param {TableInfo} table */
export function drawSheet(table) {
  const hand = scoredHand();
  sheet.hidden = !hand;
  if (!hand) {
    for (const part of [body, steps]) refill(part, null, () => []);
    return;
  }
  const ratings = clockwise(table.you ?? "S").map((seat) => table.seats[seat]?.rating);
  const ending = explainEnding(hand.score.after, table.setup.rules);
  const reasons = explainScore(hand, table.setup.rules.preset, company()).join(" ");
  const why = h("p", "why", ending && "In the last hand: ", reasons);
  const rebuilt = refill(body, [hand, company(), ratings, table.group?.all_time], () => [
    heading(table, hand),
    ending ? h("p", "ending", ending) : why,
    hand.score.after.winner && ratingChanges(table),
    ledger,
    ending && why,
    h("div", "sheet-links", ...links(table, hand)),
  ]);
  if (rebuilt) {
    fill(ledger, scoreTable(table, shownHistory()));
    const lines = hand.score.awards.length + Number(isRubber(table.setup.rules)) + Number(hand.helped);
    setVariables(ledger, { "newest-lines": lines });
    ledger.scrollTop = 0;
  }
  const over = Boolean(hand.score.after.winner) || table.stage === "closed";
  const covered = !over && mySeat()?.covered;
  const ready = wanted() === "next_hand";
  const absent = !over && !ready && absentee();
  const climbed = climb(table, hand.score.after.winner);
  refill(steps, [climbed, over, covered, ready, absent, table.standing, matchLeft()], () => {
    const primary = { class: "button primary" };
    if (over && table.booking) return [backToNight(table.booking, primary)];
    if (table.standing !== "seated" && !(over && table.group))
      return over ? [link("Home", address.home)] : [];
    if (over && table.contest) return [afterContest(table.contest)];
    if (over && table.practice && table.you) return afterPractice(table, table.you, hand);
    if (climbed) return ladderSteps(table, climbed.next);
    if (over)
      return [
        isOnLadder(table) ? link("The ladder", address.ladder) : button("New game", openNewGame),
        button("Play again", () => act({ type: "play_again" }), primary),
      ];
    if (covered) return [resumeButton()];
    return [
      absent && coverButton(absent),
      ready && button("Next hand", () => move({ type: "next_hand" }), primary),
    ];
  });
  const wait = over ? climbed?.news || whatFollows(table) : waitingFor(ready);
  refill(waiting, wait, () => [wait]);
}

/** Whether this page has seen the table before its rematch. If not, the offer may be weeks old. */
let sawItEnd = false;

/** @param {TableInfo} table */
function whatFollows(table) {
  const { group, moved_on, rematch_by, practice, contest, booking } = table;
  if (booking) return afterRound(booking, table);
  if (contest) return contest.type === "daily" && "That was the last of the day’s deals.";
  if (practice) return "That was practice, and does not count.";
  sawItEnd ||= !moved_on;
  if (group && moved_on && !sawItEnd) return "The table has moved on. “Play again” takes you there.";
  if (rematch_by) return `${rematch_by} would like to play again.`;
  const next = group?.bench.filter(({ resting }) => !resting).map(({ person }) => person.name) ?? [];
  return next.length > 0 && `Waiting to cut in: ${listed(next)}.`;
}

/** @type {(table: string, hand: number, seat: Seat) => unknown} */
const playDealAgain = (table, hand, seat) =>
  attempt(goToNewTable({ kind: "computer", practice: { from: "hand", table, hand, seat } }));

/**
 * A chosen deal ends with its hand, and the next step is the player's real match.
 * @param {TableInfo} table
 * @param {Seat} you
 * @param {FinishedHand} hand
 */
function afterPractice({ id, origin }, you, { number }) {
  const match = matchLeft() ?? origin;
  const primary = { class: "button primary" };
  return [
    button("Play again", () => playDealAgain(id, number, you)),
    match ? link("Back to the match", address.table(match), primary) : link("Home", address.home, primary),
  ];
}

/** @param {ContestInfo} contest */
const afterContest = (contest) =>
  contest.type === "daily"
    ? link("See how you did", address.dailyResults(contest.day), { class: "button primary" })
    : link("Compare the two plays", address.challenge(contest.link), { class: "button primary" });

/** @param {boolean} ready */
function waitingFor(ready) {
  const seconds = clockReading();
  if (seconds !== null) return `The next deal is in ${seconds} s.`;
  const names = state.moment?.now.awaiting.map((seat) => who(company(), seat)) ?? [];
  return !ready && state.settled && names.length > 0 && `Waiting for ${listed(names)}.`;
}

/**
 * @param {TableInfo} table
 * @param {FinishedHand} hand
 */
function heading({ you }, hand) {
  const { points, after } = hand.score;
  /** @type {Side} */
  const gainers = points.NS > points.EW ? "NS" : "EW";
  const side = after.winner === "draw" ? null : (after.winner ?? gainers);
  const gain = points[gainers] > 0;
  const scorers = gain ? gainers : otherSide(gainers);
  const title = after.winner
    ? describeResult(after.winner, company())
    : points.NS === points.EW
      ? `Both sides score ${points.NS}`
      : `${pair(company(), scorers)} ${gain ? "score" : "lose"} ${Math.abs(points[scorers])}`;
  const seats = side ? seatsOf(after.winner ? side : scorers) : [];
  const [one, other] = seats.map((seat) => avatarImage(company().players[seat].avatar));
  return h(
    "header",
    { class: "sheet-head", "data-won": Boolean(you) && side === sideOf(you ?? "S") },
    h("div", "faces", one, after.winner && side && h("span", "trophy", icon("trophy")), other),
    h("h2", {}, title),
  );
}

/**
 * @param {TableInfo} table
 * @param {FinishedHand} hand
 */
function links(
  { id, you, can_practise, origin, practice, stage, group, contest, booking },
  { number, score },
) {
  if (booking?.duplicate) return [];
  const quiet = "button quiet";
  const inSteps = practice && stage !== "playing";
  return [
    score.after.winner && group && button("Tally", () => openTally(group), { class: quiet, icon: "trophy" }),
    score.after.winner &&
      you &&
      !practice &&
      link("Review the match", address.matchReview(id), { class: quiet, icon: "chart" }),
    link("Replay and review", address.hand(id, number), { class: quiet, icon: "eye" }),
    you &&
      !contest &&
      link("Challenge a friend", address.sendChallenge(id, number), { class: quiet, icon: "share" }),
    !inSteps &&
      can_practise &&
      you &&
      button("Play this deal again", () => playDealAgain(id, number, you), { class: quiet, icon: "undo" }),
    !inSteps &&
      origin &&
      link("Back to the match", address.table(origin), { class: quiet, icon: "previous" }),
    score.after.winner && recordLink(id, quiet),
  ];
}

/**
 * @param {string} id
 * @param {string} className
 */
export function recordLink(id, className) {
  return savingRecord(link("Download the record", "", { class: className, icon: "download" }), id);
}

/** @param {TableInfo} table */
function ratingChanges(table) {
  const lines = clockwise(table.you ?? "S").flatMap((seat) => {
    const player = table.seats[seat];
    if (!player?.player || !player.rating || player.rating.change === null) return [];
    const { value, provisional, change, note } = player.rating;
    const rating = `${value}${provisional ? " (provisional)" : ""} `;
    return h(
      "li",
      {},
      h("bdi", {}, player.name),
      h("span", {}, rating, h("b", {}, signed(change))),
      note && h("small", {}, note),
    );
  });
  return lines.length > 0 && h("ul", { class: "ratings", "aria-label": "Ratings" }, ...lines);
}

/** @type {(award: Award) => string} */
const awardName = ({ reason, count }) =>
  /** @type {Partial<Record<Award["reason"], string>>} */ ({
    honours: `${count} honours`,
    small_slam: "Small slam",
    big_slam: "Big slam",
    game: `Game ${count}`,
    rubber: "Rubber",
  })[reason] ?? counted(count, "odd trick");

/**
 * Every hand so far: a line for each, and in a rubber one for each award.
 * @param {TableInfo} table
 * @param {FinishedHand[]} hands
 */
function scoreTable({ you, setup: { rules } }, hands) {
  const sides = sidesFrom(you ?? "S");
  const english = rules.preset === "short";
  const rows = hands.flatMap(({ number, contract, tricks, score, helped }) =>
    score.awards.map((award, index) => {
      const first = index === 0;
      const milestone = award.reason === "game" || award.reason === "rubber";
      const play = contract.grander ? `${who(company(), contract.grander)} granded` : contractName(contract);
      const label = isRubber(rules) ? awardName(award) : play;
      const points = english && milestone ? `worth ${award.points}` : signed(award.points);
      return h(
        "tr",
        { "data-first": first, "data-milestone": milestone, "data-earlier": number !== hands.at(-1)?.number },
        h("th", { scope: "row" }, first ? String(number) : spoken(String(number))),
        h(
          "td",
          {},
          first && contract.trump && suitSign(contract.trump),
          ` ${label}`,
          first && helped && h("small", "helped", " Played with help"),
        ),
        h("td", {}, first && sides.map((side) => tricks[side]).join("–")),
        ...sides.map((side) => h("td", "figure", side === award.side && points)),
      );
    }),
  );
  const after = hands.at(-1)?.score.after;
  /** @type {(label: string, counts: Record<Side, number>) => HTMLElement} */
  const sum = (label, counts) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", colspan: 3 }, label),
      ...sides.map((side) => h("td", "figure", String(counts[side]).replace("-", "−"))),
    );
  const titles = ["Hand", "Play", "Tricks"].map((title) => h("th", { scope: "col" }, title));
  return h(
    "table",
    "scores",
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        ...titles,
        ...sides.map((side) => h("th", { scope: "col", class: "figure" }, sideName(company(), side))),
      ),
    ),
    h("tbody", {}, ...rows),
    after &&
      h(
        "tfoot",
        {},
        isRubber(rules) && sum("Games", after.games),
        sum(english ? (after.winner ? "Rubber" : "This game") : "Total", runningScore(after, rules)),
      ),
  );
}

/**
 * The score sheet, looked at during a hand.
 * @param {TableInfo} table
 */
export function openScores(table) {
  const hands = shownHistory();
  const replays = hands.map(({ number }) =>
    link(`Hand ${number}`, address.hand(table.id, number), { class: "button quiet" }),
  );
  openDialog("Score sheet", [
    scoreTable(table, hands),
    h("h3", {}, "Replay and review"),
    table.booking?.duplicate
      ? h("p", {}, "These are on the night’s page, once every table has played the round.")
      : h("div", "sheet-links", ...replays),
  ]);
}
