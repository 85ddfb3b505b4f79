//! What was possible with all cards seen. The hand is solved from its end, so that each answer helps the next
//! and a spent budget leaves only the opening unknown.

use std::collections::VecDeque;

use whist_rules::{BySeat, Call, Hand, Plays, Seat, Side};
use whist_solver::{Limit, Position, Solver, Stopped};

use super::{Review, Swing, reasons};

/// The tricks that the solver may play out for one review.
pub const NODES: u64 = 40_000_000;
/// And in one step. What it has proved carries over to the next.
const STEP_NODES: u64 = 1_000_000;
const TABLE_BYTES: usize = 32 << 20;

#[derive(Clone, Copy)]
enum Question {
    /// The result after this many cards.
    After(usize),
    /// Which cards would have avoided the earliest swing so far.
    BestCards,
    /// The result if the seat makes this call and everyone else bids low.
    Calling(Call),
}

pub struct AllSeen {
    solver: Solver,
    nodes: u64,
    questions: VecDeque<Question>,
}

impl AllSeen {
    pub fn new(hand: &Hand, seat: Seat, nodes: u64) -> AllSeen {
        let mut questions: VecDeque<_> = (0..=52).rev().map(Question::After).collect();
        if hand.rules().minnesota().is_some() {
            if plays(hand).contract().grander == Some(seat) {
                questions.push_back(Question::Calling(Call::Grand));
            } else {
                // A grand is quick to solve, and should not wait behind a low hand that may take the whole budget.
                questions.push_front(Question::Calling(Call::Grand));
            }
            questions.push_back(Question::Calling(Call::Low));
        }
        AllSeen { solver: Solver::new(TABLE_BYTES), nodes, questions }
    }

    pub fn is_done(&self) -> bool {
        self.questions.is_empty()
    }

    pub fn progress(&self) -> f32 {
        // The last few questions take nearly all of the time.
        let answered = (1.0 - self.questions.len() as f32 / 56.0).powi(4);
        answered.max(self.solver.nodes() as f32 / self.nodes as f32).min(1.0)
    }

    pub fn step(&mut self, hand: &Hand, review: &mut Review) {
        let pause_at = (self.solver.nodes() + STEP_NODES).min(self.nodes);
        while let Some(question) = self.questions.pop_front() {
            let limit = Limit::nodes(pause_at.saturating_sub(self.solver.nodes()));
            if self.answer(question, hand, review, limit).is_err() {
                self.questions.push_front(question);
                break;
            }
        }
        if self.solver.nodes() >= self.nodes {
            self.questions.clear();
        }
    }

    fn answer(
        &mut self,
        question: Question,
        hand: &Hand,
        review: &mut Review,
        limit: Limit,
    ) -> Result<(), Stopped> {
        let side = review.seat.side();
        match question {
            Question::After(index) => {
                let next = review.all_seen.get(index + 1).copied().flatten();
                let tricks = self.final_tricks(&hand.rewound(index), side, next, limit)?;
                review.all_seen[index] = Some(tricks);
                let next = next.filter(|&next| next != tricks);
                if let Some((next, (seat, card))) = next.zip(plays(hand).by_seat().nth(index)) {
                    let tricks = next.abs_diff(tricks);
                    let reason = reasons::for_swing(card, tricks, None);
                    review.swings.insert(0, Swing { index, seat, card, tricks, best: Vec::new(), reason });
                    self.questions.push_front(Question::BestCards);
                }
            }
            Question::BestCards => {
                let swing = &mut review.swings[0];
                let before = hand.rewound(swing.index);
                let best = review.all_seen[swing.index].expect("a swing lies between two known results");
                let best = ns_tricks_to_come(&before, side, best);
                swing.best =
                    self.solver.cards_reaching(&position(&before), best, limit)?.into_iter().collect();
                swing.best.sort_by_key(|card| (card.rank(), card.suit()));
                swing.reason = reasons::for_swing(swing.card, swing.tricks, swing.best.first().copied());
            }
            Question::Calling(call) => {
                let called = after_call(hand, review.seat, call);
                let was_played = plays(&called).contract() == plays(hand).contract();
                let tricks = if was_played {
                    review.all_seen[0]
                } else {
                    Some(self.final_tricks(&called, side, None, limit)?)
                };
                match (&mut review.bid, call) {
                    (Some(bid), Call::Grand) => bid.all_seen_grand = tricks,
                    (Some(bid), Call::Low) => bid.all_seen_low = tricks,
                    (None, _) => {}
                }
            }
        }
        Ok(())
    }

    /// `next` is the result after the next card, if that is known.
    fn final_tricks(
        &mut self,
        hand: &Hand,
        side: Side,
        next: Option<u8>,
        limit: Limit,
    ) -> Result<u8, Stopped> {
        let to_come = match next.map(|next| ns_tricks_to_come(hand, side, next)) {
            Some(next) => self.solver.ns_tricks_given(&position(hand), next, limit)?,
            None if hand.is_over() => 0,
            None => self.solver.ns_tricks(&position(hand), limit)?,
        };
        let north_south = plays(hand).taken()[Side::NorthSouth] + to_come;
        Ok(if side == Side::NorthSouth { north_south } else { 13 - north_south })
    }
}

/// North-South's share of the tricks left, if `side` ends with `tricks`.
fn ns_tricks_to_come(hand: &Hand, side: Side, tricks: u8) -> u8 {
    let north_south = if side == Side::NorthSouth { tricks } else { 13 - tricks };
    north_south - plays(hand).taken()[Side::NorthSouth]
}

fn plays(hand: &Hand) -> &Plays {
    hand.public().plays.as_ref().expect("the bidding is over")
}

fn position(hand: &Hand) -> Position {
    Position::after(plays(hand), hand.held()).expect("legal play leads to a position that can be solved")
}

fn after_call(hand: &Hand, caller: Seat, call: Call) -> Hand {
    let mut hand = hand.as_dealt();
    let call_of = |seat| if seat == caller { call } else { Call::Low };
    let bids = BySeat::from_fn(|seat| Some(hand.view(seat).plain_bid(call_of(seat))));
    hand.bid_all(bids).expect("plain bids are legal");
    hand
}
