// Poses one puzzle after another. Each gets one try, and only that try can solve it.

import { address, here } from "../addresses.js";
import { linkedReason } from "../coach/note.js";
import { openShowMe } from "../coach/show-me.js";
import { button, h, link } from "../dom.js";
import { capital, counted } from "../felt/words.js";
import { fetchPuzzle, fetchPuzzleShown, fetchShowMe, judgeHands, markLearnt } from "../host.js";
import { cardName } from "../notation.js";
import { ask } from "./ask.js";
import { keepTrying, openRoom } from "./room.js";
import { hush, offerActions, offerNext, PRIMARY, pressed, say, showProgress } from "./slate.js";
import { NO_OFFER } from "./stage.js";

/** @import { Choice, Posed, PuzzlePage } from "../protocol.js" */
/** @import { Stage } from "./stage.js" */

const NAMES = ["Left", "Partner", "Right"];
/** One to spare, since the player may have one of them. */
const AVATARS = ["lighthouse", "coffee", "canoe", "flower"];
const POLL_EVERY = 1500;

const wish = here().query;
/** How far the player has come in this visit, which a reload keeps. */
const place = { after: "", missed: 0, ...history.state };

/** @typedef {PuzzlePage & {unjudged: number}} Found */

/** @returns {Promise<Found>} */
export async function findPuzzle() {
  // Asked first, so that a hand which is judged in between is not overlooked.
  const judging = wish.has("own") ? await judgeHands().catch((error) => error) : { left: 0 };
  const page = await fetchPuzzle(new URLSearchParams({ ...Object.fromEntries(wish), ...place }));
  if (judging instanceof Error && !page.puzzle) throw judging;
  return { ...page, unjudged: judging.left ?? 0 };
}

/** @param {Found} found */
export async function posePuzzles(found) {
  const avatars = AVATARS.filter((avatar) => avatar !== found.learner.face.avatar);
  const others = NAMES.map((name, index) => ({ name, avatar: avatars[index] ?? "" }));
  const stage = openRoom(found.title, found.learner, others);
  while (found.puzzle || found.unjudged > 0) {
    showProgress(found.solved, found.total);
    stage.root.toggleAttribute("data-bare", !found.puzzle);
    const ready = found.puzzle ? await pose(stage, found.puzzle, found) : await waitForCoach(found.unjudged);
    found = await persist(() => ready().then(findPuzzle));
  }
  showProgress(found.solved, found.total);
  stage.root.toggleAttribute("data-bare", true);
  finish(found);
}

/**
 * @param {Stage} stage
 * @param {Posed} puzzle
 * @param {Found} found
 * @returns {Promise<() => Promise<unknown>>} What must be done before the next puzzle is asked for.
 */
async function pose(stage, puzzle, { learner, solved, total }) {
  const { id, question } = puzzle;
  hush();
  await stage.open(question.sight);
  say({ heading: puzzle.heading, text: question.prompt });
  const choice = await ask(stage, question, learner.settings, false);
  const saved = choice.then
    ? keepTrying(() => markLearnt(puzzle.place ? { mistake: puzzle.place } : { puzzle: id }))
    : async () => {};
  Object.assign(place, { after: id, missed: place.missed + Number(!choice.then) });
  history.replaceState(place, "");
  hush();
  if (choice.then) await stage.playAndRest(choice.then);
  else stage.offer({ ...NO_OFFER, hinted: question.sight.contract && question.best });
  if (choice.then && !wish.has("again")) showProgress(solved + 1, total);

  say({
    tone: choice.then ? "right" : "wrong",
    heading: choice.then ? "Correct!" : `${bestName(puzzle)} is better.`,
    text: choice.reply,
    marked: linkedReason(choice.principle ?? undefined, choice.reply),
  });
  await pressed("Next puzzle", !choice.call && button("Show me", () => showMe(stage, puzzle, choice)));
  return saved;
}

/** @param {Posed} puzzle */
function bestName({ question: { best, choices } }) {
  const call = choices.find(({ move }) => move === best)?.call;
  return call ? capital(call) : `The ${cardName(best)}`;
}

/**
 * @param {Stage} stage
 * @param {Posed} puzzle
 * @param {Choice} choice
 */
function showMe(stage, { id, place, question, tempting }, choice) {
  const other = choice.then ? tempting : choice.move;
  const load = () =>
    place
      ? fetchShowMe({ ...place, index: place.index ?? 0 }, question.best, other)
      : fetchPuzzleShown(id, other);
  openShowMe({
    load,
    company: stage.companyAt(question.sight),
    otherLabel: choice.then ? "Instead" : "Your card",
  });
}

/** @param {number} hands */
async function waitForCoach(hands) {
  const waiting = "The coach is looking through your latest hands.";
  if (!document.querySelector(".words")?.textContent?.includes(waiting)) say({ text: waiting });
  offerActions(h("p", "instruction", `${counted(hands, "hand")} to go`));
  return () => new Promise((resume) => setTimeout(resume, POLL_EVERY));
}

/**
 * Says why a request has failed, and makes it again when the player asks.
 * @template T
 * @param {() => Promise<T>} request
 * @returns {Promise<T>}
 */
async function persist(request) {
  for (;;) {
    try {
      return await request();
    } catch (error) {
      say({ tone: "wrong", text: /** @type {Error} */ (error).message });
      await pressed("Try again");
    }
  }
}

/** @param {Found} found */
function finish({ total }) {
  const all = link("All the puzzles", address.puzzles, PRIMARY);
  if (wish.has("own")) {
    const heading = total > 0 ? "You have put every mistake right." : "Nothing is waiting.";
    say({
      tone: "right",
      heading,
      text: "When a card costs you points in a match, it comes back here until you find a better one.",
    });
    offerNext(all);
  } else if (total === 0) {
    say({ text: "There are no puzzles on this saying." });
    offerNext(all);
  } else {
    say({
      tone: "right",
      heading: "Well done!",
      text: `You have solved ${total === 1 ? "the only one" : `all ${total}`}.`,
    });
    const again = link(
      "Do them again",
      `${address.puzzles}?${new URLSearchParams([...wish, ["again", ""]])}`,
    );
    offerNext(again, link("Learn", address.learn, PRIMARY));
  }
}
