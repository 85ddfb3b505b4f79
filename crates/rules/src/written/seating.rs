//! Joins hands into deals, and finds whose each hand is: by its name, by going clockwise, or by the compass.

use std::mem;

use super::{
    Facts, Reading,
    hands::{self, Cards},
    line::Form,
};
use crate::{CardSet, Seat};

/// More shared cards than slips of the pen explain.
const MOST_SLIPS: usize = 4;
/// How far a hand stands from North's to be at a side of the diagram.
const ASIDE: usize = 4;

pub struct Hand {
    pub column: usize,
    pub form: Form,
    pub seat: Option<Seat>,
    /// Words come between it and the hand before.
    pub after_words: bool,
    pub cards: Cards,
}

impl Hand {
    fn known(&self) -> CardSet {
        *self.cards.as_ref().unwrap_or(&CardSet::EMPTY)
    }

    pub fn count(&self) -> usize {
        self.known().len()
    }
}

/// Hands that stand side by side, from the left.
#[derive(Default)]
pub struct Band {
    pub line: usize,
    pub hands: Vec<Hand>,
    /// Said above it or beside it.
    pub facts: Facts,
    /// Said just under it: about its deal if that is news, and otherwise about the next.
    pub beneath: Facts,
    pub after_gap: bool,
    pub after_heading: bool,
    pub after_seat: bool,
}

/// The deal being gathered.
#[derive(Default)]
pub struct Seating {
    line: usize,
    facts: Facts,
    hands: Vec<Hand>,
    /// How many of the hands each band has.
    shape: Vec<usize>,
    for_next: Facts,
}

impl Seating {
    pub fn waiting(&self) -> usize {
        self.hands.len() % 4
    }

    pub fn add(&mut self, mut band: Band, found: &mut Reading) {
        let has_two_labels = band.facts.label.is_some() && self.facts.label.is_some();
        if band.after_heading || has_two_labels || self.hands.len() + band.hands.len() > 4 {
            self.end_deal(found);
        }
        let mut hands = band.hands.into_iter().peekable();
        let mut starts_band = true;
        while let Some(hand) = hands.next() {
            let opens_string =
                hand.form == Form::Dotted && hands.peek().is_some_and(|next| next.seat.is_none());
            let starts_deal = match hand.seat {
                Some(seat) => {
                    opens_string
                        || self.is_string()
                        || self.hands.iter().any(|other| other.seat == Some(seat))
                }
                None => false,
            };
            let may_part = starts_band && (band.after_gap || hand.seat.is_none());
            if starts_deal || (may_part && self.cannot_hold(&hand)) {
                self.end_deal(found);
            }
            if self.hands.is_empty() {
                self.line = band.line;
            }
            if mem::take(&mut starts_band) || self.hands.is_empty() {
                self.shape.push(0);
                self.facts.fill_from(&mut band.facts);
            }
            if self.hands.is_empty() {
                self.facts.fill_from(&mut mem::take(&mut self.for_next));
            }
            self.hands.push(hand);
            *self.shape.last_mut().expect("a band was begun") += 1;
        }
        self.facts.fill_from(&mut band.beneath);
        self.for_next = band.beneath;
    }

    /// One seat is named, and the hands after it follow clockwise.
    fn is_string(&self) -> bool {
        matches!(&self.hands[..], [first, second, ..] if first.seat.is_some() && second.seat.is_none() && first.form == Form::Dotted)
    }

    /// Three hands are a deal, and so the next may belong to another.
    fn cannot_hold(&self, hand: &Hand) -> bool {
        let dealt = self.hands.iter().fold(CardSet::EMPTY, |dealt, hand| dealt | hand.known());
        self.hands.len() == 3 && (dealt & hand.known()).len() > MOST_SLIPS
    }

    pub fn end_deal(&mut self, found: &mut Reading) {
        if self.hands.is_empty() {
            return;
        }
        let for_next = mem::take(&mut self.for_next);
        let deal = mem::replace(self, Seating { for_next, ..Seating::default() });
        let (line, label) = (deal.line, || deal.facts.label.clone());
        let is_unnamed = deal.hands.iter().all(|hand| hand.seat.is_none());
        let seats = match &deal.hands[..] {
            [only] if only.form != Form::Dotted => {
                return found.warn(line, label(), "one hand alone is not a deal, and was not read");
            }
            [only] if is_unnamed && only.cards == Ok(CardSet::EMPTY) => Err("the deal is not given".into()),
            // Deal strings begin at any seat, but generators agree on this order.
            [first, ..] if is_unnamed && deal.shape == [4] && first.form != Form::Dotted => {
                found.warn(
                    line,
                    label(),
                    "no seats are named, so the hands were read as North, East, South, West",
                );
                Ok(Seat::ALL.into())
            }
            hands => hands::at_most_four(hands.len()).and_then(|()| {
                deal.seats()
                    .ok_or_else(|| "it is not clear whose each hand is: name its seat, as in N:".into())
            }),
        };
        let cards = deal.hands.into_iter().map(|hand| hand.cards);
        found.add(line, deal.facts, seats.and_then(|seats| hands::deal(seats.into_iter().zip(cards))));
    }

    fn seats(&self) -> Option<Vec<Seat>> {
        let named: Vec<_> = self.hands.iter().map(|hand| hand.seat).collect();
        if let Some(seats) = named.iter().copied().collect() {
            return Some(seats);
        }
        let agrees = |seats: &Vec<Seat>| {
            named.iter().zip(seats).all(|(name, seat)| name.is_none_or(|name| name == *seat))
        };
        let (first, others) = self.hands.split_first()?;
        let is_indented = others.iter().any(|hand| hand.column + 2 * ASIDE <= first.column);
        let runs_on = others.iter().all(|hand| hand.seat.is_none() && !hand.after_words);
        let is_whole = matches!(first.form, Form::Dotted | Form::Inline);
        let clockwise = first.seat.filter(|_| is_whole && runs_on).map(|seat| seat.clockwise().into());
        let compass = self.compass().filter(agrees);
        if is_indented && first.form != Form::Dotted { compass.or(clockwise) } else { clockwise.or(compass) }
    }

    /// North above, South below, and West to the left of East.
    fn compass(&self) -> Option<Vec<Seat>> {
        use Seat::*;
        let column = |index: usize| self.hands[index].column;
        let is_drawn = self.hands.iter().all(|hand| hand.form != Form::Dotted)
            || (self.hands.len() > 2 && column(0).abs_diff(column(1)) >= ASIDE);
        Some(match self.shape[..] {
            _ if !is_drawn => return None,
            [1, 2, 1] => vec![North, West, East, South],
            [1, 2] => vec![North, West, East],
            [2, 1] if column(2) > column(0) => vec![West, East, South],
            [1, 1, 1, 1] if column(1) + ASIDE <= column(0) && column(0) + ASIDE <= column(2) => {
                vec![North, West, East, South]
            }
            [1, 1, 1] if column(0).abs_diff(column(2)) < ASIDE && column(0).abs_diff(column(1)) >= ASIDE => {
                vec![North, if column(1) < column(0) { West } else { East }, South]
            }
            _ => return None,
        })
    }
}
