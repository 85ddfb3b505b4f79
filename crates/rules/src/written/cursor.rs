//! A place in a line of text. It is copied to look ahead, and no look goes far, so reading takes linear time.

use super::{
    facts,
    hands::{self, Cards, DASHES},
};
use crate::{CardSet, Suit};

/// More characters than any hand takes.
const LONGEST_CHUNK: usize = 60;
const TAB: usize = 8;

/// What parts two words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    /// Several spaces, a tab, a comma, a quote or the like.
    Wide,
    End,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub rest: &'a str,
    pub column: usize,
}

/// A suit's mark and its cards, as in `♠ K 10 4` or `S-KT4`.
pub struct Holding<'a> {
    pub suit: Suit,
    pub cards: Cards,
    /// A letter or name with nothing after it, which may well mean something else.
    pub is_doubtful: bool,
    pub end: Cursor<'a>,
}

fn parts_words(c: char) -> bool {
    c.is_whitespace()
        || matches!(
            c,
            ',' | ';' | '|' | '"' | '“' | '”' | '\'' | '‘' | '’' | '[' | ']' | '{' | '}' | '(' | ')'
        )
        || matches!(c, '&' | '*' | '`' | '<' | '>' | '\u{200b}' | '\u{2500}'..='\u{257f}')
}

impl<'a> Cursor<'a> {
    /// Past `text`, which comes next.
    pub fn after(self, text: &str) -> Self {
        let step = |column, c| if c == '\t' { column / TAB * TAB + TAB } else { column + 1 };
        Cursor { rest: &self.rest[text.len()..], column: text.chars().fold(self.column, step) }
    }

    fn run(self, belongs: impl Fn(char) -> bool) -> &'a str {
        let last = self.rest.char_indices().take(LONGEST_CHUNK).take_while(|&(_, c)| belongs(c)).last();
        &self.rest[..last.map_or(0, |(at, c)| at + c.len_utf8())]
    }

    pub fn past(self, belongs: impl Fn(char) -> bool) -> Self {
        self.after(self.run(belongs))
    }

    pub fn past_spaces(self) -> Self {
        self.past(char::is_whitespace)
    }

    pub fn past_gap(self) -> (Gap, Self) {
        let rest = self.rest.trim_start_matches(parts_words);
        let gap = &self.rest[..self.rest.len() - rest.len()];
        let kind = match gap {
            _ if rest.is_empty() => Gap::End,
            "" => Gap::None,
            " " | "\u{a0}" | "\u{2009}" | "\u{202f}" => Gap::Space,
            _ => Gap::Wide,
        };
        (kind, self.after(gap))
    }

    /// Past what joins a heading to its value, as in "Board no. 3" and "Trumps are hearts".
    pub fn past_filler(self) -> Self {
        let past_marks =
            |at: Self| at.past(|c| matches!(c, ' ' | '\u{a0}' | ':' | '#' | '.' | '=' | '"' | '\t'));
        let next = past_marks(self);
        let is_filler = facts::is_one_of(next.token(), &["is", "are", "no", "number", "up", "card"]);
        if is_filler { past_marks(next.after(next.token())) } else { next }
    }

    /// The letters and digits that come next.
    pub fn word(self) -> &'a str {
        self.run(char::is_alphanumeric)
    }

    /// A word, or else one character.
    pub fn token(self) -> &'a str {
        let word = self.word();
        if word.is_empty() { &self.rest[..self.rest.chars().next().map_or(0, char::len_utf8)] } else { word }
    }

    /// All up to the next gap or colon.
    pub fn chunk(self) -> &'a str {
        self.run(|c| !parts_words(c) && c != ':' && c != '=')
    }

    pub fn holding(self) -> Option<Holding<'a>> {
        let start = self.past(|c| c == '!');
        let (word, first) = (start.word(), start.rest.chars().next()?);
        let is_sign = hands::sign(first).is_some();
        let (suit, mark) = match facts::suit(word) {
            Some(suit) => (suit, word),
            None => (hands::mark(first)?, &start.rest[..first.len_utf8()]),
        };
        let marked = start.after(mark).past(|c| matches!(c, '\u{fe0e}' | '\u{fe0f}'));
        if mark.len() < word.len() {
            // Run together, as in SKQ7H6. "Sat" and "Cat" are words.
            let is_cards = hands::is_ranks(&word.replace(|c| hands::mark(c).is_some(), ""));
            let is_word = first.is_uppercase() && word.chars().skip(1).all(char::is_lowercase);
            (is_cards && !is_word).then_some(())?;
        }
        let colon = marked.past(|c| c == ' ');
        let is_joined =
            colon.rest.starts_with([':', '=']) || (mark.len() == 1 && colon.rest.starts_with(". "));
        let marked = if is_joined { colon.after(":") } else { marked };

        let mut next = marked.past_spaces();
        let dashes = next.run(|c| DASHES.contains(&c));
        let mut end = marked;
        if !dashes.is_empty() {
            end = next.after(dashes);
            next = if end.past_gap().0 == Gap::Space { end.past_spaces() } else { end };
        }
        let ranks = next.run(|c| c.is_ascii_alphanumeric() && hands::mark(c).is_none());
        let is_whole = ranks == next.word() || next.after(ranks).holding_follows();
        let is_near = next.column <= end.column + 1;
        let (known, unknown) = hands::count_ranks(&ranks.replace(['x', 'X'], "2"));
        // After a sign, a mistyped rank is still meant as one.
        let is_mistyped = is_sign && is_near && known > 0 && !ranks.contains(char::is_lowercase);
        if is_whole && known > 0 && (unknown == 0 || is_mistyped) {
            let (cards, end) = next.spaced_ranks(suit, ranks, mark.len() > 3);
            return Some(Holding { suit, cards, is_doubtful: false, end });
        }
        if facts::is_one_of(next.word(), &["void", "none"]) && is_near {
            end = next.after(next.word());
        }
        let is_doubtful = !is_sign && end.column == marked.column;
        Some(Holding { suit, cards: Ok(CardSet::EMPTY), is_doubtful, end })
    }

    fn holding_follows(self) -> bool {
        self.word().chars().all(|c| c.is_ascii_digit() || "SHDCAKQJT".contains(c.to_ascii_uppercase()))
    }

    /// `first`, which comes next, and any more ranks that single spaces part from it.
    pub fn spaced_ranks(self, suit: Suit, first: &str, with_commas: bool) -> (Cards, Self) {
        let (mut cards, mut end) = (hands::holding(suit, first), self.after(first));
        while cards.is_ok() {
            let (gap, next) = end.past(|c| with_commas && c == ',').past_gap();
            let word = next.word();
            let following = next.after(word).past_spaces().word();
            let is_note = facts::is_one_of(following, &["points", "pts", "hcp", "tricks"])
                || (word.eq_ignore_ascii_case("a")
                    && following.len() > 2
                    && next.after(word).past_gap().0 == Gap::Space
                    && next.after(word).past_spaces().holding().is_none());
            let is_lower = word.contains(char::is_lowercase) && first.contains(char::is_uppercase);
            if gap != Gap::Space || !hands::is_ranks(word) || is_note || is_lower {
                break;
            }
            (cards, end) = (hands::join(cards, hands::holding(suit, word)), next.after(word));
        }
        (cards, end)
    }
}
