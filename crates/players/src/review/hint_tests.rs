//! Reads a hint's reason as a player would, and checks what it says against all four real hands.

use std::collections::HashSet;

use whist_rules::{Card, CardSet, Hand, Play, Preset, Rank, Seat, Suit};

use super::{
    tests::{LOW, NORTH_GRANDS, is_sure, played},
    *,
};
use crate::{Instinct, Random};

/// The card that a reason names after `words`: "the ace", in the suit of `card`, or "the ace of clubs".
fn named_after(words: &str, reason: &str, card: Card) -> Option<Card> {
    let rest = reason.split_once(words)?.1;
    let in_full = CardSet::PACK.into_iter().find(|other| rest.starts_with(&other.name()));
    let mut suit = CardSet::PACK.in_suit(card.suit()).into_iter();
    in_full.or_else(|| suit.find(|other| rest.starts_with(other.rank().name())))
}

/// Each wording that a reason for `card` may have, and whether it would be true. `*` stands for `other`.
fn claims(hand: &Hand, card: Card, other: Card) -> Vec<(String, bool)> {
    let (seat, held, plays) = (hand.to_play().unwrap(), hand.held(), hand.public().plays.unwrap());
    let (us, suit, legal, trump) = (seat.side(), card.suit(), hand.legal_cards(), plays.contract().trump);
    let (suits, one) = (suit.name(), suit.name().trim_end_matches('s'));
    let (high, leads) = (plays.contract().play == Play::High, plays.current().is_empty());
    let mine = held[seat].in_suit(suit);
    let others = held[seat.left()] | held[seat.partner()] | held[seat.right()];
    let over = |card: Card, cards: CardSet| cards.in_suit(card.suit()).at_least(card.rank()) - card.into();
    let (out, higher_out) = (others.in_suit(suit), over(card, others));
    let (winner, best) = plays.winning().unzip();
    let theirs = winner.is_some_and(|winner| winner.side() != us);
    let beats = |card: Card| best.is_some_and(|best| card.beats(best, trump));
    let (sure, follows) = (is_sure(hand, card, us), plays.led() == Some(suit));
    let live = others | best.map_or(CardSet::EMPTY, CardSet::from);
    let touches = |own: Card| own.suit() == suit && over(own, live) == over(card, live);
    let (is_top, is_bottom) =
        (over(card, mine).into_iter().all(touches), (mine - over(card, mine)).into_iter().all(touches));
    let has_lower = !(mine - mine.at_least(card.rank())).is_empty();
    let lengths = Suit::ALL.map(|suit| held[seat].in_suit(suit).len()).into_iter().filter(|&cards| cards > 0);
    let partner_lacks = leads && held[seat.partner()].in_suit(suit).is_empty();
    let partner_led = plays.tricks().any(|t| t.leader == seat.partner() && t.cards[0].suit() == suit);
    let has_trumps = trump.is_some_and(|trump| trump != suit && !held[seat].in_suit(trump).is_empty());
    let (keeps, is_best) = (other != card && held[seat].contains(other), best == Some(other));
    let count = "no one two three four five six seven eight nine ten eleven twelve".split(' ').nth(out.len());
    macro_rules! claims {
        ($($wording:literal => $is_true:expr,)*) => { vec![$((format!($wording), $is_true)),*] };
    }
    let count = count.unwrap();
    claims! {
        "is the only card that can be played" => legal.len() == 1,
        "is just as strong as the other cards that can be played" => legal.len() > 1 && legal.into_iter().all(touches),
        "does as well as any card over the likely ways that the unseen cards lie" => legal.len() > 1,
        "makes sure of the trick" => high && sure,
        "makes sure of the trick without spending a higher card" => high && sure && !over(card, mine).is_empty(),
        "is the highest {one} left, so it wins unless it is trumped" => high && higher_out.is_empty() && trump.is_some(),
        "trumps a trick that the opponents were winning" => Some(suit) == trump && !follows && theirs && beats(card),
        "beats the *, so the opponents need a better card to take the trick" => high && is_best && theirs && beats(card),
        "spends little while partner's * is winning" => is_best && !theirs && !beats(card) && is_bottom,
        "keeps the * for later" => keeps && beats(other) && !beats(card),
        "saves the higher {suits}, none of which can beat the *" => is_best && is_bottom && !mine.into_iter().any(beats),
        "gets rid of a likely winner: no other player has a higher {one}" => !high && higher_out.is_empty() && !leads && !follows,
        "can go while the *, a top card, is kept" => keeps && over(other, others).is_empty(),
        "lets partner, who has no {suits}, trump if able" => partner_lacks && trump.is_some_and(|trump| trump != suit),
        "lets partner, who has no {suits}, throw a card away" => partner_lacks && !high,
        "draws trumps: the other three hands hold {count}" => leads && Some(suit) == trump && !out.is_empty(),
        "returns a suit that partner led" => leads && partner_led,
        "can force out the *, the only higher {one} in another hand" => leads && higher_out == other.into(),
        "works on a long suit, whose small cards may win later" => high && leads && lengths.clone().max() == Some(mine.len()),
        "comes from the hand's shortest suit, the quickest to get rid of" => !high && lengths.min() == Some(mine.len()),
        "is the hand's last {one}, so {suits} can be trumped later" => mine.len() == 1 && has_trumps,
        "is the hand's last {one}, so other cards can be thrown away when {suits} are led" => mine.len() == 1 && !out.is_empty(),
        "stays under the *" => !high && is_best && follows && !beats(card),
        "stays under the *, and saves the lower {suits}" => !high && is_best && follows && !beats(card) && has_lower,
        "sheds the hand's top {one} on a trick that the side takes anyway" => !high && is_top && legal.into_iter().all(|any| is_sure(hand, any, us)),
        "cannot stay under, but is the easiest for an opponent to beat" => !high && is_bottom && legal.into_iter().all(beats),
        "gets rid of the hand's top {one} at no risk" => !high && is_top && !leads && !beats(card),
        "is lower than every {one} still out, so another player must beat it" => !high && leads && !out.is_empty() && higher_out == out,
        "keeps the * to stay under with later" => !high && keeps && other.suit() == suit && other < card,
    }
}

/// Which wording `reason` has. It panics unless there is one, and it is true.
fn check(hand: &Hand, card: Card, reason: &str) -> usize {
    let says = reason.strip_prefix(&format!("The {} ", card.name())).and_then(|rest| rest.strip_suffix('.'));
    let says = says.unwrap_or_else(|| panic!("not about {card}: {reason}"));
    let other =
        ["partner's ", "beat the ", "the "].into_iter().find_map(|words| named_after(words, says, card));
    let other = other.unwrap_or(card);
    let name = if other.suit() == card.suit() { other.rank().name().into() } else { other.name() };
    let claims = claims(hand, card, other);
    let found = claims.iter().position(|(wording, _)| wording.replace('*', &name) == says);
    let found = found.unwrap_or_else(|| panic!("no check for: {reason}"));
    assert!(claims[found].1, "untrue: {reason} {:?}, after {:?}", hand.held(), hand.public().plays);
    found
}

fn turns(south: &dyn Strategy, seed: u64) -> impl Iterator<Item = Hand> + use<> {
    let games = [(Preset::Minnesota, LOW), (Preset::Minnesota, NORTH_GRANDS), (Preset::Classic, LOW)];
    let (preset, calls) = games[seed as usize % 3];
    let whole = played(preset, calls, south, seed);
    (0..52).map(move |cards| whole.rewound(cards))
}

#[test]
fn the_reason_for_any_card_is_true() {
    let (mut seen, mut wordings) = (HashSet::new(), 0);
    for hand in (0..60).flat_map(|seed| turns(&Random, seed)) {
        let view = hand.view(hand.to_play().unwrap());
        for card in hand.legal_cards() {
            seen.insert(check(&hand, card, &reasons::for_card(&view, card)));
            wordings = claims(&hand, card, card).len();
        }
    }
    assert_eq!(seen.len(), wordings, "each wording came up");
}

#[test]
fn a_hint_is_the_champions_card_with_a_short_and_true_reason() {
    for hand in (6..9).flat_map(|seed| turns(&Instinct, seed)) {
        let view = hand.view(hand.to_play().unwrap());
        let ((choice, reason), card) = (hint(&view, 9), Champion::default().play(&view, 9));
        assert_eq!(choice, Move::Play(card));
        check(&hand, card, &reason);
        assert!(reason.len() < 110, "{reason}");
    }
}

#[test]
fn a_hint_for_a_bid_counts_the_hand_and_argues_for_its_own_call() {
    let words = "no one two three four five six seven eight nine ten eleven".split(' ').collect::<Vec<_>>();
    let mut calls = HashSet::new();
    for (seed, seat) in (0..24).zip(Seat::ALL.into_iter().cycle()) {
        let view = played(Preset::Minnesota, LOW, &Instinct, seed).as_dealt().view(seat);
        let (choice, reason) = hint(&view, seed);
        let grands = choice == Move::Bid(view.plain_bid(Call::Grand));
        let counts = |noun: &str, is_one: &dyn Fn(Card) -> bool| {
            let count = view.hand.into_iter().filter(|&card| is_one(card)).count();
            reason.contains(&format!(" {} {noun}", words[count]))
        };
        let rank = |rank: Rank| counts(rank.name(), &|card| card.rank() == rank);
        let suit = |suit: Suit| counts(suit.name().trim_end_matches('s'), &|card| card.suit() == suit);
        let third = match grands {
            true => rank(Rank::QUEEN) || Suit::ALL.into_iter().any(suit),
            false => counts("card", &|card| card.rank() < Rank::from_index(4)),
        };
        assert!(rank(Rank::ACE) && rank(Rank::KING) && third, "{}: {reason}", view.hand);
        let argues = if grands { "average a grand does" } else { "average low does" };
        assert!(reason.contains(argues) || reason.ends_with("It is a close call."), "{choice:?}: {reason}");
        calls.insert(grands);
    }
    assert_eq!(calls.len(), 2);
}
