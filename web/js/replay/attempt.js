// "Try it again": the table as one seat saw it before a mistake, until a better bid or card is found.

import { icon } from "../deck.js";
import { button, h, refill, setAttributes, spoken } from "../dom.js";
import { callButton, mustFollow, onCardPressed, TAP_AGAIN, turnWords } from "../felt/choosing.js";
import { createFelt, drawFelt } from "../felt/felt.js";
import { sceneOf } from "../felt/scene.js";
import { storyOf } from "../felt/story.js";
import { openTricks } from "../felt/tricks-so-far.js";
import { capital, describe } from "../felt/words.js";
import { judgeCard, markLearnt } from "../host.js";
import { cardName } from "../notation.js";
import { expectSecondTap } from "../taps.js";
import { openAnswer, wayOn, wayOut } from "./answer.js";
import { giveAnswer, isUntried, mistakeAt, stopTrying } from "./mistakes.js";
import { openMoment, sitAt } from "./state.js";

/** @import { Beat, HandSoFar } from "../felt/story.js" */
/** @import { Call, FinishedHand } from "../protocol.js" */
/** @import { Mistake, Place } from "./mistakes.js" */
/** @import { State } from "./state.js" */

const GLIDE = { card: 320, deal: 0 };

/** @param {Place | null} place */
const freshAt = (place) => ({
  place,
  lifted: /** @type {string | null} */ (null),
  /** The choice that is being judged. */
  weighing: /** @type {string | null} */ (null),
  wrong: /** @type {string[]} */ ([]),
  /** What is said of the last choice. */
  reply: "",
  /** The good choice, and whether the player found it. */
  outcome: /** @type {{choice: string, found: boolean} | null} */ (null),
});

/**
 * The hand as far as it had come before a choice.
 * @type {(hand: FinishedHand, place: Place) => HandSoFar}
 */
function handBefore(hand, place) {
  const cards = place === "bid" ? 0 : place;
  const played = { plays: hand.plays.slice(0, cards), winners: hand.winners.slice(0, cards >> 2) };
  return { ...hand, ...played, contract: place === "bid" ? null : hand.contract };
}

/** @param {State} state */
export function createAttempt(state) {
  const { replay } = state;
  const felt = createFelt();
  const bar = h("header", "bar");
  const advice = h("div", { class: "advice", role: "status", id: "attempt-advice" });
  const root = h("div", "page", bar, h("main", "table", felt.root));
  felt.prompt.prepend(h("div", "messages", advice));
  // The hand gets the focus first, and a live region that has only just come is not read out.
  setAttributes(felt.hand.root, { "aria-describedby": advice.id });
  felt.handNumber = replay.hand.number;
  let now = freshAt(null);

  const mistake = () => (now.place === null ? undefined : mistakeAt(state, now.place));
  const company = () => ({ players: replay.players, you: state.seat });
  const legal = () => (typeof now.place === "number" && replay.legal[now.place]) || [];
  const suitLed = () =>
    (typeof now.place === "number" && now.place % 4 > 0 && replay.hand.plays[now.place & ~3]) || "";

  /** @param {Partial<typeof now>} changes */
  function update(changes) {
    Object.assign(now, changes);
    draw();
  }

  /** @type {(mistake: Mistake, choice: string, found: boolean) => void} */
  function finish(mistake, choice, found) {
    const { place } = mistake;
    if (found && now.wrong.length === 0 && isUntried(state, place)) {
      const index = place === "bid" ? null : place;
      // If this is lost, the mistake only comes back once more.
      markLearnt({ mistake: { table: replay.table, hand: replay.hand.number, index } }).catch(() => {});
    }
    Object.assign(now, { outcome: { choice, found }, weighing: null, lifted: null });
    giveAnswer(state, place);
    openAnswer(state, mistake, { choice, found });
  }

  function showAnswer() {
    const it = mistake();
    if (it && now.outcome) openAnswer(state, it, now.outcome);
    else if (it) finish(it, "bid" in it ? it.bid.champion : it.card.champion, false);
  }

  /** @param {Call} call */
  function bid(call) {
    const it = mistake();
    if (!it || !("bid" in it)) return;
    if (call === it.bid.champion) finish(it, call, true);
    else
      update({
        wrong: [call],
        reply: `${capital(call)} is what was bid in the hand. Look at the cards once more.`,
      });
  }

  /** @type {(it: Extract<Mistake, {card: unknown}>, card: string) => Promise<void>} */
  async function play(it, card) {
    const asked = now;
    /** @param {string} reply */
    const refuse = (reply) => update({ weighing: null, lifted: null, wrong: [...now.wrong, card], reply });
    if (card === it.card.champion) return finish(it, card, true);
    if (card === it.card.card) return refuse(`The ${cardName(card)} is what was played. Try another card.`);
    update({ weighing: card, lifted: card });
    const spot = { table: replay.table, hand: replay.hand.number, index: it.place };
    const judged = await judgeCard(spot, card).catch((/** @type {Error} */ error) => error);
    if (asked !== now || now.outcome) return;
    if (judged instanceof Error) update({ weighing: null, lifted: null, reply: judged.message });
    else if (judged.verdict === "mistake")
      refuse(`There is a better card than the ${cardName(card)}. Try another.`);
    else finish(it, card, true);
  }

  /** @type {(card: string, liftFirst: boolean) => void} */
  function choose(card, liftFirst) {
    const it = mistake();
    if (!it || now.weighing || now.outcome) return;
    /** @param {string} reply */
    const say = (reply) => update({ lifted: null, reply });
    if (!("card" in it)) say("Press Grand or Low.");
    else if (!legal().includes(card)) say(mustFollow(suitLed()));
    else if (now.wrong.includes(card)) say(`You have tried the ${cardName(card)}. Try another card.`);
    else if (liftFirst && card !== now.lifted) {
      expectSecondTap();
      update({ lifted: card });
    } else play(it, card);
  }

  // Or a held Enter would go on to close the answer.
  root.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
  onCardPressed(felt.hand.root, (card, byFinger) => choose(card, byFinger && !replay.settings.single_tap));

  /** @param {Place} place */
  function words(place) {
    if (!mistake()) return state.failure ?? "The champion is going through the hand…";
    if (now.weighing) return `The champion is weighing the ${cardName(now.weighing)}…`;
    if (now.outcome) return now.outcome.found ? "Well done." : "That is the champion’s choice.";
    if (now.reply) return now.reply;
    return place === "bid"
      ? "These were your cards. Which is the better bid?"
      : `Trick ${(place >> 2) + 1}, as you saw it. Find a better card.`;
  }

  function nextStep() {
    const it = mistake();
    if (!it) return [state.failure && button("Try again", () => sitAt(state, state.seat))];
    if (now.outcome) return [wayOn(state)];
    if ("bid" in it) return [callButton("grand", () => bid("grand")), callButton("low", () => bid("low"))];
    if (now.weighing) return [];
    if (now.lifted) return [h("p", "line", TAP_AGAIN)];
    if (now.wrong.length > 0) return [button("Show the answer", showAnswer)];
    return [h("p", "line", turnWords(suitLed(), legal()))];
  }

  /** Whether the review has shown that there is nothing to try here, as after a link that is out of date. */
  function isNoMistake() {
    const { review } = state.reviews[state.seat] ?? {};
    return review?.cards.length === 13 && !mistake();
  }

  function draw() {
    const { trying: place, seat } = state;
    const arrived = place !== now.place;
    if (arrived) now = freshAt(place);
    if (place === null) return root.remove();
    if (arrived) document.body.append(root);
    if (isNoMistake()) return stopTrying(state, () => openMoment(state, place === "bid" ? null : place));

    const hand = handBefore(replay.hand, place);
    const beats = storyOf(hand);
    const played = place !== "bid" && now.outcome?.choice;
    const shown = played ? [...beats, /** @type {Beat} */ ({ type: "card", seat, card: played })] : beats;
    const scene = sceneOf(shown, { [seat]: replay.dealt[seat] });
    const isOpen = Boolean(mistake()) && !now.outcome;
    const untried = isOpen ? legal().filter((card) => !now.wrong.includes(card)) : [];
    const view = {
      scene,
      bottom: seat,
      company: company(),
      rules: replay.rules,
      score: replay.score_before,
      sort: replay.settings.sort,
      turn: now.outcome ? [] : [seat],
      offer: { legal: untried, lifted: now.lifted, hinted: null },
    };
    drawFelt(felt, view, played ? GLIDE : undefined);
    setAttributes(felt.prompt, { "data-turn": isOpen });
    refill(bar, place, () => [
      wayOut(state),
      h("h1", {}, "Try it again"),
      place !== "bid" && button("Tricks", () => openTricks(hand, company()), { class: "tool", icon: "log" }),
      button("Answer", showAnswer, { class: "tool", icon: "hint" }),
    ]);
    refill(felt.step, [now, isOpen, state.failure], nextStep);
    const trick = beats.slice(beats.findLastIndex(({ type }) => type !== "card") + 1);
    refill(advice, [place, words(place)], () => [
      icon("undo"),
      h("p", {}, words(place)),
      isOpen &&
        !now.reply &&
        !now.weighing &&
        spoken(trick.map((beat) => describe(beat, company())).join(" ")),
    ]);
    if (arrived) felt.hand.root.focus();
  }
  return { draw };
}
