//! The deals in a PBN file, or in a list of deal strings.

use std::mem;

use super::hands;
use super::scan::{QUOTES, Scanner, Token};
use crate::{BySeat, CardSet, Deal, Seat};

pub const MOST_MEGABYTES: u64 = 32;
pub const MOST_DEALS: usize = 250_000;
const LONGEST_LABEL: usize = 40;

/// Four hands of the same length, from 1 to 13 cards, with no card twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Where the deal stands in the text, from 1.
    pub line: usize,
    /// The `Board` tag, cut to 40 characters. It is the user's text.
    pub label: Option<String>,
    pub dealer: Option<Seat>,
    pub hands: BySeat<CardSet>,
}

impl Board {
    /// The board as a deal to play, unless it is only an ending.
    pub fn deal(&self) -> Result<Deal, BadDeal> {
        Deal::new(self.hands).map_err(|error| BadDeal::new(self.line, error))
    }

    /// The hands as a PBN deal string, from North.
    pub fn deal_string(&self) -> String {
        let [north, east, south, west] = self.hands.0;
        format!("N:{north} {east} {south} {west}")
    }
}

/// One deal that cannot be used. It does not spoil the others.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct BadDeal {
    pub line: usize,
    pub cause: String,
}

impl BadDeal {
    fn new(line: usize, cause: impl ToString) -> BadDeal {
        BadDeal { line, cause: cause.to_string() }
    }
}

/// Why a whole text is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReadError {
    #[error("it is larger than the limit of {MOST_MEGABYTES} MB: split it")]
    TooLarge,
    #[error("it holds more than the limit of {MOST_DEALS} deals: split it")]
    TooManyDeals,
    #[error("it holds no deal: expected a PBN file, or deal strings one a line")]
    NoDeals,
}

/// Each deal in `text`, in order: at least one. Pass a file's bytes through [`crate::text::decode`] first.
pub fn read(text: &str) -> Result<Vec<Result<Board, BadDeal>>, ReadError> {
    if text.len() as u64 > MOST_MEGABYTES << 20 {
        return Err(ReadError::TooLarge);
    }
    let tokens = Scanner::new(text);
    let has_tags = tokens.clone().any(|(_, token)| matches!(token, Token::Tag { .. }));
    let mut games = Games::default();
    for (line, token) in tokens {
        match token {
            Token::Tag { name, value } => games.tag(line, name, value),
            Token::EmptyLine => games.end_game(),
            Token::UnclosedComment => {
                games.end_game();
                games.boards.push(Err(BadDeal::new(line, "a comment opens with { and is never closed")));
            }
            Token::Text(text) => {
                // Spreadsheets add quotes and commas.
                let text = text.trim_matches(|c: char| c.is_whitespace() || c == ',' || QUOTES.contains(&c));
                // Between tags there are auctions and tables, which are not ours to judge.
                if if has_tags { looks_like_a_deal(text) } else { !text.is_empty() } {
                    games.end_game();
                    games.boards.push(board(line, text));
                }
            }
        }
        if games.boards.len() > MOST_DEALS {
            break;
        }
    }
    games.end_game();
    match games.boards.len() {
        0 => Err(ReadError::NoDeals),
        1..=MOST_DEALS => Ok(games.boards),
        _ => Err(ReadError::TooManyDeals),
    }
}

fn looks_like_a_deal(text: &str) -> bool {
    text.split_once(':')
        .is_some_and(|(seat, hands)| seat.parse::<Seat>().is_ok() && hands.matches('.').count() >= 3)
}

fn board(line: usize, deal: &str) -> Result<Board, BadDeal> {
    let hands = hands::parse(deal).map_err(|error| BadDeal::new(line, error))?;
    Ok(Board { line, label: None, dealer: None, hands })
}

/// One tag's values from game to game. `#` repeats the last, and `##` starts one that holds until changed.
#[derive(Default)]
struct Field<T> {
    /// This game's, and its line.
    given: Option<(usize, T)>,
    previous: Option<T>,
    lasts: bool,
}

impl<T: Clone> Field<T> {
    fn set(&mut self, line: usize, text: &str, parse: impl Fn(&str) -> T) {
        let text = text.trim();
        let inherited = self.previous.clone().filter(|_| text == "#");
        let value = inherited.unwrap_or_else(|| parse(text.strip_prefix("##").unwrap_or(text)));
        self.lasts = text.starts_with("##");
        self.given = Some((line, value));
    }

    /// The value for the game that began at `first_line`.
    fn finish(&mut self, first_line: usize) -> Option<(usize, T)> {
        let lasting = || self.previous.clone().filter(|_| self.lasts).map(|value| (first_line, value));
        let value = self.given.take().or_else(lasting);
        if let Some((_, value)) = &value {
            self.previous = Some(value.clone());
        }
        value
    }
}

/// Gathers tags into games.
#[derive(Default)]
struct Games {
    boards: Vec<Result<Board, BadDeal>>,
    /// Of the game being read, once it has a tag.
    first_line: Option<usize>,
    label: Field<Option<String>>,
    dealer: Field<Option<Seat>>,
    deal: Field<Option<Result<BySeat<CardSet>, String>>>,
}

impl Games {
    fn tag(&mut self, line: usize, name: &str, value: Option<&str>) {
        let [is_label, is_dealer, is_deal] =
            ["Board", "Dealer", "Deal"].map(|tag| name.eq_ignore_ascii_case(tag));
        // Pasting often loses the empty line between games.
        if (is_label && self.label.given.is_some())
            || (is_dealer && self.dealer.given.is_some())
            || (is_deal && self.deal.given.is_some())
        {
            self.end_game();
        }
        self.first_line.get_or_insert(line);
        let text = value.unwrap_or_default();
        if is_label {
            self.label.set(line, text, label);
        } else if is_dealer {
            self.dealer.set(line, text, |seat| seat.parse().ok());
        } else if is_deal {
            self.deal.set(line, text, |deal| match value {
                Some(_) => Some(hands::parse(deal).map_err(|error| error.to_string())),
                None => Some(Err("the Deal tag has no closing quote on its line".into())),
            });
        }
    }

    fn end_game(&mut self) {
        let Some(first_line) = mem::take(&mut self.first_line) else { return };
        let label = self.label.finish(first_line).and_then(|given| given.1);
        let dealer = self.dealer.finish(first_line).and_then(|given| given.1);
        if let Some((line, Some(hands))) = self.deal.finish(first_line) {
            let board = hands.map(|hands| Board { line, label, dealer, hands });
            self.boards.push(board.map_err(|cause| BadDeal { line, cause }));
        }
    }
}

fn label(value: &str) -> Option<String> {
    let value = value.replace("\\\"", "\"").replace("\\\\", "\\");
    let label: String = value.chars().filter(|c| !c.is_control()).take(LONGEST_LABEL).collect();
    (!matches!(label.as_str(), "" | "?" | "#")).then_some(label)
}
