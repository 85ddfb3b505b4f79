//! Draws likely layouts by Metropolis's method: each is the last one after a few exchanges of cards.
//!
//! Late in a hand few layouts explain all the play, and rejection rarely meets them. A walk climbs to them.
//! Its draws are not independent, so it serves to choose a card but not to put an error on an estimate.

use rand::{Rng, RngExt};

use super::inference::Belief;
use super::seen::Hands;

/// The exchanges that are tried between two draws.
const STEPS: u32 = 16;
/// The draws before a fresh start, since a walk may stay near one explanation of the play.
const LENGTH: u32 = 16;

#[derive(Default)]
pub struct Walk {
    dealt: Hands,
    /// How well each seat's cards explain what it did.
    likelihoods: [f32; 4],
    drawn: u32,
}

impl Walk {
    pub fn draw(&mut self, belief: &mut Belief, rng: &mut impl Rng) -> Hands {
        if self.drawn.is_multiple_of(LENGTH) {
            self.dealt = belief.draw(rng);
            self.likelihoods = [0, 1, 2, 3].map(|seat| belief.likelihood(seat, &self.dealt, 0.0));
        }
        self.drawn += 1;
        for _ in 0..STEPS {
            self.step(belief, rng);
        }
        self.dealt
    }

    fn step(&mut self, belief: &mut Belief, rng: &mut impl Rng) {
        let mut dealt = self.dealt;
        let Some([one, other]) = belief.exchange(&mut dealt, rng) else { return };
        let needed = rng.random::<f32>() * self.likelihoods[one] * self.likelihoods[other];
        let first = belief.likelihood(one, &dealt, needed);
        if first <= needed {
            return;
        }
        let second = belief.likelihood(other, &dealt, needed / first);
        if second > needed / first {
            (self.dealt, self.likelihoods[one], self.likelihoods[other]) = (dealt, first, second);
        }
    }
}
