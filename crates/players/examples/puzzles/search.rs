//! Finds fair positions in hands that sound players play.

use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use whist_players::{
    CAST, Character, Instinct, Strategy, protocol,
    puzzles::{
        Topic, are_alike,
        fairness::{LEAST_LEAD, LONG, Lead},
        notation::{read_position, write_position},
    },
};
use whist_rules::{Hand, Match, Move, Preset, Seat, View};

/// The layouts of each look, and the lead that earns the next. The long ones ask for a little more than is
/// fair, so that few puzzles fail later by chance.
const LOOKS: [(u32, f32); 4] = [(40, 0.4), (250, 0.55), (LONG, LEAST_LEAD + 0.1), (LONG, LEAST_LEAD + 0.1)];
/// The last card that makes a puzzle: with two tricks left, the choice is a coin's.
const LAST_CARD: usize = 43;

/// At most one position from the deal with this number, and its answer.
pub fn find(seed: u64, deal: u64) -> Option<(View, Move)> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    rng.set_stream(deal);
    let topic = [Topic::High, Topic::Low, Topic::Trumps, Topic::Bidding][deal as usize % 4];
    if topic == Topic::Bidding {
        return try_position(
            &dealt(Preset::Minnesota, rng).view(Seat::from_index(rng.random_range(0..4))),
            rng,
        );
    }
    let hand = played(topic, rng);
    // Fair positions are rarer early in a hand, so half of the searches begin at the first card.
    let first = if rng.random() { 0 } else { rng.random_range(0..32) };
    (first..=LAST_CARD).find_map(|cards| {
        let hand = hand.rewound(cards);
        try_position(&hand.view(hand.to_play()?), rng)
    })
}

fn try_position(view: &View, rng: &mut impl Rng) -> Option<(View, Move)> {
    let view = read_position(&mut write_position(view).split('\t'))?;
    // A marker for a bid has no place in the notation.
    protocol::read_request(&protocol::write_request(&view)).ok()?;
    let quick = CAST.iter().filter(|character| !character.searches());
    let choices: Vec<_> = quick.map(|character| choice_of(character, &view)).collect();
    if choices.iter().all(|&choice| are_alike(&view, choices[0], choice)) {
        return None;
    }
    let mut answer = None;
    for (layouts, least) in LOOKS {
        let lead = Lead::measure(&view, layouts, rng.random());
        if lead.points() < least || layouts == LONG && !lead.proves(&view, *answer.get_or_insert(lead.best)) {
            return None;
        }
    }
    Some((view, answer?))
}

pub fn choice_of(character: &Character, view: &View) -> Move {
    protocol::answer(character.strategy(), view, 0)
}

fn dealt(preset: Preset, rng: &mut impl Rng) -> Hand {
    let mut game = Match::new(preset.into(), Seat::North);
    game.deal(game.shuffle(rng)).expect("the match is new");
    game.hands()[0]
}

/// A hand of `topic`, played by the learned policy, which keeps the conventions.
fn played(topic: Topic, rng: &mut impl Rng) -> Hand {
    let mut hand = loop {
        let mut hand = dealt(if topic == Topic::Trumps { Preset::Classic } else { Preset::Minnesota }, rng);
        for seat in Seat::ALL {
            if hand.view(seat).is_to_bid() {
                hand.bid(seat, Instinct.bid(&hand.view(seat), 0)).expect("the bid is legal");
            }
        }
        if Topic::of(&hand.view(Seat::North)) == topic {
            break hand;
        }
    };
    while let Some(seat) = hand.to_play() {
        hand.play(seat, Instinct.play(&hand.view(seat), 0)).expect("the card is legal");
    }
    hand
}
