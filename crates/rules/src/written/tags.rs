//! Gathers PBN tags into games.

use std::mem;

use super::{Facts, Reading, facts, hands, layout::Layout, line::Line};
use crate::{BySeat, CardSet, Seat, Suit};

pub fn is_deal(tag: &str) -> bool {
    tag.eq_ignore_ascii_case("Deal")
}

/// One tag's values from game to game. `#` repeats the last, and `##` starts one that holds until changed.
#[derive(Default)]
struct Field<T> {
    /// This game's, and its line.
    given: Option<(usize, T)>,
    /// As it was written.
    text: String,
    /// It came again after the deal, so it is also the next game's if no empty line parts the two.
    repeated: bool,
    previous: Option<T>,
    lasts: bool,
}

impl<T: Clone> Field<T> {
    fn set(&mut self, line: usize, text: &str, parse: impl Fn(&str) -> T) {
        let inherited = self.previous.clone().filter(|_| text == "#");
        let value = inherited.unwrap_or_else(|| parse(text.strip_prefix("##").unwrap_or(text)));
        self.lasts = text.starts_with("##");
        self.given = Some((line, value));
        text.clone_into(&mut self.text);
    }

    fn differs(&self, text: &str) -> bool {
        self.given.is_some() && !self.text.eq_ignore_ascii_case(text)
    }

    /// The value for the game that began at `first_line`.
    fn finish(&mut self, first_line: usize, runs_on: bool) -> Option<(usize, T)> {
        let lasting = || self.previous.clone().filter(|_| self.lasts).map(|value| (first_line, value));
        let value = self.given.take().or_else(lasting);
        if let Some((_, value)) = &value {
            self.previous = Some(value.clone());
        }
        if mem::take(&mut self.repeated) && runs_on {
            self.given.clone_from(&value);
        }
        value
    }
}

#[derive(Default)]
pub struct Games {
    /// Of the game being read, once it has a tag.
    first_line: Option<usize>,
    label: Field<Option<String>>,
    dealer: Field<Option<Seat>>,
    deal: Field<Option<Result<BySeat<CardSet>, String>>>,
    /// From the other tags, and from a heading above them.
    facts: Facts,
    in_section: bool,
}

impl Games {
    pub fn tag(
        &mut self,
        line: usize,
        name: &str,
        value: Option<&str>,
        mut heading: Facts,
        found: &mut Reading,
    ) {
        let (name, text) = (name.to_ascii_lowercase(), value.unwrap_or_default().trim());
        // Pasting often loses the empty line between games.
        let starts_game = match name.as_str() {
            "board" => self.label.differs(text),
            "dealer" => self.dealer.differs(text),
            "deal" => self.has_deal(),
            _ => false,
        };
        if starts_game {
            self.finish(true, found);
        }
        self.first_line.get_or_insert(line);
        self.facts.fill_from(&mut heading);
        self.in_section = matches!(name.as_str(), "auction" | "play" | "note") || name.ends_with("table");
        match name.as_str() {
            "board" => {
                self.label.repeated = self.label.given.is_some() && self.has_deal();
                self.label
                    .set(line, text, |text| facts::label(&text.replace("\\\"", "\"").replace("\\\\", "\\")));
            }
            "dealer" => {
                self.dealer.repeated = self.dealer.given.is_some() && self.has_deal();
                self.dealer.set(line, text, |seat| seat.parse().ok());
            }
            "deal" => self.deal.set(line, text, |text| {
                Some(
                    value
                        .ok_or("the Deal tag has no closing quote on its line".into())
                        .and_then(|_| deal(text)),
                )
            }),
            "whistgame" => self.facts.game = facts::game(text),
            "whistturned" => self.facts.turned = facts::card(text),
            "trump" | "trumps" => self.facts.trump = facts::suit(text),
            "contract" => self.facts.trump = self.facts.trump.or(contract_suit(text)),
            _ => {}
        }
    }

    pub fn has_deal(&self) -> bool {
        self.deal.given.is_some()
    }

    /// Whether the last tag is one that lines of calls, cards or scores follow.
    pub fn is_in_section(&self) -> bool {
        self.in_section
    }

    pub fn label(&self) -> Option<String> {
        self.label.given.clone()?.1
    }

    /// Ends the game, and returns what its tags say if it had no deal.
    pub fn end(&mut self, found: &mut Reading) -> Option<Facts> {
        self.finish(false, found)
    }

    fn finish(&mut self, runs_on: bool, found: &mut Reading) -> Option<Facts> {
        let first_line = self.first_line.take()?;
        self.in_section = false;
        let mut facts = mem::take(&mut self.facts);
        facts.label = self.label.finish(first_line, runs_on).and_then(|given| given.1).or(facts.label);
        facts.dealer = self.dealer.finish(first_line, runs_on).and_then(|given| given.1).or(facts.dealer);
        let Some((line, Some(hands))) = self.deal.finish(first_line, false) else { return Some(facts) };
        found.add(line, facts, hands);
        None
    }
}

/// A deal string, or else a whole deal in any other form that fits on a line.
fn deal(text: &str) -> Result<BySeat<CardSet>, String> {
    hands::deal_string(text).or_else(|error| {
        let (mut layout, mut found) = (Layout::default(), Reading::default());
        let line = Line::read(text, false).ok().filter(|line| !line.has_words).ok_or(&error)?;
        layout.add(1, line, &mut found);
        layout.finish(&mut found);
        match &found.boards[..] {
            [Ok(board)] if found.warnings.is_empty() => Ok(board.hands),
            _ => Err(error),
        }
    })
}

/// The suit of a contract such as `4HX`.
fn contract_suit(contract: &str) -> Option<Suit> {
    contract.strip_prefix(|c| ('1'..='7').contains(&c))?.trim_end_matches(['X', 'x']).parse().ok()
}
