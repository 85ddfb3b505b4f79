//! Two cards played out on the same likely layouts, with every card kept, for the coach to look through.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::{BySeat, Card, CardSet, Plays, View};

use super::{
    Budget, card_at,
    equity::Stakes,
    inference::{Belief, Clues},
    knowledge::Knowledge,
    math::arg_max,
    network::Weights,
    policy::{choices, usual_card},
};

/// One way that the unseen cards may lie, and how the hand then goes after each of two cards.
pub(crate) struct Layout {
    /// The unplayed cards.
    pub hands: BySeat<CardSet>,
    pub lines: [PlayedOut; 2],
}

pub(crate) struct PlayedOut {
    /// All 52 cards.
    pub plays: Plays,
    /// The side's points, less the other side's.
    pub points: f32,
}

/// # Panics
/// Unless the seat is on turn and both cards are legal.
pub(crate) fn play_both(view: &View, cards: [Card; 2], layouts: usize, seed: u64) -> Vec<Layout> {
    assert!(cards.iter().all(|&card| view.legal_cards().contains(card)), "both cards are legal");
    let (weights, rng) = (Weights::shipped(), &mut ChaCha8Rng::seed_from_u64(seed));
    let (knowledge, &so_far) = Knowledge::on_turn(view).zip(view.plays()).expect("the seat is on turn");
    let stakes = Stakes::new(view, knowledge.contract);
    let mut belief = Belief::new(Clues::in_play(weights, view, &knowledge), Budget::FULL.0, rng);
    let layout = |_| {
        let dealt = belief.draw(rng);
        let line = |first: Card| {
            let (mut seen, mut plays, mut card) = (knowledge.seen, so_far, first.index() as u8);
            loop {
                seen.play(card);
                plays.push(card_at(card));
                if plays.is_over() {
                    return PlayedOut { plays, points: stakes.ending(&seen, &dealt).points };
                }
                let choices = choices(weights, &seen, dealt[seen.seat()] & seen.unplayed);
                card = usual_card(&seen, choices.runs[arg_max(&choices.scores)]);
            }
        };
        let hands = BySeat(dealt.map(|cards| CardSet::from_bits(cards & knowledge.seen.unplayed)));
        Layout { hands, lines: cards.map(line) }
    };
    (0..layouts).map(layout).collect()
}
