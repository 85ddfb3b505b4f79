//! Bridge Base Online's LIN: pairs of a two-letter key and a value, each closed by a bar.

use super::{
    Facts, MOST_DEALS, Reading, facts,
    hands::{self, Cards},
};
use crate::{BySeat, CardSet, NotationError, Seat};

/// Whether the line that `text` starts with is LIN, or a link that holds it.
pub fn starts(text: &str) -> bool {
    let line = text.split('\n').next().unwrap_or_default();
    let has_key = matches!(line.as_bytes(), [b'a'..=b'z', b'a'..=b'z', b'|', ..]);
    has_key || has_a_deal(line.split(['{', ';', '#']).next().unwrap_or_default())
}

pub fn has_a_deal(line: &str) -> bool {
    ["md|", "MD|", "md%7C", "md%7c"].iter().any(|key| line.contains(key))
}

pub fn read(line: usize, text: &str, mut facts: Facts, found: &mut Reading) {
    let escapes = [("%7C", "|"), ("%7c", "|"), ("%2C", ","), ("%2c", ","), ("%20", " "), ("+", " ")];
    let text = escapes.iter().fold(text.to_string(), |text, (escape, plain)| text.replace(escape, plain));
    let mut fields = text.split('|');
    let mut hands = None;
    while let Some(key) = fields.next().filter(|_| found.count() <= MOST_DEALS) {
        // The first key may end a link's address, or a heading.
        let key = key.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default().to_ascii_lowercase();
        if key.len() != 2 {
            continue;
        }
        let value = fields.next().unwrap_or_default().trim();
        if let Some(hands) = hands.take_if(|_| key == "md" || key == "qx") {
            found.add(line, std::mem::take(&mut facts), hands);
        }
        match key.as_str() {
            "md" => {
                let dealer = value.bytes().next().filter(|digit| (b'1'..=b'4').contains(digit));
                facts.dealer = dealer.map(|digit| Seat::South.after(usize::from(digit - b'1')));
                hands = Some(deal(value.strip_prefix(|c: char| c.is_ascii_digit()).unwrap_or(value)));
            }
            // The open or the closed room, and the board.
            "qx" => facts.label = facts::label(value.trim_start_matches(['o', 'c'])),
            "ah" => facts.label = facts::label(value.strip_prefix("Board").unwrap_or(value).trim()),
            _ => {}
        }
    }
    match hands {
        Some(hands) => found.add(line, facts, hands),
        None => found.warn(line, facts.label, "this looks like a deal in LIN, but it could not be read"),
    }
}

/// The hands run clockwise from South.
fn deal(text: &str) -> Result<BySeat<CardSet>, String> {
    let written = text.trim_end_matches(',').split(',');
    hands::at_most_four(written.clone().count())?;
    hands::deal(Seat::South.clockwise().into_iter().zip(written.map(hand)))
}

fn hand(text: &str) -> Cards {
    let is_mark = |c| hands::mark(c).is_some();
    let mut holdings = text.trim().split(is_mark);
    if holdings.next() != Some("") {
        return Err(NotationError::not_a(text, "a hand (each suit's letter, then its ranks)").0);
    }
    let mut suits = text.chars().filter_map(hands::mark).zip(holdings);
    suits.try_fold(CardSet::EMPTY, |cards, (suit, ranks)| {
        hands::join(Ok(cards), hands::holding(suit, ranks.trim()))
    })
}
