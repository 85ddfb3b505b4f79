//! What a text says about a deal, besides its cards.

use super::{
    cursor::{Cursor, Gap},
    hands,
};
use crate::{Card, Preset, Seat, Suit};

const LONGEST_LABEL: usize = 40;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The board's number or name, cut to 40 characters. It is the user's text.
    pub label: Option<String>,
    pub dealer: Option<Seat>,
    pub game: Option<Preset>,
    pub trump: Option<Suit>,
    /// The card turned for trumps.
    pub turned: Option<Card>,
}

impl Facts {
    /// Moves over whatever is not yet known here.
    pub(super) fn fill_from(&mut self, other: &mut Facts) {
        self.label = self.label.take().or_else(|| other.label.take());
        self.dealer = self.dealer.or_else(|| other.dealer.take());
        self.game = self.game.or_else(|| other.game.take());
        self.trump = self.trump.or_else(|| other.trump.take());
        self.turned = self.turned.or_else(|| other.turned.take());
    }

    /// Reads a phrase such as "Board 3", "Dealer: West" or "Hearts are trumps", and returns what follows it.
    pub(super) fn read<'a>(&mut self, start: Cursor<'a>) -> Option<Cursor<'a>> {
        if let Some((game, title)) = title_at(start.rest) {
            self.game = Some(game);
            return Some(start.after(title));
        }
        let first = start.token();
        let next = start.after(first).past_filler();
        let (second, mut end) = (next.token(), next.after(next.token()));
        if is_one_of(first, &["board", "deal", "hand", "game", "problem", "no", "nr"]) {
            let is_number = second.starts_with(|c: char| c.is_ascii_digit()) && second.len() <= 6;
            (is_number && next.chunk().matches('.').count() < 3).then_some(())?;
            self.label.get_or_insert(second.into());
        } else if is_one_of(first, &["dealer", "dlr"]) {
            self.dealer = Some(hands::seat(second)?);
            // "Dealer N:" goes on to North's hand.
            if end.rest.starts_with(':') {
                end = next;
            }
        } else if is_one_of(first, &["trump", "trumps"]) {
            match card(next.chunk()) {
                Some(card) => (self.turned, end) = (Some(card), next.after(next.chunk())),
                None => self.trump = Some(suit(second)?),
            }
        } else if is_one_of(first, &["turned"]) {
            self.turned = Some(card(next.chunk().trim_end_matches('.'))?);
            end = next.after(next.chunk());
        } else if start.after(first).past_gap().0 != Gap::Space {
            return None;
        } else if is_one_of(second, &["deals", "dealer", "dealt"]) {
            self.dealer = Some(hands::seat(first)?);
        } else if is_one_of(second, &["trump", "trumps"]) {
            self.trump = Some(suit(first)?);
        } else {
            return None;
        }
        Some(end)
    }
}

pub fn is_one_of(word: &str, words: &[&str]) -> bool {
    words.iter().any(|known| known.eq_ignore_ascii_case(word))
}

pub fn label(text: &str) -> Option<String> {
    let label: String = text.chars().filter(|c| !c.is_control()).take(LONGEST_LABEL).collect();
    (!matches!(label.as_str(), "" | "?" | "#")).then_some(label)
}

/// The game whose title `text` starts with, and that title.
fn title_at(text: &str) -> Option<(Preset, &str)> {
    Preset::ALL.into_iter().find_map(|game| {
        let start = text.get(..game.title().len())?;
        start.eq_ignore_ascii_case(game.title()).then_some((game, start))
    })
}

pub fn game(text: &str) -> Option<Preset> {
    title_at(text).map(|found| found.0).or_else(|| text.parse().ok())
}

/// A suit's sign, letter or name.
pub fn suit(text: &str) -> Option<Suit> {
    let named = |suit: &Suit| is_one_of(text, &[suit.name(), suit.name().trim_end_matches('s')]);
    text.trim_end_matches('\u{fe0f}').parse().ok().and_then(hands::mark).or(Suit::ALL.into_iter().find(named))
}

/// A suit's sign or letter, with a rank before or after it.
pub fn card(text: &str) -> Option<Card> {
    let rank = text.trim_matches(|c| hands::mark(c).is_some() || c == '\u{fe0f}');
    let mut suits = text.chars().filter_map(hands::mark);
    let suit = suits.next().filter(|_| suits.next().is_none() && hands::count_ranks(rank) == (1, 0))?;
    hands::holding(suit, rank).ok()?.lowest()
}
