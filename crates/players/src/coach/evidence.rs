//! Where the tricks go when two cards are played out on the same likely layouts.

use whist_rules::{Card, CardSet, Play, Plays, Suit, View};

use super::{
    look::{Look, taker},
    words::the,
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
            let (led, taker) = (trick.cards[0].suit(), taker(&trick));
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

    pub fn by_cards(&self, cards: CardSet) -> f32 {
        cards.into_iter().map(|card| self.by_card(card)).sum()
    }

    /// How far apart two sets of play-outs are in where the tricks went.
    pub fn distance(&self, other: &Evidence) -> f32 {
        let suits = Suit::ALL.map(|suit| (self.in_suit(suit) - other.in_suit(suit)).abs());
        suits.iter().sum::<f32>() + 2.0 * (self.in_this_trick() - other.in_this_trick()).abs()
    }

    /// A clause on the clearest harm that the other card does, in this trick or in the suit of either card.
    pub fn clearest(&self, better: &Look, other: &Look, is_about_this_trick: bool) -> Option<String> {
        let (this_trick, own_card) = (self.of_this_trick(other), self.of_own_card(better, other));
        if is_about_this_trick { this_trick } else { own_card.or(this_trick) }
    }

    fn of_this_trick(&self, other: &Look) -> Option<String> {
        let is_lost = other.they_are_winning() && !other.beats() && other.place() >= 2;
        let [better, worse] = self.lines.map(|tally| tally.this_trick);
        (self.in_this_trick() >= TELLING && !other.is_sure() && !is_lost).then(|| {
            format!(
                "your side then {}, instead of {}",
                so_often(
                    if other.is_high() { "takes this trick" } else { "gets stuck with this trick" },
                    worse
                ),
                how_often(better)
            )
        })
    }

    fn of_own_card(&self, better: &Look, other: &Look) -> Option<String> {
        let is_spent =
            other.is_high() && (other.beats() || other.discards()) && !better.lower.contains(other.card);
        let later = self.lines[0].cards[other.card.index()];
        if is_spent && later >= 0.4 && self.by_cards(other.mine) >= TELLING {
            return Some(format!("if you keep it, it {}", so_often("wins a later trick", later)));
        }
        let is_telling = |card: &Look| {
            // One card's loss is no loss if another of its suit takes the trick in its place.
            let is_lost = self.by_card(card.card) >= TELLING && self.by_cards(card.mine) >= TELLING;
            let is_notable = card.is_top() || card.is_honour() || card.card == better.card;
            let says_nothing =
                card.card == other.card || card.card == better.card && better.beats() && other.beats();
            is_lost && is_notable && !says_nothing
        };
        let cards = (better.mine | other.mine).into_iter().map(|card| better.with(card)).filter(is_telling);
        let card =
            cards.map(|look| look.card).max_by(|&a, &b| self.by_card(a).total_cmp(&self.by_card(b)))?;
        let [with_better, with_other] = self.lines.map(|tally| tally.cards[card.index()]);
        let wins =
            so_often(if other.is_high() { "wins a trick" } else { "wins an unwanted trick" }, with_other);
        Some(match card == better.card && (better.is_sure() || !better.leads() && !better.beats()) {
            true => format!("if it waits, {} {wins}", the(card)),
            false => format!("your {} then {wins}, instead of {}", card.name(), how_often(with_better)),
        })
    }

    /// What the other card does, where nothing more exact can be said.
    pub fn roughly(&self, better: &Look, other: &Look) -> String {
        let suit =
            if self.in_suit(other.suit) > self.in_suit(better.suit) { other.suit } else { better.suit };
        let fewer = if better.is_high() { "fewer" } else { "more" };
        let place = match self.in_suit(suit) >= self.in_all() / 2.0 {
            true => format!("in {}", suit.name()),
            false => "later in the hand".into(),
        };
        format!("after {}, your side tends to take {fewer} tricks {place}", the(other.card))
    }
}

fn so_often(does: &str, chance: f32) -> String {
    let often = how_often(chance);
    if often.ends_with("10") { format!("{does} {often}") } else { format!("{often} {does}") }
}

fn how_often(chance: f32) -> String {
    match (10.0 * chance).round() as u8 {
        0 => "hardly ever".into(),
        1 => "1 time in 10".into(),
        10 => "nearly always".into(),
        times => format!("{times} times in 10"),
    }
}
