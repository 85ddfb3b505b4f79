//! Finished hands to review.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;
use whist_players::{Champion, Strategy};
use whist_rules::{Hand, Match, Preset, Seat};

const GAMES: [Preset; 8] = {
    use Preset::*;
    [Minnesota, Classic, Minnesota, Rotating, Norwegian, Short, Minnesota, Robber]
};

/// Champions' matches of each game. They run on from hand to hand, so that the scores vary.
pub struct Matches([Match; GAMES.len()]);

impl Matches {
    pub fn new() -> Self {
        Self(GAMES.map(|preset| Match::new(preset.into(), Seat::North)))
    }

    /// The next hand of each match in turn.
    pub fn play_hand(&mut self, rng: &mut ChaCha8Rng) -> Hand {
        self.0.rotate_left(1);
        let [.., game] = &mut self.0;
        if game.is_over() {
            *game = Match::new(game.rules(), Seat::North);
        }
        game.deal(game.shuffle(rng)).expect("the last hand is over");
        loop {
            let hand = *game.hand().expect("it was dealt");
            let Some(seat) = Seat::ALL.into_iter().find(|&seat| hand.awaits(seat)) else { return hand };
            let (view, champion) = (hand.view(seat), Champion::default());
            let done = if view.is_to_bid() {
                game.bid(seat, champion.bid(&view, rng.random()))
            } else {
                game.play(seat, champion.play(&view, rng.random()))
            };
            done.expect("the champion keeps the rules");
        }
    }
}
