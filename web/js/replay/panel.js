// The review: the moments that mattered, the chart, the cards against the play, and every choice in turn.

import { namedReason, principleIn } from "../coach/note.js";
import { writtenCard } from "../diagram.js";
import { choice } from "../dialog.js";
import { button, h, refill, setAttributes } from "../dom.js";
import { avatarImage } from "../felt/seat.js";
import { capital, counted, does, pair, signed, who } from "../felt/words.js";
import { clockwise, sideOf } from "../notation.js";
import { chart, moveCursor } from "./chart.js";
import { againButton } from "./dialogs.js";
import { isUntried, mistakeAt, tryAgain } from "./mistakes.js";
import { challenge, chip, remarkOnBid, reviewOf, verdictOnCall } from "./remarks.js";
import { openMoment, sitAt, stepOf } from "./state.js";

/** @import { BidReview, CardReview, Moment, Review, Seat, Shares } from "../protocol.js" */
/** @import { Child } from "../dom.js" */
/** @import { State } from "./state.js" */

/** @param {State} state */
export function createPanel(state) {
  const [moments, course, shares, choices] = [h("section"), h("section"), h("section"), h("div", "choices")];
  const progress = h("progress", { max: 1, "aria-label": "Progress of the review" });
  const working = h("div", "working", h("span", {}, "The champion is going through the hand…"), progress);
  const failure = h("div", { class: "stack", role: "alert" });
  const everyChoice = h("details", {}, h("summary", {}, "Every bid and card"), choices);
  const root = h(
    "section",
    { class: "review paper", "aria-label": "Review", tabindex: 0 },
    seatChoice(state),
    working,
    failure,
    course,
    moments,
    shares,
    everyChoice,
    againButton(state, "button"),
  );

  function draw() {
    const { seat } = state;
    const { done = false, progress: reached = 0 } = state.reviews[seat] ?? {};
    const review = reviewOf(state);
    const step = stepOf(state);
    progress.value = reached;
    working.hidden = done || Boolean(state.failure);
    refill(failure, state.failure, () =>
      state.failure ? [h("p", {}, state.failure), button("Try again", () => sitAt(state, state.seat))] : [],
    );
    refill(moments, [seat, review?.moments, done, state.answered], () =>
      review ? momentList(state, review, done) : [],
    );
    refill(course, [seat, review?.cards, review?.all_seen, done], () =>
      review?.cards.length ? courseOfHand(state, review, done) : [],
    );
    refill(shares, [seat, review?.shares], () => (review?.shares ? cardsAndPlay(state, review.shares) : []));
    refill(choices, [review, done, state.answered], () => (review ? choiceTable(state, review, done) : []));
    moveCursor(course, step.played);
    const here = step.kind === "bids" ? "bids" : String(step.index);
    for (const each of root.querySelectorAll("[data-at]")) {
      setAttributes(each, { "aria-current": each.getAttribute("data-at") === here && "step" });
    }
  }
  return { root, draw };
}

/** @param {State} state */
function seatChoice(state) {
  const { company } = state;
  /** @type {[Seat, ...Child[]][]} */
  const options = clockwise(company.you ?? state.seat).map((seat) => [
    seat,
    avatarImage(company.players[seat].avatar),
    h("bdi", {}, who(company, seat)),
  ]);
  return choice("Whose play to review", options, state.seat, (seat) => sitAt(state, seat), "portraits");
}

/** @type {(state: State, index: number | null, className: string, ...children: Child[]) => HTMLElement} */
function jump(state, index, className, ...children) {
  const at = index ?? "bids";
  const element = h(
    "button",
    { type: "button", class: className, "data-at": at, "data-key": at },
    ...children,
  );
  element.addEventListener("click", () => open(state, index));
  return element;
}

/** @type {(state: State, index: number | null) => void} */
const open = (state, index) =>
  isUntried(state, index ?? "bid") ? tryAgain(state, index ?? "bid") : openMoment(state, index);

/** @param {number | null} index */
const when = (index) => (index === null ? "The bid" : `Trick ${(index >> 2) + 1}`);

/** @type {(state: State, review: Review, done: boolean) => Child[]} */
function momentList(state, review, done) {
  if (!done && review.moments.length === 0) return [];
  const mistakes = review.moments.some(({ kind }) => kind === "mistake");
  const praise = `${who(state.company, state.seat)} made no mistake in this hand.`;
  /** @param {Moment} moment */
  const entry = ({ index, seat, kind, reason }) => {
    const card = state.replay.hand.plays[index ?? -1];
    const played = card ? [`${does(state.company, seat, "play")} `, writtenCard(card)] : [];
    const head = h("span", "moment-head", chip(kind), h("b", {}, when(index)), h("span", {}, ...played));
    const mistake = kind === "mistake" ? mistakeAt(state, index ?? "bid") : undefined;
    if (mistake && isUntried(state, mistake.place)) {
      const call = h("span", "call-to-try", "Try it again");
      return jump(state, index, "moment", head, h("span", {}, challenge(mistake.place)), call);
    }
    const principle =
      mistake && principleIn(state.catalogue, ("bid" in mistake ? mistake.bid : mistake.card).principle);
    return jump(state, index, "moment", head, h("span", {}, ...namedReason(principle, reason)));
  };
  return [h("h2", {}, "What mattered"), !mistakes && h("p", {}, praise), ...review.moments.map(entry)];
}

/** @type {(state: State, review: Review, done: boolean) => Child[]} */
function courseOfHand(state, review, done) {
  const { company, seat, replay } = state;
  const { play } = replay.hand.contract;
  const fewer = play === "low" ? " Fewer are better in a low hand, so they are at the top." : "";
  const unknown = done && review.all_seen[0] === null;
  return [
    h("h2", {}, "How the hand went"),
    h(
      "p",
      "aside",
      `How many tricks ${pair(company, sideOf(seat), "you")} were heading for, from the first trick to the last.${fewer}`,
    ),
    chart(review, play, done, (index) => open(state, index)),
    h(
      "ul",
      "legend",
      h("li", "expected", `By what ${seat === company.you ? "you" : who(company, seat)} could know`),
      h("li", "all-seen", "With all cards seen, and perfect play"),
      unknown && h("li", "unknown", "Unknown with all cards seen: too hard to work out"),
    ),
  ];
}

/** @type {(state: State, shares: Shares) => Child[]} */
function cardsAndPlay({ company, seat }, { points, cards }) {
  const tenths = Math.round(cards * 10);
  /** @type {(title: string, value: number) => HTMLElement} */
  const term = (title, value) =>
    h("div", { "data-sign": Math.sign(value) }, h("dt", {}, title), h("dd", {}, signed(value)));
  const isYours = company.you && sideOf(company.you) === sideOf(seat);
  const whose = isYours ? "your side" : `${pair(company, sideOf(seat))}’s side`;
  const worth =
    tenths === 0
      ? "come out level"
      : `${tenths > 0 ? "gain" : "lose"} ${counted(Math.abs(tenths) / 10, "point")}`;
  return [
    h("h2", {}, "The cards, or the play?"),
    h(
      "dl",
      "sum",
      term("The cards", tenths / 10),
      term("The play", (points * 10 - tenths) / 10),
      term("The result", points),
    ),
    h(
      "p",
      "aside",
      `If champions took all four seats, ${whose} would ${worth} on average. The rest came from the choices of all four players, lucky guesses included.`,
    ),
  ];
}

/** @type {(state: State, review: Review, done: boolean) => Child[]} */
function choiceTable(state, review, done) {
  /** @type {(index: number | null, ...cells: Child[][]) => HTMLElement} */
  const row = (index, ...cells) =>
    h(
      "tr",
      {},
      h(
        "th",
        { scope: "row" },
        jump(state, index, "button small", index === null ? "Bid" : String((index >> 2) + 1)),
      ),
      ...cells.map((cell) => h("td", {}, ...cell)),
    );
  /** @param {number} points */
  const cost = (points) => h("small", {}, `costs ${points.toFixed(1)}`);
  const unknown = done ? "Unknown" : "…";
  /** @param {CardReview} card */
  const cardRow = ({ index, card, champion, verdict, cost: points }) => {
    const swing = review.swings.find((each) => each.index === index);
    const held = review.all_seen[index] === null ? unknown : "No loss";
    return row(
      index,
      [writtenCard(card)],
      [isUntried(state, index) ? "?" : writtenCard(verdict === "forced" ? card : champion)],
      [chip(verdict), verdict === "mistake" && cost(points)],
      [swing ? `${counted(swing.tricks, "trick")} worse` : held],
    );
  };
  /** @param {BidReview} bid */
  const bidRow = (bid) => {
    const call = state.replay.calls[state.seat];
    const verdict = call && verdictOnCall(bid, call);
    const tricks = [`Grand: ${bid.all_seen_grand ?? unknown}`, `Low: ${bid.all_seen_low ?? unknown}`];
    return row(
      null,
      [call ? capital(call) : "Secret"],
      [isUntried(state, "bid") ? "?" : capital(bid.champion)],
      [
        verdict && chip(verdict),
        verdict === "mistake" && cost(bid.cost),
        remarkOnBid(state, bid).kind === "unturned" && h("small", {}, "not turned"),
      ],
      tricks.map((text) => h("small", {}, text)),
    );
  };
  const heads = ["Trick", "Played", "Champion", "Verdict", "All seen"].map((text) =>
    h("th", { scope: "col" }, text),
  );
  return [
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, ...heads)),
      h("tbody", {}, review.bid && bidRow(review.bid), ...review.cards.map(cardRow)),
    ),
    h(
      "p",
      "aside",
      "The champion sees only what the player could, and counts touching cards as the same. A cost is in points, on average. “All seen” is in tricks, with every hand face up.",
    ),
  ];
}
