//! Hands each part of a text to the reader of its kind, and looks for deals in what is set aside.

use std::mem;

use super::{
    Facts, MOST_DEALS, ReadError, Reading,
    layout::Layout,
    lin,
    line::{Form, Line},
    scan::{Scanner, Token},
    sheet::Sheet,
    tags::{self, Games},
};

/// No deal can be written in fewer bytes.
const SHORTEST_DEAL: usize = 16;

pub fn read(text: &str) -> Result<Reading, ReadError> {
    let (mut reader, mut aside) = (Reader::default(), Aside::default());
    let mut scanner = Scanner::new(text);
    while let Some((line, token)) = scanner.next() {
        let passed_over = match token {
            Token::Comment(text) => Some((Place::Comment, text)),
            Token::Tag { name, value: Some(value) } if !tags::is_deal(name) => {
                (value.len() >= SHORTEST_DEAL).then_some((Place::Tag, value))
            }
            _ => None,
        };
        if let Some((place, text)) = reader.take(line, token)?.map(|text| (Place::Game, text)).or(passed_over)
        {
            aside.take(line, place, text, &mut reader.found)?;
        }
        scanner.semicolons_part_cells = reader.sheet.as_ref().is_some_and(|sheet| sheet.delimiter == ';');
    }
    aside.finish(&mut reader.found);
    let found = reader.finish();
    if found.count() > MOST_DEALS { Err(ReadError::TooManyDeals) } else { Ok(found) }
}

#[derive(Default)]
struct Reader {
    found: Reading,
    games: Games,
    layout: Layout,
    sheet: Option<Sheet>,
    /// From tags that no `Deal` tag came with, for a deal that follows them as text.
    spare_facts: Facts,
}

impl Reader {
    /// Returns text that was not read because it stands among the tags of a deal.
    fn take<'a>(&mut self, line: usize, token: Token<'a>) -> Result<Option<&'a str>, ReadError> {
        if self.found.count() > MOST_DEALS {
            return Err(ReadError::TooManyDeals);
        }
        match token {
            Token::Tag { name, value } => {
                let heading = self.layout.finish(&mut self.found);
                self.spare_facts = Facts::default();
                self.games.tag(line, name, value, heading, &mut self.found);
            }
            Token::EmptyLine => {
                self.end_game();
                self.layout.empty_line(&mut self.found);
            }
            Token::UnclosedComment => {
                let label = self.games.label();
                self.end_game();
                let cause = "a comment opens with { and is never closed".into();
                self.found.add(line, Facts { label, ..Facts::default() }, Err(cause));
            }
            Token::Lin(text) if lin::has_a_deal(text) => {
                self.end_game();
                let heading = self.layout.finish(&mut self.found);
                lin::read(line, text, heading, &mut self.found);
            }
            Token::Lin(text) => return self.text(line, text, true),
            Token::Text(text) => return self.text(line, text, self.games.is_in_section()),
            Token::Comment(_) => {}
        }
        Ok(None)
    }

    /// In a record of the auction, the play or the scores, only a deal string can be a deal.
    fn text<'a>(
        &mut self,
        number: usize,
        text: &'a str,
        is_record: bool,
    ) -> Result<Option<&'a str>, ReadError> {
        let row = self.sheet.as_ref().and_then(|sheet| sheet.row(text));
        let mut line = Line::read(row.as_ref().map_or(text, |row| &row.0), self.layout.is_in_string())?;
        let has_string = line.pieces.iter().any(|piece| piece.form == Form::Dotted);
        if !has_string && (is_record || self.games.has_deal()) {
            return Ok((!is_record).then_some(text));
        }
        if let Some((_, mut facts)) = row {
            facts.fill_from(&mut line.facts);
            line.facts = facts;
        } else if let Some(sheet) = Sheet::from_header(text).filter(|_| line.pieces.is_empty()) {
            // A column of dealers may stand before West's.
            line.facts.dealer.take_if(|_| line.facts.label.is_none());
            self.sheet = Some(sheet);
        }
        if line.pieces.iter().any(|piece| piece.form != Form::Bare) {
            self.end_game();
            line.facts.fill_from(&mut mem::take(&mut self.spare_facts));
        }
        self.layout.add(number, line, &mut self.found);
        Ok(None)
    }

    fn end_game(&mut self) {
        if let Some(facts) = self.games.end(&mut self.found) {
            self.spare_facts = facts;
        }
    }

    fn finish(mut self) -> Reading {
        self.end_game();
        self.layout.finish_text(&mut self.found);
        self.found
    }
}

/// Where text stands that is not read for its deals.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Comment,
    Tag,
    Game,
}

/// Reads such text all the same, to warn of each deal in it. Neighbouring lines are read together.
#[derive(Default)]
struct Aside {
    reader: Reader,
    /// The place, and its first and last lines.
    passage: Option<(Place, usize, usize)>,
}

impl Aside {
    fn take(&mut self, line: usize, place: Place, text: &str, found: &mut Reading) -> Result<(), ReadError> {
        let first = match self.passage {
            Some((same, first, last)) if same == place && place != Place::Tag && line <= last + 1 => first,
            _ => {
                self.finish(found);
                line
            }
        };
        self.passage = Some((place, first, line + text.matches('\n').count()));
        for (within, token) in Scanner::without_comments(text) {
            self.reader.take(line + within - 1, token)?;
        }
        Ok(())
    }

    fn finish(&mut self, found: &mut Reading) {
        let Some((place, first, _)) = self.passage.take() else { return };
        for board in mem::take(&mut self.reader).finish().boards {
            let (line, label) = match board {
                Ok(board) => (board.line, board.facts.label),
                Err(fault) => (fault.line, fault.label),
            };
            let place = match place {
                Place::Comment if line > first => &format!("inside a comment that opens on line {first}"),
                Place::Comment => "inside a comment",
                Place::Tag => "in a tag that is not named Deal",
                Place::Game => "among the tags of another deal",
            };
            found.warn(line, label, &format!("a deal {place} was not read"));
        }
    }
}
