//! Finds the cards, seats and headings in one line of text.

use std::mem;

use super::{
    Facts, MOST_DEALS, ReadError,
    cursor::{Cursor, Gap},
    facts,
    hands::{self, Cards, DASHES},
};
use crate::{CardSet, Seat, Suit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// A hand of a deal string, or the dash that stands for one.
    Dotted,
    /// A whole hand in any other form.
    Inline,
    /// One suit of a diagram, with its mark.
    Row(Suit),
    /// One suit of a diagram that has no marks. Its cards are held as spades.
    Bare,
}

#[derive(Debug)]
pub struct Piece {
    pub column: usize,
    pub form: Form,
    pub cards: Cards,
    /// The seat named just before it.
    pub seat: Option<Seat>,
    /// Other words come before it, or for a row, beside it.
    pub in_prose: bool,
}

#[derive(Debug, Default)]
pub struct Line {
    pub pieces: Vec<Piece>,
    /// Seats that stand alone, as they do over the hands of a diagram.
    pub seats: Vec<Seat>,
    /// The column of each S among them, which may instead be a void in spades.
    lone_s: Vec<usize>,
    pub facts: Facts,
    pub has_words: bool,
    /// How many cards the other words seem to name, and how many of those are court cards.
    pub stray: (usize, usize),
}

impl Line {
    /// `in_string` says that the line before left a deal string unfinished.
    pub fn read(text: &str, in_string: bool) -> Result<Line, ReadError> {
        if let Some(pieces) = plain_string(text).or_else(|| between_bars(text)) {
            return Ok(Line { pieces, ..Line::default() });
        }
        let mut lexer = Lexer {
            line: Line::default(),
            seat: None,
            string: in_string.then_some(1),
            after_word: false,
            may_be_bare: !text.contains([',', ';']),
        };
        let (_, mut at) = Cursor { rest: text, column: 0 }.past_gap();
        let (number, mut gap) = (list_number(at), Gap::Wide);
        if let Some((_, end)) = number {
            at = end.past_gap().1;
        }
        while !at.rest.is_empty() {
            (gap, at) = lexer.step(gap, at).past_gap();
            if lexer.line.pieces.len() > 4 * MOST_DEALS {
                return Err(ReadError::TooManyDeals);
            }
        }

        let mut line = lexer.line;
        if line.pieces.iter().any(|piece| piece.form != Form::Bare) {
            line.pieces.retain(|piece| piece.form != Form::Bare);
        }
        let has_spades = matches!(line.pieces[..], [Piece { form: Form::Row(Suit::Spades), seat: None, .. }]);
        if has_spades || line.lone_s.len() == 2 {
            line.take_s_as_void();
        }
        if text.trim() == "?" {
            let (form, cards) = (Form::Dotted, Ok(CardSet::EMPTY));
            line.pieces = vec![Piece { column: 0, form, cards, seat: None, in_prose: false }];
        }
        line.facts.label = line.facts.label.or(number.map(|(number, _)| number.into()));
        Ok(line)
    }

    pub fn is_lone_s(&self) -> bool {
        self.pieces.is_empty() && self.seats.len() == 1 && self.lone_s.len() == 1
    }

    pub fn take_s_as_void(&mut self) {
        let form = Form::Row(Suit::Spades);
        let void = |column| Piece { column, form, cards: Ok(CardSet::EMPTY), seat: None, in_prose: true };
        self.pieces.extend(self.lone_s.drain(..).map(void));
        self.pieces.sort_by_key(|piece| piece.column);
    }
}

/// The number that opens an item of a list, or stands before a seat's hand.
fn list_number(at: Cursor<'_>) -> Option<(&str, Cursor<'_>)> {
    let number = at.word();
    ((1..=6).contains(&number.len()) && number.bytes().all(|byte| byte.is_ascii_digit())).then_some(())?;
    let end = at.after(number);
    if end.rest.starts_with(['.', ')', ':']) {
        let end = end.after(".");
        let is_item = end.past_gap().0 != Gap::None || hands::seat(end.word()).is_some();
        return is_item.then_some((number, end));
    }
    let (_, next) = end.past_gap();
    let is_before_hand = hands::seat(next.word()).is_some() && next.rest.len() > 20;
    (is_before_hand && next.rest.contains('.')).then_some((number, end))
}

/// A short cut for the commonest line: a sound deal string, alone.
fn plain_string(text: &str) -> Option<Vec<Piece>> {
    let mut seat = Some(hands::seat(text.get(..1)?)?);
    let written = text[1..].strip_prefix(':').filter(|written| written.len() < 100)?;
    let piece = |(column, hand)| {
        let cards = Ok(hands::dotted(hand).ok()?);
        Some(Piece { column, form: Form::Dotted, cards, seat: seat.take(), in_prose: false })
    };
    written
        .split_ascii_whitespace()
        .enumerate()
        .map(piece)
        .collect::<Option<Vec<_>>>()
        .filter(|pieces| pieces.len() == 4)
}

/// Four hands as the generator Deal prints them: bars between hands, and one space between suits.
fn between_bars(text: &str) -> Option<Vec<Piece>> {
    (text.len() < 100 && text.matches('|').count() == 3).then_some(())?;
    let piece = |(column, hand): (usize, &str)| {
        let holdings = || hand.split(' ');
        let is_hand = holdings().count() == 4 && matches!(hands::count_ranks(hand), (1.., ..=5));
        let cards = is_hand.then(|| hands::in_order(holdings()))?;
        Some(Piece { column, form: Form::Inline, cards, seat: None, in_prose: false })
    };
    text.split('|').enumerate().map(piece).collect()
}

struct Lexer {
    line: Line,
    /// Named for the next piece.
    seat: Option<Seat>,
    /// How many hands the deal string has so far, while nothing else has come between them.
    string: Option<usize>,
    after_word: bool,
    may_be_bare: bool,
}

impl Lexer {
    /// Reads whatever starts `at`, after `gap`, and returns what follows it.
    fn step<'a>(&mut self, gap: Gap, at: Cursor<'a>) -> Cursor<'a> {
        let after_word = mem::take(&mut self.after_word) && gap <= Gap::Space;
        if let Some(end) = self.dotted(gap, at) {
            return end;
        }
        self.string = None;
        let found = (self.seat.and_then(|_| self.unmarked_hand(at)))
            .or_else(|| self.line.facts.read(at))
            .or_else(|| self.seat(at, after_word))
            .or_else(|| self.marked(at, after_word))
            .or_else(|| (gap == Gap::Wide).then(|| self.bare(at))?);
        found.unwrap_or_else(|| self.word(at))
    }

    fn push(&mut self, at: Cursor, form: Form, cards: Cards, in_prose: bool) {
        self.line.pieces.push(Piece { column: at.column, form, cards, seat: self.seat.take(), in_prose });
    }

    fn dotted<'a>(&mut self, gap: Gap, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let (chunk, end) = (at.chunk(), at.after(at.chunk()));
        let dots = |text: &str| text.matches('.').count();
        let is_due = self.string.is_some_and(|hands| hands < 4);
        let next_is_hand = || {
            let (gap, next) = end.past_gap();
            gap == Gap::End || dots(next.chunk()) >= 3 || hands::is_dashes(next.chunk())
        };
        let is_unknown = (hands::is_dashes(chunk) && chunk.chars().count() < 3) || chunk == "?";
        let cards = if is_unknown {
            (is_due && (next_is_hand() || self.seat.is_some())).then_some(Ok(CardSet::EMPTY))?
        } else {
            (is_due || dots(chunk) >= 3).then_some(())?;
            let is_hand = match (dots(chunk), ranks_and_others(chunk)) {
                (3.., (ranks, others)) if is_due => others <= ranks.max(1),
                (3.., (9.., ..=4)) => true,
                (3.., (1.., 0)) => self.string.is_some() || dots(end.past_gap().1.chunk()) >= 3,
                // A hand that was cut short must not pass for a note.
                (1..=2, (_, 0)) if self.seat.is_some() && gap == Gap::None => at.holding().is_none(),
                (2, (1.., ..=1)) => gap <= Gap::Space || chunk.contains(char::is_alphabetic),
                (_, (2.., 0)) => {
                    let is_first = self.seat.is_some() || self.line.pieces.is_empty();
                    let is_cards = chunk.contains(['A', 'K', 'Q', 'J']) && at.holding().is_none();
                    is_cards && (dots(chunk) == 1 || gap == if is_first { Gap::None } else { Gap::Space })
                }
                _ => false,
            };
            is_hand.then(|| hands::dotted(chunk))?
        };
        let in_prose = self.string.is_none() && self.line.has_words;
        self.push(at, Form::Dotted, cards, in_prose);
        self.string = Some(self.string.unwrap_or(0) + 1);
        Some(end)
    }

    /// A seat's name: before its hand, or standing alone.
    fn seat<'a>(&mut self, at: Cursor<'a>, after_word: bool) -> Option<Cursor<'a>> {
        let (word, mut end) = (at.word(), at.after(at.word()));
        let seat = hands::seat(word)?;
        let verb = end.past(|c| matches!(c, '\'' | '’' | 's')).past(|c| c == ' ');
        if word.len() > 1 && facts::is_one_of(verb.word(), &["hand", "has", "holds"]) {
            end = verb.after(verb.word());
        }
        let aside = end.past(|c| c == ' ');
        let inside = aside.past(|c| c != ')');
        if aside.rest.starts_with('(') && inside.rest.starts_with(')') {
            if facts::is_one_of(aside.after("(").word(), &["d", "dealer"]) {
                self.line.facts.dealer = Some(seat);
            }
            end = inside.after(")");
        }
        let colon = end.past(|c| c.is_whitespace() || matches!(c, '"' | '\'' | '*'));
        let has_colon = colon.rest.starts_with([':', '=']);
        if has_colon {
            end = colon.after(":");
        } else if colon.rest.starts_with(DASHES) && colon.chunk().matches('.').count() < 3 {
            let after_dash = colon.past(|c| DASHES.contains(&c));
            end = if hands::seat(after_dash.word()).is_some() { return None } else { after_dash };
        }

        let (gap, next) = end.past_gap();
        let is_string = next.chunk().matches('.').count() >= 3;
        let holding = next.holding().filter(|holding| !holding.is_doubtful || holding.suit == Suit::Spades);
        let is_unmarked = unmarked_hand(next).is_some();
        let names_hand = if word.eq_ignore_ascii_case("S") && !is_string {
            // Or it is the mark of spades.
            let is_dash = |at: Cursor| hands::is_dashes(at.chunk());
            let opens_string = is_dash(next) && next.after(next.chunk()).past_gap().1.chunk().contains('.');
            let is_sign = next.rest.starts_with(|c| hands::sign(c).is_some());
            let has_spades = holding.is_some_and(|holding| holding.suit == Suit::Spades);
            let names_hand =
                opens_string || is_unmarked || is_sign || (has_spades && inline_hand(next).is_some());
            if !names_hand
                && (inline_hand(at).is_some() || at.holding().is_some_and(|spades| !spades.is_doubtful))
            {
                return None;
            }
            names_hand
        } else {
            is_string || is_unmarked || holding.is_some() || (has_colon && gap != Gap::End)
        };
        // The N of a compass may stand between West's cards and East's.
        let is_unnamed = |first: &Piece| first.seat.is_none() && first.form != Form::Bare;
        let after_west =
            self.line.pieces.first().map_or(!self.line.lone_s.is_empty() && !is_string, is_unnamed);
        let is_compass = word.len() == 1 && !has_colon && after_west;
        if names_hand && !is_compass {
            self.seat = Some(seat);
            self.string = (has_colon || is_string).then_some(0);
        } else if is_compass || (!after_word && (gap >= Gap::Wide || hands::seat(next.word()).is_some())) {
            // One too many is enough to tell that they head no hands.
            if self.line.seats.len() <= 4 {
                self.line.seats.push(seat);
                self.line.lone_s.extend((word.eq_ignore_ascii_case("S") && !has_colon).then_some(at.column));
            }
        } else {
            return None;
        }
        Some(end)
    }

    fn unmarked_hand<'a>(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let (cards, end) = unmarked_hand(at)?;
        self.push(at, Form::Inline, cards, false);
        Some(end)
    }

    /// Suits with their marks: a whole hand, or one row of a diagram.
    fn marked<'a>(&mut self, at: Cursor<'a>, after_word: bool) -> Option<Cursor<'a>> {
        if let Some((cards, end)) = inline_hand(at) {
            self.push(at, Form::Inline, cards, after_word);
            return Some(end);
        }
        let holding = at.holding()?;
        let (gap, next) = holding.end.past_gap();
        let before_word = gap == Gap::Space && next.word().len() > 1 && next.holding().is_none();
        if holding.is_doubtful && (after_word || gap < Gap::Wide) {
            return None;
        }
        self.push(
            at,
            Form::Row(holding.suit),
            holding.cards,
            after_word || before_word || holding.is_doubtful,
        );
        Some(holding.end)
    }

    /// Ranks or a dash, with nothing else near.
    fn bare<'a>(&mut self, at: Cursor<'a>) -> Option<Cursor<'a>> {
        let chunk = at.chunk();
        let is_void = hands::is_dashes(chunk) && chunk.chars().count() <= 3;
        (self.may_be_bare && (is_void || hands::is_ranks(chunk))).then_some(())?;
        let (cards, end) = at.spaced_ranks(Suit::Spades, chunk, false);
        (end.past_gap().0 >= Gap::Wide && cards.is_ok()).then_some(())?;
        self.push(at, Form::Bare, cards, false);
        Some(end)
    }

    fn word<'a>(&mut self, at: Cursor<'a>) -> Cursor<'a> {
        let word = at.token();
        if word == "." {
            return at.past(|c| c == '.');
        }
        if word.starts_with(char::is_alphanumeric) {
            // "South: Ann" may head a hand.
            self.line.seats.extend(self.seat.take().filter(|_| self.line.seats.len() <= 4));
            (self.after_word, self.line.has_words) = (true, true);
            if let (ranks, 0) = ranks_and_others(word) {
                self.line.stray.0 += ranks;
                self.line.stray.1 += word.matches(['K', 'Q', 'J', 'k', 'q', 'j']).count();
            } else if facts::is_one_of(word, &["ace", "king", "queen", "jack"]) {
                self.line.stray = (self.line.stray.0 + 1, self.line.stray.1 + 1);
            }
        }
        // The S of "Ann's" is no seat.
        let end = at.after(word);
        ["'s", "’s"]
            .into_iter()
            .find(|s| self.after_word && end.rest.starts_with(s))
            .map_or(end, |s| end.after(s))
    }
}

/// How many cards `text` names, and how many of its characters have no place in a hand.
fn ranks_and_others(text: &str) -> (usize, usize) {
    let is_layout =
        |c: char| matches!(c, '.' | '\u{fe0f}') || DASHES.contains(&c) || hands::mark(c).is_some();
    let (ranks, others) = hands::count_ranks(text);
    (ranks, others - text.matches(is_layout).count())
}

/// Three or four different suits with their marks, or two that hold thirteen cards.
fn inline_hand(at: Cursor<'_>) -> Option<(Cards, Cursor<'_>)> {
    let (mut cards, mut suits, mut voids) = (Ok(CardSet::EMPTY), Vec::new(), 0);
    let (mut end, mut next, mut widest) = (at, at, Gap::None);
    let count = |cards: &Cards| cards.as_ref().map_or(0, |cards| cards.len());
    while let Some(holding) = next.holding().filter(|holding| !suits.contains(&holding.suit)) {
        let is_void = holding.cards == Ok(CardSet::EMPTY);
        if count(&cards) >= 13 && holding.suit == Suit::Spades && (!is_void || holding.is_doubtful) {
            break;
        }
        widest = widest.max(end.past_gap().0);
        voids += usize::from(is_void && !holding.is_doubtful);
        suits.push(holding.suit);
        (cards, end) = (hands::join(cards, holding.cards), holding.end);
        next = end.past_gap().1.past(|c| matches!(c, '.' | '/')).past_spaces();
    }
    let is_hand = match suits.len() {
        // Four single cards are more likely a trick.
        3 | 4 => cards.is_err() || count(&cards) > 4 || (voids > 0 && count(&cards) > 0),
        2 => count(&cards) == 13 && widest <= Gap::Space,
        _ => false,
    };
    is_hand.then_some((cards, end))
}

/// A hand that only a seat's name shows to be one: four holdings with spaces between, or a list of cards.
fn unmarked_hand(at: Cursor<'_>) -> Option<(Cards, Cursor<'_>)> {
    let step = |&(_, end): &(&str, Cursor<'_>)| end.past_gap().0 != Gap::End;
    let mut words = vec![(at.chunk(), at.after(at.chunk()))];
    let is_list = facts::card(at.chunk()).is_some();
    let fits = |word: &str| match is_list {
        true => facts::card(word).is_some(),
        false => hands::is_ranks(word) || hands::is_dashes(word),
    };
    fits(at.chunk()).then_some(())?;
    while let Some(&(_, end)) =
        words.last().filter(|last| step(last) && words.len() < if is_list { 16 } else { 4 })
    {
        let (_, next) = end.past_gap();
        if !fits(next.chunk()) {
            break;
        }
        words.push((next.chunk(), next.after(next.chunk())));
    }
    let (texts, end) = (words.iter().map(|word| word.0), words.last()?.1);
    if is_list {
        let cards = texts.filter_map(facts::card).map(|card| Ok(card.into()));
        return (words.len() >= 10).then(|| (cards.fold(Ok(CardSet::EMPTY), hands::join), end));
    }
    let count: usize = texts.clone().map(|text| hands::count_ranks(text).0).sum();
    (words.len() == 4 && count >= 11).then(|| (hands::in_order(texts), end))
}
