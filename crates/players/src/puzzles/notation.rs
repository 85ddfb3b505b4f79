//! The lines of `set.tsv`. A position is five fields: topic, dealer, shown cards, hand and play.
//!
//! It is always South's turn in the first hand of a match, of `minnesota` or, with trumps, of `classic`.

use whist_rules::{
    Bid, BySeat, Card, Contract, Move, Play, Plays, Preset, PublicHand, Rank, Rules, Score, Seat, Suit, View,
};

use super::{Difficulty, Puzzle, Topic};
use crate::coach::Principle;

const SEAT: Seat = Seat::South;

/// A puzzle of the set.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry {
    pub view: View,
    pub answer: Move,
    pub tempting: Move,
    /// How many of the cast get it wrong.
    pub misses: u8,
    pub principle: Principle,
}

impl Entry {
    pub fn read(line: &str) -> Option<Entry> {
        let fields = &mut line.split('\t');
        let view = read_position(fields)?;
        let (answer, tempting) = (read_choice(&view, fields.next()?)?, read_choice(&view, fields.next()?)?);
        let (misses, principle) = (fields.next()?.parse().ok()?, fields.next()?.parse().ok()?);
        Some(Entry { view, answer, tempting, misses, principle })
    }

    pub fn write(&self) -> String {
        let [answer, tempting] = [self.answer, self.tempting].map(write_choice);
        format!(
            "{}\t{answer}\t{tempting}\t{}\t{}",
            write_position(&self.view),
            self.misses,
            self.principle.id()
        )
    }

    pub fn puzzle(&self) -> Puzzle {
        let puzzle = Puzzle::from_mistake(self.view, self.answer, self.tempting, Some(self.principle));
        Puzzle { difficulty: Some(Difficulty::of(self.misses)), ..puzzle }
    }
}

pub fn write_choice(choice: Move) -> String {
    match choice {
        Move::Bid(bid) => bid.to_string(),
        Move::Play(card) => card.to_string(),
    }
}

/// `None` unless it is legal in `view`.
pub fn read_choice(view: &View, text: &str) -> Option<Move> {
    let choice = if view.is_to_bid() { text.parse().map(Move::Bid) } else { text.parse().map(Move::Play) };
    choice.ok().filter(|&choice| view.allows(choice))
}

/// Writes `view` with the table turned so that its seat is South.
pub fn write_position(view: &View) -> String {
    let public = &view.public;
    let dealer = public.dealer.after(4 + SEAT.index() - view.seat.index());
    let bids = public.dealer.clockwise().into_iter().filter_map(|seat| public.shown[seat]?.card());
    let shown: Vec<_> = bids.chain(public.turned).collect();
    let played = view.plays().map_or(&[][..], Plays::cards);
    let topic = Topic::of(view).id();
    format!("{topic}\t{dealer}\t{}\t{}\t{}", write_cards(&shown), view.hand, write_cards(played))
}

/// Takes a position's five fields. It does not check that the play was legal.
pub fn read_position<'a>(fields: &mut impl Iterator<Item = &'a str>) -> Option<View> {
    let topic: Topic = fields.next()?.parse().ok()?;
    let dealer: Seat = fields.next()?.parse().ok()?;
    let (shown, hand) = (read_cards(fields.next()?)?, fields.next()?.parse().ok()?);
    let played = read_cards(fields.next()?).filter(|cards| cards.len() < 52)?;

    let mut public =
        PublicHand { dealer, laid: BySeat::default(), shown: BySeat::default(), turned: None, plays: None };
    let mut contract = Contract { play: Play::High, grander: None, trump: None, leader: dealer.left() };
    match topic {
        Topic::High => {
            let grander = dealer.after(shown.len().checked_sub(1)?);
            (contract.grander, contract.leader) = (Some(grander), grander.left());
        }
        Topic::Low => contract.play = Play::Low,
        Topic::Trumps => (public.turned, contract.trump) = (Some(*shown.first()?), Some(shown[0].suit())),
        Topic::Bidding => {}
    }
    if matches!(topic, Topic::High | Topic::Low) {
        public.laid = BySeat([true; 4]);
        for (seat, card) in dealer.clockwise().into_iter().zip(shown) {
            public.shown[seat] = Some(Bid::Card(card));
        }
    }
    if topic != Topic::Bidding {
        let plays = public.plays.insert(Plays::new(contract));
        played.into_iter().for_each(|card| plays.push(card));
    }
    let rules = Rules::from(if topic == Topic::Trumps { Preset::Classic } else { Preset::Minnesota });
    Some(View { rules, score: Score::default(), seat: SEAT, hand, bid: public.shown[SEAT], public })
}

/// A suit is named only when it changes: `S4KAD2`.
fn write_cards(cards: &[Card]) -> String {
    let (mut text, mut suit) = (String::new(), None);
    for card in cards {
        if suit.replace(card.suit()) != Some(card.suit()) {
            text.push(card.suit().letter());
        }
        text.push(card.rank().letter());
    }
    text
}

fn read_cards(text: &str) -> Option<Vec<Card>> {
    let (mut cards, mut suit) = (Vec::new(), None);
    for letter in text.chars() {
        match Rank::from_letter(letter) {
            Some(rank) => cards.push(Card::new(suit?, rank)),
            None => suit = Some(Suit::from_letter(letter)?),
        }
    }
    Some(cards)
}
