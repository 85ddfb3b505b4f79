//! The match record: a match as JSON, for people and other programs.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_path_to_error::Segment;

use crate::{
    Bid, BySeat, Card, Deal, Dealing, Hand, Illegal, Match, Rules, Salt, Seal, Seat, json_size::JsonSize,
};

const FORMAT: u64 = 1;
/// In one record, at all depths. A hand takes about 70.
pub const MOST_VALUES: usize = 250_000;
const LONGEST_MESSAGE: usize = 300;
/// Far more than any text that has a meaning in a record.
const LONG_TEXT: usize = 10_000;

/// A match as it is written down. It may break the rules: [`Record::replay`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a match record")]
pub struct Record {
    format: u64,
    pub rules: Rules,
    /// Names, times and the like.
    #[serde(flatten)]
    pub extra: Map<String, Value>,
    pub hands: Vec<HandRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(expecting = "a hand")]
pub struct HandRecord {
    pub dealer: Seat,
    pub deal: Deal,
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "only_the_known")]
    pub bids: Option<BySeat<Option<Bid>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turned: Option<Card>,
    #[serde(default)]
    pub plays: Vec<Card>,
    /// The seal that was shown before the hand.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hash: Option<Seal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub salt: Option<Salt>,
    #[serde(flatten)]
    pub extra: Map<String, Value>,
}

fn only_the_known<S: serde::Serializer>(
    bids: &Option<BySeat<Option<Bid>>>,
    to: S,
) -> Result<S::Ok, S::Error> {
    to.collect_map(bids.iter().flat_map(BySeat::iter).filter(|(_, bid)| bid.is_some()))
}

/// What is wrong with a record, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{cause}", place.iter().map(|part| format!("{part}: ")).collect::<String>())]
pub struct RecordError {
    place: Option<String>,
    cause: String,
}

impl RecordError {
    fn new(cause: impl fmt::Display) -> RecordError {
        RecordError { place: None, cause: fit_to_print(cause) }
    }

    /// Adds a wider place in front of the known one.
    fn within(self, place: impl fmt::Display) -> RecordError {
        let place = self.place.map_or_else(|| place.to_string(), |inner| format!("{place}, {inner}"));
        RecordError { place: Some(fit_to_print(place)), ..self }
    }
}

/// Messages quote the file, whose text may be endless or hold a terminal's control codes.
fn fit_to_print(message: impl fmt::Display) -> String {
    let mut shown = String::new();
    for letter in message.to_string().chars() {
        if shown.len() >= LONGEST_MESSAGE {
            return shown + "…";
        }
        if letter.is_control() { shown.extend(letter.escape_debug()) } else { shown.push(letter) }
    }
    shown
}

impl From<&Hand> for HandRecord {
    /// With every bid, turned over or not.
    fn from(hand: &Hand) -> HandRecord {
        HandRecord {
            dealer: hand.public().dealer,
            deal: hand.dealing().deal,
            bids: hand.rules().minnesota().map(|_| hand.bids()),
            turned: hand.dealing().turned,
            plays: hand.public().plays.map(|plays| plays.cards().to_vec()).unwrap_or_default(),
            hash: None,
            salt: None,
            extra: Map::new(),
        }
    }
}

impl HandRecord {
    pub fn dealing(&self) -> Dealing {
        Dealing { deal: self.deal, turned: self.turned }
    }

    /// The seal that the deal and its salt give, if the record has the salt.
    pub fn seal(&self) -> Option<Seal> {
        self.salt.map(|salt| Seal::of(&self.dealing(), &salt))
    }

    fn replay(&self, game: &mut Match) -> Result<(), RecordError> {
        let due = game.next_dealer();
        if self.dealer != due && !game.is_over() {
            return Err(RecordError::new(Illegal::WrongDealer { dealer: self.dealer, due }));
        }
        game.deal(self.dealing()).map_err(RecordError::new)?;
        if self.hash.zip(self.seal()).is_some_and(|(shown, found)| shown != found) {
            return Err(RecordError::new("the deal and its salt do not give the hash that was shown"));
        }
        let bids = self.bids.unwrap_or_default();
        if game.rules().minnesota().is_some() || bids != BySeat::default() {
            game.bid_all(bids).map_err(|cause| RecordError::new(cause).within("bids"))?;
        }
        for (i, &card) in self.plays.iter().enumerate() {
            let seat = game.to_play().ok_or_else(|| RecordError::new("it has more than 52 plays"))?;
            game.play(seat, card).map_err(|cause| RecordError::new(cause).within(trick_of(i)))?;
        }
        Ok(())
    }
}

fn trick_of(play: usize) -> String {
    format!("trick {}", play / 4 + 1)
}

impl Record {
    pub fn new(rules: Rules, hands: Vec<HandRecord>) -> Record {
        Record { format: FORMAT, rules, extra: Map::new(), hands }
    }

    /// What may be given out of a match: its finished hands, and unturned bids only once it is over.
    pub fn public(game: &Match) -> Record {
        let hands = game.finished_hands().iter().map(|hand| {
            let mut record = HandRecord::from(hand);
            if !game.is_over() {
                record.bids = record.bids.map(|_| hand.public().shown);
            }
            record
        });
        Record::new(game.rules(), hands.collect())
    }

    /// Plays the record through, and refuses it at the first thing that breaks the rules.
    pub fn replay(&self) -> Result<Match, RecordError> {
        let mut game = Match::new(self.rules, self.hands.first().map_or(Seat::North, |hand| hand.dealer));
        for (i, hand) in self.hands.iter().enumerate() {
            hand.replay(&mut game).map_err(|error| error.within(format_args!("hand {}", i + 1)))?;
        }
        Ok(game)
    }

    fn from_json(text: &str, JsonSize(values): JsonSize, first_line: usize) -> Result<Record, RecordError> {
        if values > MOST_VALUES {
            return Err(RecordError::new(format!(
                "it holds more than the limit of {MOST_VALUES} JSON values"
            )));
        }
        let json: Value = serde_json::from_str(text).map_err(|error| syntax_error(&error, first_line))?;
        if let Some(format) = json.get("format").and_then(Value::as_u64).filter(|&format| format != FORMAT) {
            return Err(RecordError::new(format!(
                "it is in format {format}, and this version reads format {FORMAT}"
            )));
        }
        // An error quotes its text in full, at twenty times the size, so errors are first sought in an abridgement.
        if text.len() > 100 * LONG_TEXT {
            Record::from_value(abridged(&json))?;
        }
        Record::from_value(json)
    }

    fn from_value(json: Value) -> Result<Record, RecordError> {
        serde_path_to_error::deserialize(json).map_err(|error| {
            let path: Vec<_> = error.path().iter().collect();
            let places =
                path.iter().enumerate().filter_map(|(i, segment)| match (segment, path.get(i + 1)) {
                    (Segment::Map { key }, Some(Segment::Seq { index })) => {
                        Some(if key == "plays" { trick_of(*index) } else { format!("hand {}", index + 1) })
                    }
                    (Segment::Map { key }, _) => Some(key.escape_debug().to_string()),
                    _ => None,
                });
            places.rev().fold(RecordError::new(error.inner()), RecordError::within)
        })
    }
}

fn abridged(json: &Value) -> Value {
    let start = |text: &str| text[..text.floor_char_boundary(LONG_TEXT)].to_owned();
    match json {
        Value::String(text) => start(text).into(),
        Value::Array(items) => items.iter().map(abridged).collect(),
        Value::Object(fields) => fields.iter().map(|(key, value)| (start(key), abridged(value))).collect(),
        other => other.clone(),
    }
}

/// The records in a text, each with the line on which it starts: one record laid out in any way, or many.
/// A broken record does not hide those after it.
pub fn read(text: &str) -> impl Iterator<Item = (usize, Result<Record, RecordError>)> {
    let (mut rest, mut line, mut may_reread) = (text, 1, text.len().max(1 << 20));
    let newlines = |text: &str| text.bytes().filter(|&byte| byte == b'\n').count();
    std::iter::from_fn(move || {
        let start = rest.trim_start();
        let first_line = line + newlines(&rest[..rest.len() - start.len()]);
        let (length, record) = first_record(start, first_line, &mut may_reread)?;
        (rest, line) = (&start[length..], first_line + newlines(&start[..length]));
        Some((first_line, record))
    })
}

/// With the length of its text. A broken record may have swallowed whole ones, so its lines are read again,
/// but only `may_reread` bytes in all: one that is nested deeply would be read once for each level.
fn first_record(
    text: &str,
    line: usize,
    may_reread: &mut usize,
) -> Option<(usize, Result<Record, RecordError>)> {
    let mut sizes = serde_json::Deserializer::from_str(text).into_iter();
    Some(match sizes.next()? {
        Ok(size) => (sizes.byte_offset(), Record::from_json(&text[..sizes.byte_offset()], size, line)),
        Err(error) => {
            // The next record, if any, opens at the start of a line.
            let next = |from: usize| text[from..].find("\n{").map_or(text.len(), |at| from + at);
            let broken_line = text.match_indices('\n').take(error.line().saturating_sub(1)).last();
            let (soonest, latest) = (next(0), next(broken_line.map_or(0, |(at, _)| at)));
            let left = may_reread.checked_sub(latest - soonest);
            *may_reread = left.unwrap_or(*may_reread);
            (if left.is_some() { soonest } else { latest }, Err(syntax_error(&error, line)))
        }
    })
}

fn syntax_error(error: &serde_json::Error, first_line: usize) -> RecordError {
    let message = error.to_string();
    let cause =
        if error.is_eof() { "it is cut short" } else { message.split(" at line ").next().unwrap_or("") };
    let line = first_line + error.line().saturating_sub(1);
    RecordError::new(format!("not valid JSON: {cause} (line {line}, column {})", error.column()))
}
