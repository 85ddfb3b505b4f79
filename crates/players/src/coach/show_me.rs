//! Two cards played out side by side, on one layout that the seat's view allows.

use serde::Serialize;
use ts_rs::TS;
use whist_rules::{BySeat, BySide, Card, CardSet, Contract, Play, Seat, View};

use super::evidence::Evidence;
use crate::champion::{Layout, PlayedOut, play_both};

const LAYOUTS: usize = 200;

/// The hidden hands are a guess from the seat's view, never the real ones.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct ShowMe {
    pub seat: Seat,
    pub contract: Contract,
    /// The cards still held, before either card is played.
    pub hands: BySeat<CardSet>,
    /// Who led, or is to lead, the trick in progress.
    pub leader: Seat,
    /// The zero to three cards already in that trick.
    pub on_table: Vec<Card>,
    /// The tricks before that one.
    pub taken: BySide<u8>,
    pub better: Line,
    pub other: Line,
    /// How many likely layouts were tried.
    pub layouts: usize,
    /// On how many of them the better card did better in tricks.
    pub better_on: usize,
    /// And on how many the other did.
    pub worse_on: usize,
}

/// The rest of the hand after one card, with all four playing soundly and seeing only their own cards.
#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct Line {
    pub card: Card,
    /// From the trick in progress, with the cards that were already in it, to the last.
    pub tricks: Vec<LineTrick>,
    /// At the end of the hand.
    pub taken: BySide<u8>,
    /// The points of the seat's side, less the other side's.
    pub points: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, TS)]
pub struct LineTrick {
    pub leader: Seat,
    /// In the order played.
    pub cards: [Card; 4],
    pub winner: Seat,
}

/// Shows the usual size of the better card's gain, on the layout where it comes about most as it usually does.
/// If the card gains nothing on average, the layout shows that.
///
/// # Panics
/// Unless the seat is on turn and both cards are legal.
pub fn show_me(view: &View, better: Card, other: Card, seed: u64) -> ShowMe {
    let plays = view.plays().expect("the seat is on turn");
    let layouts = play_both(view, [better, other], LAYOUTS, seed);
    let sign = if plays.contract().play == Play::High { 1 } else { -1 };
    let ours = |line: &PlayedOut| i32::from(line.plays.taken()[view.seat.side()]);
    let gain = |layout: &Layout| sign * (ours(&layout.lines[0]) - ours(&layout.lines[1]));

    let mut gains: Vec<_> = layouts.iter().map(gain).filter(|&gain| gain > 0).collect();
    gains.sort_unstable();
    let usual = Evidence::of(view, &layouts);
    let wanted = gains.get(gains.len() / 2).filter(|_| usual.in_all() > 0.0).copied().unwrap_or(0);
    let usual_tricks =
        layouts.iter().map(|layout| ours(&layout.lines[0])).sum::<i32>() as f32 / LAYOUTS as f32;
    let oddness = |layout: &Layout| {
        let alone = Evidence::of(view, std::slice::from_ref(layout));
        let odd = usual.distance(&alone) + (ours(&layout.lines[0]) as f32 - usual_tricks).abs();
        (gain(layout).abs_diff(wanted), (100.0 * odd) as u32)
    };
    let shown = layouts.iter().min_by_key(|layout| oddness(layout)).expect("there are layouts");

    let line = |card, PlayedOut { plays: end, points }: &PlayedOut| {
        let tricks = end.tricks().skip(plays.tricks().len());
        let tricks =
            tricks.map(|trick| LineTrick { leader: trick.leader, cards: trick.cards, winner: trick.winner });
        Line { card, tricks: tricks.collect(), taken: end.taken(), points: *points as i32 }
    };
    ShowMe {
        seat: view.seat,
        contract: plays.contract(),
        hands: shown.hands,
        leader: plays.leader(),
        on_table: plays.current().to_vec(),
        taken: plays.taken(),
        better: line(better, &shown.lines[0]),
        other: line(other, &shown.lines[1]),
        layouts: LAYOUTS,
        better_on: gains.len(),
        worse_on: layouts.iter().filter(|layout| gain(layout) < 0).count(),
    }
}
