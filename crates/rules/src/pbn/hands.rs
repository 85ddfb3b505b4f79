//! A deal string as people write it: perhaps an ending, perhaps with a hand left out.

use crate::{BySeat, CardSet, NotationError, Seat};

/// Four hands of the same length, from 1 to 13 cards. A whole deal may leave one hand out.
pub fn parse(text: &str) -> Result<BySeat<CardSet>, NotationError> {
    let text = text.trim();
    if text.is_empty() || text == "?" {
        return Err(NotationError("the deal is not given".into()));
    }
    let (first, written) = text.split_once(':').ok_or_else(|| {
        NotationError::not_a(text, "a deal (the first seat and a colon, as in N:, then four hands)")
    })?;
    let written = written.split(|c: char| c.is_whitespace() || c == ',').filter(|hand| !hand.is_empty());
    let count = written.clone().count();
    if count > 4 {
        return Err(NotationError(format!("the deal has {count} hands, not 4")));
    }

    let (mut hands, mut seen) = (BySeat::<CardSet>::default(), CardSet::EMPTY);
    for (seat, hand) in first.parse::<Seat>()?.clockwise().into_iter().zip(written) {
        // Word processors turn a lone hyphen into a dash.
        let hand = hand.replace(['–', '—'], "-");
        if hand != "-" {
            hands[seat] = hand.parse().map_err(|error| NotationError(format!("{}: {error}", seat.name())))?;
        }
        if let Some(card) = (seen & hands[seat]).highest() {
            return Err(NotationError(format!("the {} appears twice", card.name())));
        }
        seen |= hands[seat];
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
            Err(NotationError(format!("the hands are unequal: {}", lengths.join(", "))))
        }
        [seat] => Err(NotationError(format!(
            "{}'s hand is unknown, and can be worked out only if the others have 13 cards each",
            seat.name()
        ))),
        _ => {
            let names: Vec<_> = unknown.iter().map(|seat| seat.name()).collect();
            Err(NotationError(format!("{} hands are unknown: {}", names.len(), names.join(", "))))
        }
    }
}
