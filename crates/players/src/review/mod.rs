//! The review of a finished hand from one seat. `docs/review.md` describes the method.
//!
//! A [`Review`] depends on nothing that is still secret when the hand ends: it weighs both calls without
//! looking at an unturned bid, so it may be shown to anyone who may see the hand.

mod all_seen;
mod judge;
mod moments;
mod par;
mod reasons;
#[cfg(test)]
mod tests;

use all_seen::AllSeen;
use par::Replays;
use serde::Serialize;
use ts_rs::TS;
use whist_rules::{Call, Card, CardSet, Hand, Plays, Seat};

use crate::coach::Principle;
pub use judge::judge_card;
pub(crate) use judge::mistakes_beside;

/// Stored reviews of another version are worked out again. Raise it when the champion or the method changes.
pub const VERSION: u32 = 6;

/// Tricks are those of the seat's side, and points are that side's less the other's.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Review {
    pub seat: Seat,
    /// Null in the trump games.
    pub bid: Option<BidReview>,
    /// The seat's cards, in the order played.
    pub cards: Vec<CardReview>,
    /// The tricks at the end if, after each of 0 to 52 cards, all play their best with all cards seen.
    /// Null where that is unknown.
    pub all_seen: Vec<Option<u8>>,
    /// Anyone's cards that changed `all_seen`.
    pub swings: Vec<Swing>,
    /// At most three, in the order of play.
    pub moments: Vec<Moment>,
    pub shares: Option<Shares>,
}

/// The two calls, weighed from the seat's own cards.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct BidReview {
    pub champion: Call,
    /// The points that the other call is expected to cost.
    pub cost: f32,
    /// The standard error of `cost`.
    pub error: f32,
    /// The verdict on the other call.
    pub other_call: Verdict,
    /// True of the champion's call.
    pub principle: Option<Principle>,
    pub reason: String,
    /// The tricks with all cards seen if this seat grands. Null if unknown.
    pub all_seen_grand: Option<u8>,
    /// The same if the hand is played low.
    pub all_seen_low: Option<u8>,
}

/// One card, judged by what its player could know.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct CardReview {
    /// How many cards had been played before it.
    pub index: usize,
    pub card: Card,
    pub champion: Card,
    pub verdict: Verdict,
    /// The points that it is expected to cost against the champion's card.
    pub cost: f32,
    /// The standard error of `cost`.
    pub error: f32,
    /// The tricks that its player could expect to end with, having played it.
    pub tricks: f32,
    /// True of the champion's card, and for a mistake not of the card played.
    pub principle: Option<Principle>,
    pub reason: String,
    /// For the champion's own card: the points by which it clearly beats every other.
    #[serde(skip)]
    margin: Option<f32>,
    /// The player's other cards that touch this one.
    #[serde(skip)]
    equals: CardSet,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// There was no real choice.
    Forced,
    /// The champion's choice, or its equal.
    Best,
    /// Another choice, whose cost is small or within the sampling noise.
    Fine,
    Mistake,
}

/// A card that, with all cards seen, did worse for its player's side than another would have.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Swing {
    pub index: usize,
    pub seat: Seat,
    pub card: Card,
    /// By how many tricks.
    pub tricks: u8,
    /// The cards that would have lost nothing, the lowest first. Empty if unknown.
    pub best: Vec<Card>,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Moment {
    /// How many cards had been played before it. Null for the bid.
    pub index: Option<usize>,
    pub seat: Seat,
    pub kind: MomentKind,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum MomentKind {
    Mistake,
    /// The one good card, where any other was a mistake.
    WellPlayed,
    /// No mistake by what could be known, but a swing.
    Unlucky,
    /// Another seat's swing.
    Swing,
}

/// The hand's points, split in two: `points` is `cards` plus `play`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct Shares {
    pub points: i32,
    /// The mean when four champions bid and play the same deal.
    pub cards: f32,
    /// The standard error of `cards`, and so of `play`.
    pub error: f32,
    pub play: f32,
}

/// Works out a [`Review`] in steps of a fraction of a second. The same hand and seat always give the same one.
pub struct Reviewer {
    hand: Hand,
    plays: Plays,
    review: Review,
    replays: Replays,
    all_seen: AllSeen,
}

impl Reviewer {
    /// `None` unless the hand is over.
    pub fn new(hand: &Hand, seat: Seat) -> Option<Reviewer> {
        let plays = hand.public().plays.filter(Plays::is_over)?;
        let hand = without_unturned_bids(hand, &plays);
        let review = Review {
            seat,
            bid: None,
            cards: Vec::new(),
            all_seen: vec![None; 53],
            swings: Vec::new(),
            moments: Vec::new(),
            shares: None,
        };
        let all_seen = AllSeen::new(&hand, seat, all_seen::NODES);
        Some(Reviewer { hand, plays, review, replays: Replays::default(), all_seen })
    }

    /// As far as it has come.
    pub fn review(&self) -> &Review {
        &self.review
    }

    pub fn is_done(&self) -> bool {
        self.all_seen.is_done()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let judged = self.review.cards.len() as f32 / 13.0;
        (judged + self.replays.progress() + self.all_seen.progress()) / 3.0
    }

    /// Does the next piece of work. Each is bounded, so that to cancel a review is just to stop calling this.
    pub fn step(&mut self) {
        let (hand, review) = (&self.hand, &mut self.review);
        let seat = review.seat;
        let mut own_cards = self.plays.by_seat().enumerate().filter(|&(_, (player, _))| player == seat);
        if review.bid.is_none() && hand.rules().minnesota().is_some() {
            review.bid = Some(judge::judge_calls(&hand.as_dealt().view(seat)));
        } else if let Some((index, (_, card))) = own_cards.nth(review.cards.len()) {
            review.cards.push(judge_card(&hand.rewound(index).view(seat), card));
        } else if review.shares.is_none() {
            review.shares = self.replays.step(hand, seat.side());
        } else {
            self.all_seen.step(hand, review);
        }
        review.moments = moments::choose(hand, review, self.all_seen.is_done());
    }
}

fn without_unturned_bids(hand: &Hand, plays: &Plays) -> Hand {
    let mut public = hand.as_dealt();
    if hand.rules().minnesota().is_some() {
        public.bid_all(hand.public().shown).expect("the shown bids settled the hand");
    }
    plays.by_seat().for_each(|(seat, card)| public.play(seat, card).expect("it was played once"));
    public
}

/// To two places, which is more than the samples justify.
fn rounded(value: f32) -> f32 {
    (value * 100.0).round() / 100.0 + 0.0
}
