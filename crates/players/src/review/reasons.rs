//! Reasons in plain words. They name no player, so that they read alike from any seat.

use std::mem::discriminant;

use whist_rules::{Call, Card, CardSet, Play, Rank, Suit, View};

use super::facts::{Case, Fact};
use crate::{champion::Estimate, situation::Situation};

/// Calls that differ by fewer points than this are a matter of taste.
const CLOSE_CALL: f32 = 0.25;

/// Why the champion plays `card`.
pub fn for_card(view: &View, card: Card) -> String {
    let (situation, name) = (Situation::of(view), card.name());
    if situation.legal().len() == 1 {
        return format!("The {name} is the only card that can be played.");
    }
    if situation.equals(card) == situation.legal() {
        return format!("The {name} is just as strong as the other cards that can be played.");
    }
    match Case::of(view, card).merits.first() {
        Some(&fact) => sentence(card, fact, situation.play),
        None => {
            format!("The {name} does as well as any card over the likely ways that the unseen cards lie.")
        }
    }
}

/// What sets the two cards apart, and what that comes to.
pub fn for_mistake(view: &View, better: &Estimate<Card>, played: &Estimate<Card>) -> String {
    let play = Situation::of(view).play;
    let (good, bad) = (Case::of(view, better.choice), Case::of(view, played.choice));
    let only_in = |these: &[Fact], those: &[Fact]| {
        these.iter().copied().find(|this| those.iter().all(|that| discriminant(this) != discriminant(that)))
    };
    let drawback = only_in(&bad.drawbacks, &good.drawbacks);
    let merit = only_in(&good.merits, &bad.merits)
        .filter(|&merit| !drawback.is_some_and(|drawback| mirrors(merit, drawback)));
    let drawback = drawback.map(|fact| sentence(played.choice, fact, play));
    let merit = merit.map(|fact| sentence(better.choice, fact, play));
    let points = amount(better.points.value - played.points.value, "point");
    let subject = if merit.is_some() { "it".into() } else { format!("the {}", better.choice.name()) };
    let figures = format!("On average {subject} does {points} better.");
    drawback.into_iter().chain(merit).chain([figures]).collect::<Vec<_>>().join(" ")
}

/// Whether the one would only repeat the other.
fn mirrors(merit: Fact, drawback: Fact) -> bool {
    matches!(
        (merit, drawback),
        (Fact::CannotBeat(_), Fact::SpentInVain)
            | (Fact::UnderPartner(_), Fact::SpentInVain | Fact::OvertakesPartner(_))
            | (Fact::KeepsMaster(_), Fact::ThrowsMaster)
            | (Fact::MakesSureCheaply, Fact::Overpays(_))
            | (Fact::DucksHighest(_) | Fact::ShedsHighest, Fact::DucksTooLow(_))
            | (Fact::Ducks(_), Fact::Beats(_))
            | (Fact::ShedsOnOwnTrick, Fact::KeepsOnOwnTrick(_))
    )
}

pub fn for_margin(points: f32) -> String {
    format!("The next best card does {} worse on average.", amount(points, "point"))
}

pub fn for_swing(played: Card, tricks: u8, better: Option<Card>) -> String {
    let tricks = count(tricks.into(), "trick");
    let better = better.map_or("another card".into(), |card| format!("the {}", card.name()));
    format!("With all cards seen, {better} would have done {tricks} better than the {}.", played.name())
}

/// Why the champion makes the `chosen` call.
pub fn for_call(view: &View, chosen: &Estimate<Call>, other: &Estimate<Call>) -> String {
    let (grand, call, rather_than) =
        if chosen.choice == Call::Grand { (chosen, "a grand", "low") } else { (other, "low", "a grand") };
    let (holding, tricks) = (holding(view.hand, chosen.choice), grand.tricks.value);
    let gain = chosen.points.value - other.points.value;
    let verdict = if gain >= CLOSE_CALL {
        let as_expected = (chosen.choice == Call::Grand) == (tricks >= 6.95);
        let opening = if as_expected { "On average" } else { "Even so, on average" };
        format!("{opening} {call} does {} better than {rather_than}.", amount(gain, "point"))
    } else if gain <= -CLOSE_CALL && chosen.worth.value > other.worth.value {
        format!("At this score, {call} gives the better chance of winning the match.")
    } else {
        "It is a close call.".into()
    };
    format!("With {holding}, a grand can expect {tricks:.1} tricks for the side, and needs 7. {verdict}")
}

/// The features of a hand that bear on `call`: "two aces, no kings and six spades".
fn holding(hand: CardSet, call: Call) -> String {
    let of_rank =
        |rank: Rank| count(hand.into_iter().filter(|card| card.rank() == rank).count(), rank.name());
    let longest = Suit::ALL.into_iter().max_by_key(|&suit| hand.in_suit(suit).len()).unwrap_or(Suit::Spades);
    let last = match (call, hand.in_suit(longest).len()) {
        (Call::Low, _) => {
            let small = hand - hand.at_least(Rank::from_index(4));
            format!("{} under six", count(small.len(), "card"))
        }
        (Call::Grand, ..5) if hand.into_iter().any(|card| card.rank() == Rank::QUEEN) => of_rank(Rank::QUEEN),
        (Call::Grand, length) => count(length, one_of(longest)),
    };
    format!("{}, {} and {last}", of_rank(Rank::ACE), of_rank(Rank::KING))
}

fn sentence(card: Card, fact: Fact, play: Play) -> String {
    let (suits, suit) = (card.suit().name(), one_of(card.suit()));
    let the = |other: Card| {
        if other.suit() == card.suit() { other.rank().name().into() } else { other.name() }
    };
    let high = play == Play::High;
    let does = match fact {
        Fact::MakesSure if high => "makes sure of the trick".into(),
        Fact::MakesSure => "is sure to land the side with the trick".into(),
        Fact::MakesSureCheaply => "makes sure of the trick without spending a higher card".into(),
        Fact::Overpays(lower) => format!("wins a trick that the {} would win too", the(lower)),
        Fact::WinsUnlessTrumped => format!("is the highest {suit} left, so it wins unless it is trumped"),
        Fact::Trumps => "trumps a trick that the opponents were winning".into(),
        Fact::Beats(best) if high => {
            format!("beats the {}, so the opponents need a better card to take the trick", the(best))
        }
        Fact::Beats(best) => format!("goes over the {} when it could stay under", the(best)),
        Fact::OvertakesPartner(best) => format!("goes over partner's {}, which was winning", the(best)),
        Fact::UnderPartner(best) => format!("spends little while partner's {} is winning", the(best)),
        Fact::Concedes => "lets the opponents have the trick".into(),
        Fact::HoldsBack(kept) => format!("keeps the {} for later", the(kept)),
        Fact::CannotBeat(best) => {
            format!("saves the higher {suits}, none of which can beat the {}", the(best))
        }
        Fact::SpentInVain => format!("cannot win this trick, and a lower {suit} could go instead"),
        Fact::ThrowsMaster if high => format!("is thrown away though no other player has a higher {suit}"),
        Fact::ThrowsMaster => format!("gets rid of a likely winner: no other player has a higher {suit}"),
        Fact::Unguards(kept) => format!("leaves the {} with too few small cards to guard it", the(kept)),
        Fact::KeepsMaster(kept) => format!("can go while the {}, a top card, is kept", the(kept)),
        Fact::PartnerIsVoid if high => format!("lets partner, who has no {suits}, trump if able"),
        Fact::PartnerIsVoid => format!("lets partner, who has no {suits}, throw a card away"),
        Fact::OpponentIsVoid if high => format!("may be trumped, since an opponent has no {suits}"),
        Fact::OpponentIsVoid => format!("lets an opponent who has no {suits} throw a card away"),
        Fact::DrawsTrumps(out) => format!("draws trumps: the other three hands hold {}", number(out)),
        Fact::ReturnsPartnersSuit => "returns a suit that partner led".into(),
        Fact::OpponentsSuit => "goes back to a suit that the opponents led first".into(),
        Fact::ForcesOut(rival) => {
            format!("can force out the {}, the only higher {suit} in another hand", the(rival))
        }
        Fact::LongestSuit => "works on a long suit, whose small cards may win later".into(),
        Fact::ShortestSuit => "comes from the hand's shortest suit, the quickest to get rid of".into(),
        Fact::EmptiesSuit if high => format!("is the hand's last {suit}, so {suits} can be trumped later"),
        Fact::EmptiesSuit => {
            format!("is the hand's last {suit}, so other cards can be thrown away when {suits} are led")
        }
        Fact::CanBeBeaten(rival) => format!("is played while the {} is still out", the(rival)),
        Fact::LeadsAwayFrom(kept) => format!("leads away from the {}", the(kept)),
        Fact::Ducks(best) => format!("stays under the {}", the(best)),
        Fact::DucksHighest(best) => format!("stays under the {}, and saves the lower {suits}", the(best)),
        Fact::DucksTooLow(higher) => {
            format!("uses up a low card when the {} could go as safely", the(higher))
        }
        Fact::ShedsOnOwnTrick => format!("sheds the hand's top {suit} on a trick that the side takes anyway"),
        Fact::KeepsOnOwnTrick(kept) => {
            format!("keeps the {}, though the side takes this trick anyway", the(kept))
        }
        Fact::LowestOnOffer => "cannot stay under, but is the easiest for an opponent to beat".into(),
        Fact::ShedsHighest => format!("gets rid of the hand's top {suit} at no risk"),
        Fact::LeadsLowest => format!("is lower than every {suit} still out, so another player must beat it"),
        Fact::ThrowsLowest => format!("is a safe card to keep, being lower than every {suit} still out"),
        Fact::KeepsLow(kept) => format!("keeps the {} to stay under with later", the(kept)),
    };
    format!("The {} {does}.", card.name())
}

/// "spade".
fn one_of(suit: Suit) -> &'static str {
    suit.name().trim_end_matches('s')
}

fn number(count: usize) -> &'static str {
    const WORDS: [&str; 14] = [
        "no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve", "thirteen",
    ];
    WORDS[count]
}

fn count(things: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(things), if things == 1 { "" } else { "s" })
}

fn amount(value: f32, unit: &str) -> String {
    format!("{value:.1} {unit}s")
}
