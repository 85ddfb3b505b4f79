//! What a deal is worth: its mean result when four champions bid and play it, each from its own view.

use whist_rules::{Hand, Seat, Side};

use super::{Shares, rounded};
use crate::{Budget, Champion, Strategy};

const REPLAYS: usize = 12;
const PLAYER: Champion = Champion::new(Budget(3_000));

#[derive(Default)]
pub struct Replays {
    points: Vec<f32>,
}

impl Replays {
    /// Plays the deal once more, and gives the shares after the last time.
    pub fn step(&mut self, hand: &Hand, side: Side) -> Option<Shares> {
        self.points.push(net_points(&replay(hand, self.points.len() as u64), side) as f32);
        (self.points.len() == REPLAYS).then(|| {
            let (points, count) = (net_points(hand, side), REPLAYS as f32);
            let mean = self.points.iter().sum::<f32>() / count;
            let variance = self.points.iter().map(|each| (each - mean).powi(2)).sum::<f32>() / (count - 1.0);
            let (cards, error) = (rounded(mean), rounded((variance / count).sqrt()));
            Shares { points, cards, error, play: rounded(points as f32 - cards) }
        })
    }

    pub fn progress(&self) -> f32 {
        self.points.len() as f32 / REPLAYS as f32
    }
}

fn net_points(hand: &Hand, side: Side) -> i32 {
    let points = hand.score().expect("the hand is over").points;
    points[side] - points[side.other()]
}

fn replay(hand: &Hand, number: u64) -> Hand {
    let mut hand = hand.as_dealt();
    let mut seed = number << 8;
    while let Some(seat) = Seat::ALL.into_iter().find(|&seat| hand.awaits(seat)) {
        let view = hand.view(seat);
        seed += 1;
        let done = if view.is_to_bid() {
            hand.bid(seat, PLAYER.bid(&view, seed))
        } else {
            hand.play(seat, PLAYER.play(&view, seed))
        };
        done.expect("the champion keeps the rules");
    }
    hand
}
