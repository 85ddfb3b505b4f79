//! The principles of bidding, and the reason for a call.

use whist_rules::{Call, CardSet, Length, Rank, Side, Suit, View};

use super::{
    Principle,
    Principle::*,
    words::{count, one_of, points},
};
use crate::{champion::Estimate, situation::high_card_points};

/// Calls that differ by fewer points than this are a matter of taste.
const CLOSE_CALL: f32 = 0.25;
/// An average hand has ten high-card points, and four cards under six.
const AVERAGE: i32 = 10;

pub fn holds(principle: Principle, view: &View, call: Call) -> bool {
    let (strength, small) = (high_card_points(view.hand), small_cards(view.hand));
    match (principle, call) {
        (CountYourTricks, Call::Grand) => strength > AVERAGE,
        (LengthMakesTricks, Call::Grand) => long_suit(view.hand).is_some(),
        (BadForLow, Call::Grand) => small <= 3,
        (EvenIsNotEnough, Call::Low) => strength >= AVERAGE && set_points(view) > 1,
        (SmallCardsGoLow, Call::Low) => small >= 5,
        (TooFewTricks, Call::Low) => strength < AVERAGE,
        (MindTheScore, _) => view.rules.minnesota().is_some_and(|rules| {
            let is_near = |total: i32| match rules.length {
                Length::Target(target) => total.abs() + 6 >= target.into(),
                Length::Hands(hands, _) => view.score.hands + 2 >= hands.into(),
            };
            Side::ALL.into_iter().any(|side| is_near(view.score.total[side]))
        }),
        _ => false,
    }
}

fn set_points(view: &View) -> u8 {
    view.rules.minnesota().map_or(1, |rules| rules.set_points)
}

fn small_cards(hand: CardSet) -> usize {
    (hand - hand.at_least(Rank::from_index(4))).len()
}

/// Six cards with a high one, or five with two.
fn long_suit(hand: CardSet) -> Option<Suit> {
    let is_good = |cards: CardSet| {
        let high = cards.at_least(Rank::QUEEN).len();
        cards.len() >= 5 && high >= 1 && cards.len() + high >= 7
    };
    Suit::ALL
        .into_iter()
        .filter(|&suit| is_good(hand.in_suit(suit)))
        .max_by_key(|&suit| hand.in_suit(suit).len())
}

/// The principle, a short reason that ends with what a set costs, and the figures.
pub fn reason(
    view: &View,
    chosen: &Estimate<Call>,
    other: &Estimate<Call>,
) -> (Option<Principle>, String, String) {
    let (hand, call) = (view.hand, chosen.choice);
    let tricks = if call == Call::Grand { chosen } else { other }.tricks.value;
    let gain = chosen.points.value - other.points.value;
    let is_for_the_match = gain <= -CLOSE_CALL && chosen.worth.value > other.worth.value;
    let candidates = [
        (MindTheScore, is_for_the_match),
        (LengthMakesTricks, high_card_points(hand) < 16),
        (BadForLow, tricks < 7.3),
        (CountYourTricks, true),
        (BadForLow, true),
        (TooFewTricks, tricks < 6.0 && small_cards(hand) < 6),
        (SmallCardsGoLow, true),
        (EvenIsNotEnough, tricks >= 6.0),
        (TooFewTricks, true),
        (EvenIsNotEnough, true),
    ];
    let principle =
        candidates.into_iter().find(|&(each, fits)| fits && holds(each, view, call)).map(|(each, _)| each);

    let (bid, rather) = if call == Call::Grand { ("Grand", "a low bid") } else { ("Bid low", "a grand") };
    let holding = holding(hand, call, principle);
    let name = principle.map_or(String::new(), |principle| format!("{}. ", principle.name()));
    let set = count(set_points(view).into(), "point");
    let short = format!("{name}{bid} {holding}. A set costs {set} for each trick short of seven.");

    let goes_against_the_count = if call == Call::Grand { tricks < 6.8 } else { tricks >= 6.8 };
    let verdict = if gain >= CLOSE_CALL && goes_against_the_count {
        format!("Even so, with these cards {rather} does worse, by {} on average.", points(gain))
    } else if gain >= CLOSE_CALL {
        format!("On average {rather} costs {}.", points(gain))
    } else if is_for_the_match {
        format!("At this score, {rather} gives a worse chance of winning the match.")
    } else {
        "It is a close call.".into()
    };
    let figures = format!(
        "A grand is set if your side takes fewer than seven tricks, and here it can expect {tricks:.1}."
    );
    (principle, short, format!("{figures} {verdict}"))
}

/// What in the hand speaks for the call, or seems to speak against it.
fn holding(hand: CardSet, call: Call, principle: Option<Principle>) -> String {
    let aces = hand.at_least(Rank::ACE).len();
    let long = |suit| count(hand.in_suit(suit).len(), &format!("good {}", one_of(suit)));
    let (small, high) = (small_cards(hand), hand.at_least(Rank::JACK).len());
    match (principle, long_suit(hand)) {
        (Some(LengthMakesTricks), Some(suit)) => format!("with {} and {}", long(suit), count(aces, "ace")),
        (Some(BadForLow), _) if small > 0 => format!("with only {} under six", count(small, "card")),
        (Some(BadForLow | SmallCardsGoLow), _) => format!("with {} under six", count(small, "card")),
        (_, Some(suit)) if call == Call::Low => format!("in spite of {}", long(suit)),
        _ => format!("with {} and {}", count(aces, "ace"), count(high - aces, "face card")),
    }
}
