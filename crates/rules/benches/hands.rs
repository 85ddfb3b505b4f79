//! Random hands a second on one core: each is shuffled, bid, played with every card checked, and scored.

use std::{hint::black_box, time::Instant};

use rand::{RngExt, SeedableRng, rngs::SmallRng};
use whist_rules::{Call, Deal, Dealing, Hand, Preset, Rules, Score, Seat};

const HANDS: u32 = 200_000;
const ROUNDS: usize = 11;

fn random_hand(rules: Rules, rng: &mut SmallRng) -> Hand {
    let deal = Deal::random(rng);
    let turned = if rules.turns_a_card() { deal[Seat::North].choose(rng) } else { None };
    let mut hand = Hand::new(rules, Score::default(), Seat::North, Dealing { deal, turned }).unwrap();
    if let Some(bidding) = rules.minnesota() {
        for seat in Seat::ALL {
            let call = if rng.random_ratio(1, 4) { Call::Grand } else { Call::Low };
            hand.bid(seat, bidding.plain_bid(deal[seat], call)).unwrap();
        }
    }
    while let Some(seat) = hand.to_play() {
        hand.play(seat, hand.legal_cards().choose(rng).unwrap()).unwrap();
    }
    hand
}

fn main() {
    let rng = &mut SmallRng::seed_from_u64(1);
    for preset in [Preset::Minnesota, Preset::Classic] {
        let mut rates = [(); ROUNDS].map(|()| {
            let began = Instant::now();
            for _ in 0..HANDS {
                black_box(random_hand(black_box(preset.into()), rng).score());
            }
            f64::from(HANDS) / began.elapsed().as_secs_f64()
        });
        rates.sort_by(f64::total_cmp);
        println!(
            "{preset}: {:.0} random hands a second (median of {ROUNDS} rounds; best {:.0})",
            rates[ROUNDS / 2],
            rates[ROUNDS - 1]
        );
    }
}
