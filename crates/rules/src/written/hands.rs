//! Cards as text, and the checks that make four hands a deal. An error is a sentence for the user.

use crate::{BySeat, Card, CardSet, NotationError, Rank, Seat, Suit};

/// Word processors turn a hyphen into any of the others.
pub const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];

pub type Cards = Result<CardSet, String>;

/// Most words are not seats, and parsing one would spell out an error for each.
pub fn seat(word: &str) -> Option<Seat> {
    let is_named = |name: &str| word.eq_ignore_ascii_case(name) || word.eq_ignore_ascii_case(&name[..1]);
    Seat::ALL.into_iter().find(|seat| is_named(seat.name()))
}

/// The suit of a sign, black or white.
pub fn sign(c: char) -> Option<Suit> {
    ["♠♤", "♥♡❤", "♦♢◆◇", "♣♧"]
        .iter()
        .position(|signs| !c.is_ascii() && signs.contains(c))
        .map(Suit::from_index)
}

/// The suit of a sign or a letter.
pub fn mark(c: char) -> Option<Suit> {
    sign(c).or(Suit::from_letter(c))
}

/// How many cards `text` names, and how many of its characters name none.
pub fn count_ranks(text: &str) -> (usize, usize) {
    ranks(text).fold(
        (0, 0),
        |(known, others), rank| if rank.is_ok() { (known + 1, others) } else { (known, others + 1) },
    )
}

/// Each rank in `text`, or the character that is none.
fn ranks(text: &str) -> impl Iterator<Item = Result<Rank, char>> {
    let mut letters = text.chars().peekable();
    std::iter::from_fn(move || {
        let letter = letters.next()?;
        let is_ten = letter == '1' && letters.next_if_eq(&'0').is_some();
        Some(if is_ten { Ok(Rank::TEN) } else { Rank::from_letter(letter).ok_or(letter) })
    })
}

pub fn is_ranks(text: &str) -> bool {
    matches!(count_ranks(text), (1.., 0))
}

pub fn is_dashes(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| DASHES.contains(&c))
}

/// One suit's ranks, or dashes for a void.
pub fn holding(suit: Suit, text: &str) -> Cards {
    if is_dashes(text) || text.eq_ignore_ascii_case("void") || text.eq_ignore_ascii_case("none") {
        return Ok(CardSet::EMPTY);
    }
    let unknown =
        |letter: char| NotationError::not_a(&letter.to_string(), "a rank (2 to 9, T, J, Q, K or A)").0;
    ranks(text).try_fold(CardSet::EMPTY, |cards, rank| {
        join(Ok(cards), Ok(Card::new(suit, rank.map_err(unknown)?).into()))
    })
}

pub fn join(these: Cards, those: Cards) -> Cards {
    let (these, those) = (these?, those?);
    match (these & those).highest() {
        Some(card) => Err(format!("the {} appears twice", card.name())),
        None => Ok(these | those),
    }
}

/// Holdings from spades to clubs. One may name its own suit.
pub fn in_order<'a>(holdings: impl IntoIterator<Item = &'a str>) -> Cards {
    Suit::ALL.into_iter().zip(holdings).try_fold(CardSet::EMPTY, |cards, (suit, text)| {
        let ranks = text.strip_prefix(|c| mark(c).is_some());
        let suit = ranks.and(text.chars().next()).and_then(mark).unwrap_or(suit);
        let ranks =
            ranks.map_or(text, |ranks| ranks.trim_start_matches('\u{fe0f}').trim_start_matches(DASHES));
        join(Ok(cards), holding(suit, ranks))
    })
}

/// A hand with dots between its suits. A dot too many is passed over where its meaning is plain.
pub fn dotted(text: &str) -> Cards {
    let fields: Vec<_> = text.splitn(9, '.').collect();
    let runs = || fields.chunk_by(|a, b| a.is_empty() && b.is_empty());
    let gaps = || runs().filter(|run| run[0].is_empty());
    match fields.len() {
        4 => in_order(fields.iter().copied()),
        // Each void is written as a dot of its own.
        5..=7
            if gaps().all(|run| run.len() % 2 == 0) && gaps().flatten().count() == 2 * (fields.len() - 4) =>
        {
            in_order(runs().flat_map(|run| &run[..run.len().div_ceil(2)]).copied())
        }
        5 if fields[4].is_empty() => in_order(fields.iter().copied()),
        5 if gaps().count() == 1 => {
            in_order(runs().flat_map(|run| &run[usize::from(run[0].is_empty())..]).copied())
        }
        _ => Err(NotationError::not_a(text, "a hand (spades.hearts.diamonds.clubs)").0),
    }
}

/// A PBN deal string and nothing else.
pub fn deal_string(text: &str) -> Result<BySeat<CardSet>, String> {
    let text = text.trim();
    if text.is_empty() || text == "?" {
        return Err("the deal is not given".into());
    }
    let (first, written) = text.split_once(':').ok_or_else(|| {
        NotationError::not_a(text, "a deal (the first seat and a colon, as in N:, then four hands)").0
    })?;
    let written = written.split(|c: char| c.is_whitespace() || c == ',').filter(|hand| !hand.is_empty());
    at_most_four(written.clone().count())?;
    let seats = first.parse::<Seat>().map_err(|error| error.0)?.clockwise();
    let hands = written.map(|hand| if is_dashes(hand) { Ok(CardSet::EMPTY) } else { dotted(hand) });
    deal(seats.into_iter().zip(hands))
}

pub fn at_most_four(hands: usize) -> Result<(), String> {
    if hands > 4 { Err(format!("the deal has {hands} hands, not 4")) } else { Ok(()) }
}

/// Four hands of the same length, from 1 to 13 cards. A whole deal may leave one hand out.
pub fn deal(given: impl IntoIterator<Item = (Seat, Cards)>) -> Result<BySeat<CardSet>, String> {
    let (mut hands, mut seen) = (BySeat::<CardSet>::default(), CardSet::EMPTY);
    for (seat, hand) in given {
        hands[seat] = hand.map_err(|error| format!("{}: {error}", seat.name()))?;
        seen = join(Ok(seen), Ok(hands[seat]))?;
    }

    let unknown: Vec<Seat> = Seat::ALL.into_iter().filter(|&seat| hands[seat].is_empty()).collect();
    let lengths = hands.0.map(CardSet::len);
    match unknown[..] {
        [] if lengths == [lengths[0]; 4] => Ok(hands),
        [seat] if lengths.iter().filter(|&&length| length == 13).count() == 3 => {
            hands[seat] = CardSet::PACK - seen;
            Ok(hands)
        }
        [] => {
            let lengths = Seat::ALL.map(|seat| format!("{} {}", seat.name(), hands[seat].len()));
            Err(format!("the hands are unequal: {}", lengths.join(", ")))
        }
        [seat] => Err(format!(
            "{}'s hand is unknown, and can be worked out only if the others have 13 cards each",
            seat.name()
        )),
        _ => {
            let names: Vec<_> = unknown.iter().map(|seat| seat.name()).collect();
            Err(format!("{} hands are unknown: {}", names.len(), names.join(", ")))
        }
    }
}
