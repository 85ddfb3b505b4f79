//! Joins the pieces of successive lines into hands, and passes on each band of hands that stand side by side.

use std::mem;

use super::{
    Facts, Reading, hands,
    line::{Form, Line, Piece},
    seating::{Band, Hand, Seating},
};
use crate::{CardSet, Rank, Seat, Suit};

/// Four hands side by side, and notes beside them.
const WIDEST_BAND: usize = 6;
const HALF_A_PACK: usize = 26;

/// A hand, or as many of its rows as have come.
struct Column {
    hand: Hand,
    suits: Vec<Suit>,
    /// How many of its rows stand clear of other words.
    clear_rows: usize,
}

impl Column {
    fn new(piece: Piece) -> Column {
        let Piece { column, form, seat, in_prose, .. } = piece;
        let hand = Hand { column, form, seat, after_words: in_prose, cards: Ok(CardSet::EMPTY) };
        let mut column = Column { hand, suits: Vec::new(), clear_rows: 0 };
        column.add(piece);
        column
    }

    fn takes(&self, piece: &Piece) -> bool {
        let is_full = self.hand.count() >= 13 && piece.cards != Ok(CardSet::EMPTY);
        match (self.hand.form, piece.form) {
            (Form::Bare, Form::Bare) => self.suits.len() < 4,
            // Spades come first, or else last.
            (Form::Row(first), Form::Row(Suit::Spades)) => first == Suit::Clubs && self.suits.len() == 3,
            (Form::Row(_), Form::Row(suit)) => !is_full && !self.suits.contains(&suit),
            _ => false,
        }
    }

    fn add(&mut self, piece: Piece) {
        let (suit, cards) = match piece.form {
            Form::Row(suit) => (suit, piece.cards),
            Form::Bare => {
                let row = self.suits.len();
                (
                    Suit::from_index(row),
                    piece.cards.map(|cards| CardSet::from_bits(cards.bits() << (16 * row))),
                )
            }
            Form::Dotted | Form::Inline => return self.hand.cards = piece.cards,
        };
        self.suits.push(suit);
        self.clear_rows += usize::from(!piece.in_prose);
        self.hand.cards = hands::join(mem::replace(&mut self.hand.cards, Ok(CardSet::EMPTY)), cards);
    }

    /// Notes name cards too, and hold numbers.
    fn is_hand(&self) -> bool {
        let (rows, cards) = (self.suits.len(), self.hand.count());
        match self.hand.form {
            Form::Dotted | Form::Inline => true,
            Form::Row(_) => cards >= 10 || (rows >= 3 && self.clear_rows >= 2),
            Form::Bare => rows >= 3 && cards > 0,
        }
    }

    fn may_be_numbers(&self) -> bool {
        let has_honour = self.hand.cards.as_ref().is_ok_and(|cards| !cards.at_least(Rank::JACK).is_empty());
        self.hand.form == Form::Bare && !has_honour && self.hand.count() != 13
    }
}

#[derive(Default)]
pub struct Layout {
    columns: Vec<Column>,
    /// The band that `columns` will be, so far without its hands.
    band: Band,
    /// What has come since the last cards, for the next band.
    next: Band,
    words_since_cards: bool,
    /// The seats named above the next hands.
    seats: Vec<Seat>,
    /// They are only an S, which is a void if hearts come next.
    may_be_void: bool,
    stray: Stray,
    seating: Seating,
}

/// Neighbouring lines of words that may be a deal in an unknown form.
#[derive(Default)]
struct Stray {
    line: usize,
    cards: usize,
    court_cards: usize,
}

impl Layout {
    /// Whether the last line left a deal string, or a seat's name, wanting more.
    pub fn is_in_string(&self) -> bool {
        let is_open = match &self.columns[..] {
            [] => self.seats.len() == 1 && self.next.after_seat,
            columns => {
                columns[0].hand.form == Form::Dotted
                    && !(columns.len() + self.seating.waiting()).is_multiple_of(4)
            }
        };
        is_open && !self.words_since_cards
    }

    pub fn add(&mut self, number: usize, mut line: Line, found: &mut Reading) {
        if line.is_lone_s() && self.columns.is_empty() && self.seats.len() == 1 {
            line.take_s_as_void();
        }
        let is_whole = |piece: &Piece| matches!(piece.form, Form::Dotted | Form::Inline);
        if line.pieces.iter().any(is_whole) {
            line.pieces.retain(is_whole);
        } else if line.pieces.len() > WIDEST_BAND {
            for cards in line.pieces.drain(..).filter_map(|piece| piece.cards.ok()) {
                line.stray.0 += cards.len();
                line.stray.1 += cards.at_least(Rank::JACK).len();
            }
        }
        if !line.pieces.is_empty() && line.stray.0 < HALF_A_PACK {
            line.stray = (0, 0);
        }
        if line.stray.0 == 0 {
            self.end_stray(found);
        } else if self.stray.cards == 0 {
            self.stray.line = number;
        }
        self.stray.cards += line.stray.0;
        self.stray.court_cards += line.stray.1;

        if line.pieces.is_empty() {
            return self.heading(line, found);
        }
        let left_over = self.continue_columns(line.pieces);
        if left_over.continued_none {
            self.end_band(found);
            self.band = Band { line: number, ..mem::take(&mut self.next) };
        }
        let starts_band = self.columns.is_empty();
        self.columns.extend(left_over.pieces.into_iter().map(Column::new));
        self.columns.sort_by_key(|column| column.hand.column);
        if starts_band {
            self.columns[0].hand.after_words |= self.words_since_cards;
        }
        self.band.facts.fill_from(&mut line.facts);
        self.words_since_cards = false;
    }

    /// A line without cards.
    fn heading(&mut self, mut line: Line, found: &mut Reading) {
        self.words_since_cards |= line.has_words;
        if line.facts.label.is_some() || !line.seats.is_empty() {
            self.end_band(found);
        }
        if !line.seats.is_empty() {
            self.may_be_void = line.is_lone_s();
            self.seats = line.seats;
            self.next.after_seat = true;
            self.words_since_cards = line.has_words;
        }
        self.next.after_heading |= line.facts.label.is_some();
        if self.columns.is_empty() || self.next.after_gap {
            line.facts.fill_from(&mut self.next.facts);
            self.next.facts = line.facts;
        } else {
            self.band.beneath.fill_from(&mut line.facts);
        }
    }

    /// Adds each row to the hand above it.
    fn continue_columns(&mut self, pieces: Vec<Piece>) -> LeftOver {
        let columns = &mut self.columns;
        if columns.len() > WIDEST_BAND || pieces.len() > WIDEST_BAND {
            return LeftOver { pieces, continued_none: true };
        }
        let in_step = columns.len() == pieces.len()
            && columns.iter().zip(&pieces).all(|(column, piece)| column.takes(piece));
        let mut pairs = Vec::new();
        for (c, column) in columns.iter().enumerate() {
            for (p, piece) in pieces.iter().enumerate().filter(|(_, piece)| column.takes(piece)) {
                // Pasting often loses the indentation, and then only the order tells.
                let distance =
                    if in_step { c.abs_diff(p) } else { column.hand.column.abs_diff(piece.column) };
                pairs.push((distance, c, p));
            }
        }
        let mut pieces: Vec<_> = pieces.into_iter().map(Some).collect();
        let continued_none = pairs.is_empty();
        while let Some(&(_, c, p)) = pairs.iter().min() {
            columns[c].add(pieces[p].take().expect("a piece is paired once"));
            pairs.retain(|pair| pair.1 != c && pair.2 != p);
        }
        LeftOver { pieces: pieces.into_iter().flatten().collect(), continued_none }
    }

    pub fn empty_line(&mut self, found: &mut Reading) {
        self.end_stray(found);
        self.next.after_gap = true;
        // A number that stands over a diagram is not its first row.
        if self.columns.first().is_some_and(|column| column.hand.form == Form::Bare) {
            self.end_band(found);
        }
    }

    fn end_band(&mut self, found: &mut Reading) {
        let (mut band, mut columns) = (mem::take(&mut self.band), mem::take(&mut self.columns));
        columns.retain(Column::is_hand);
        if columns.iter().all(Column::may_be_numbers) {
            for facts in [&mut band.facts, &mut band.beneath] {
                self.next.facts.fill_from(facts);
            }
            self.next.after_gap |= band.after_gap;
            self.next.after_heading |= band.after_heading;
            return;
        }
        let is_void = mem::take(&mut self.may_be_void) && columns[0].suits.first() == Some(&Suit::Hearts);
        band.hands = columns.into_iter().map(|column| column.hand).collect();
        // Books print the four seats over the bidding too, and a deal that names its own is not under them.
        let names_its_own = |(hand, &head): (&Hand, &Seat)| {
            hand.seat.is_some_and(|seat| seat != head || hand.form == Form::Dotted)
        };
        if self.seats.len() == 4 && band.hands.iter().zip(&self.seats).any(names_its_own) {
            self.seats.clear();
        }
        if self.seats.len() == band.hands.len() && !is_void {
            band.hands
                .iter_mut()
                .zip(&self.seats)
                .for_each(|(hand, &seat)| _ = hand.seat.get_or_insert(seat));
        } else if let ([seat], Form::Dotted) = (&self.seats[..], band.hands[0].form) {
            band.hands[0].seat.get_or_insert(*seat);
        }
        // The heads of a table's columns hold for all its rows.
        if self.seats.len() != 4 || band.hands.len() != 4 {
            self.seats.clear();
        }
        self.seating.add(band, found);
    }

    fn end_stray(&mut self, found: &mut Reading) {
        let Stray { line, cards, court_cards } = mem::take(&mut self.stray);
        if cards >= HALF_A_PACK && court_cards >= 5 {
            let label = self.next.facts.label.clone();
            found.warn(line, label, "this looks like a deal, but its form is not known, and it was not read");
        }
    }

    /// Ends the deal being read, and returns any heading that waits for the next.
    pub fn finish(&mut self, found: &mut Reading) -> Facts {
        self.end_stray(found);
        self.end_band(found);
        self.seating.end_deal(found);
        mem::take(self).next.facts
    }

    /// At the end of the text, what is left can only be about the last deal.
    pub fn finish_text(&mut self, found: &mut Reading) {
        if !self.next.after_heading {
            self.band.beneath.fill_from(&mut self.next.facts);
        }
        self.finish(found);
    }
}

struct LeftOver {
    pieces: Vec<Piece>,
    continued_none: bool,
}
