//! Where the tricks go when two cards are played out on the same likely layouts.

use whist_rules::{Card, Play, Plays, Suit, View};

use super::{
    look::Look,
    words::{name_in, the},
};
use crate::champion::{Layout, play_both};

/// A chance must differ by this much to be worth telling.
const TELLING: f32 = 0.18;

/// Means over the layouts, for the better card and then the other.
pub struct Evidence {
    /// 1 in a high hand, -1 in a low one.
    sign: f32,
    lines: [Tally; 2],
}

/// What a side makes of the tricks from the one in progress.
#[derive(Clone, Copy)]
struct Tally {
    this_trick: f32,
    /// By the suit led: half of its tricks less the other side's, so that the four add up to a gain in tricks.
    suits: [f32; 4],
    /// Half of its ruffs less the other side's.
    ruffs: f32,
    /// For each of the seat's own cards, whether it took a trick.
    cards: [f32; 64],
}

impl Tally {
    const NONE: Tally = Tally { this_trick: 0.0, suits: [0.0; 4], ruffs: 0.0, cards: [0.0; 64] };

    fn add(&mut self, view: &View, end: &Plays, weight: f32) {
        let done = view.plays().map_or(0, |plays| plays.tricks().len());
        for (number, trick) in end.tricks().skip(done).enumerate() {
            let is_ours = trick.winner.side() == view.seat.side();
            let half = if is_ours { weight } else { -weight } / 2.0;
            let (led, taker) =
                (trick.cards[0].suit(), trick.cards[(4 + trick.winner.index() - trick.leader.index()) % 4]);
            self.suits[led.index()] += half;
            self.ruffs += if taker.suit() == led { 0.0 } else { half };
            self.this_trick += if number == 0 && is_ours { weight } else { 0.0 };
            self.cards[taker.index()] += if trick.winner == view.seat { weight } else { 0.0 };
        }
    }
}

impl Evidence {
    pub fn gather(view: &View, better: Card, other: Card, layouts: usize, seed: u64) -> Evidence {
        Evidence::of(view, &play_both(view, [better, other], layouts, seed))
    }

    pub fn of(view: &View, layouts: &[Layout]) -> Evidence {
        let tally = |line: usize| {
            let mut tally = Tally::NONE;
            layouts
                .iter()
                .for_each(|each| tally.add(view, &each.lines[line].plays, 1.0 / layouts.len() as f32));
            tally
        };
        let is_low = view.plays().is_some_and(|plays| plays.contract().play == Play::Low);
        Evidence { sign: if is_low { -1.0 } else { 1.0 }, lines: [tally(0), tally(1)] }
    }

    /// What the better card gains, in tricks won in a high hand or avoided in a low one.
    fn gain(&self, count: impl Fn(&Tally) -> f32) -> f32 {
        self.sign * (count(&self.lines[0]) - count(&self.lines[1]))
    }

    pub fn in_all(&self) -> f32 {
        self.gain(|tally| tally.suits.iter().sum())
    }

    pub fn in_this_trick(&self) -> f32 {
        self.gain(|tally| tally.this_trick)
    }

    pub fn in_suit(&self, suit: Suit) -> f32 {
        self.gain(|tally| tally.suits[suit.index()])
    }

    pub fn in_ruffs(&self) -> f32 {
        self.gain(|tally| tally.ruffs)
    }

    pub fn by_card(&self, card: Card) -> f32 {
        self.gain(|tally| tally.cards[card.index()])
    }

    /// How far apart two sets of play-outs are in where the tricks went.
    pub fn distance(&self, other: &Evidence) -> f32 {
        let suits = Suit::ALL.map(|suit| (self.in_suit(suit) - other.in_suit(suit)).abs());
        suits.iter().sum::<f32>() + 2.0 * (self.in_this_trick() - other.in_this_trick()).abs()
    }

    /// A clause on the clearest difference that the other card makes, in this trick or to one of the seat's cards.
    pub fn clearest(&self, better: &Look, other: &Look, is_about_this_trick: bool) -> Option<String> {
        let in_ten = |chance: &dyn Fn(&Tally) -> f32| {
            let [with_better, with_other] = self.lines.map(|tally| (10.0 * chance(&tally)).round());
            let times = if with_other == 1.0 { "time" } else { "times" };
            format!(
                "{with_other} {times} in 10, against {with_better} after the {}",
                name_in(other.suit, better.card)
            )
        };
        let is_certain = self.lines.iter().all(|tally| tally.this_trick < 0.001 || tally.this_trick > 0.999);
        let this_trick = (self.in_this_trick() >= TELLING && !is_certain)
            .then(|| format!("your side then takes this trick about {}", in_ten(&|tally| tally.this_trick)));
        // One card's loss is no loss if another of the hand's takes the trick in its place.
        let is_telling = |card: &Card| {
            let in_suit: f32 =
                better.at.hand.in_suit(card.suit()).into_iter().map(|own| self.by_card(own)).sum();
            *card != other.card && self.by_card(*card) >= TELLING && in_suit >= TELLING
        };
        let cards = better.at.hand.into_iter().filter(is_telling);
        let card = cards.max_by(|&a, &b| self.by_card(a).total_cmp(&self.by_card(b))).map(|card| {
            let odds = in_ten(&|tally| tally.cards[card.index()]);
            if card == better.card {
                let odds = odds.split_once(" after").map_or(&odds[..], |(odds, _)| odds);
                format!("{} then takes a trick about {odds} if played now", the(card))
            } else {
                format!("your {} then takes a trick about {odds}", card.name())
            }
        });
        if is_about_this_trick { this_trick } else { card.or(this_trick) }
    }
}
