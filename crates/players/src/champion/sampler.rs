//! Deals the unseen cards, uniformly among the layouts that fit what is known for certain.
//!
//! The layouts are counted and numbered, so one random number gives one, and none is ever rejected.

use rand::{Rng, RngExt};
use whist_rules::{Seat, View};

use super::seen::{Hands, each};

/// Indexed by one more than the room left in the first and second hands, so that "less than none" is 0 ways.
type Ways = [[u64; 15]; 15];

pub struct Sampler {
    /// The three other seats.
    seats: [usize; 3],
    known: Hands,
    room: [usize; 3],
    /// The cards still to be placed that each of the three may hold.
    open: [u64; 3],
    /// Each card still to be placed, and which of the three may hold it.
    cards: Vec<(u8, [bool; 3])>,
    /// `ways[n]` counts the ways to place the first `n` cards. The most is 39!/13!³, which fits.
    ways: Vec<Ways>,
}

impl Sampler {
    pub fn new(view: &View) -> Self {
        let (known, ruled_out) = (view.known(), view.ruled_out());
        let others = [1, 2, 3].map(|steps| view.seat.after(steps));
        let played = |seat: Seat| {
            view.plays().map_or(0, |plays| plays.by_seat().filter(|play| play.0 == seat).count())
        };
        let room = others.map(|seat| 13usize.saturating_sub(played(seat) + known[seat].len()));
        let free = others.iter().fold(view.unseen(), |free, &seat| free - known[seat]).bits();
        let sampler = |barred| {
            Self::with(others.map(Seat::index), known.0.map(|cards| cards.bits()), room, free, barred)
        };
        let exact = sampler(others.map(|seat| ruled_out[seat].bits()));
        // A view from outside may hide a revoke. Play goes on, as if nobody had shown out.
        if exact.count() > 0 { exact } else { sampler([0; 3]) }
    }

    fn with(seats: [usize; 3], known: Hands, room: [usize; 3], free: u64, barred: [u64; 3]) -> Self {
        let cards: Vec<_> =
            each(free).map(|card| (card, barred.map(|cards| cards >> card & 1 == 0))).collect();
        let mut ways = vec![[[0; 15]; 15]; cards.len() + 1];
        ways[0][1][1] = 1;
        for (placed, &(_, allowed)) in cards.iter().enumerate() {
            for first in 1..=room[0] + 1 {
                for second in 1..=room[1] + 1 {
                    let third = (placed + 3).checked_sub(first + second);
                    if third.is_some_and(|third| third <= room[2]) {
                        ways[placed + 1][first][second] =
                            shares(&ways[placed], allowed, first, second).iter().sum();
                    }
                }
            }
        }
        Self { seats, known, room, open: barred.map(|cards| free & !cards), cards, ways }
    }

    pub fn count(&self) -> u64 {
        self.ways[self.cards.len()][self.room[0] + 1][self.room[1] + 1]
    }

    /// The unplayed cards of all four seats in the layout with this number.
    pub fn layout(&self, mut number: u64) -> Hands {
        let (mut first, mut second) = (self.room[0] + 1, self.room[1] + 1);
        let mut dealt = [0; 3];
        for (&(card, allowed), ways) in self.cards.iter().zip(&self.ways).rev() {
            let [to_first, to_second, _] = shares(ways, allowed, first, second);
            let (past_first, past_second) = (number >= to_first, number >= to_first + to_second);
            number -= u64::from(past_first) * to_first + u64::from(past_second) * to_second;
            first -= usize::from(!past_first);
            second -= usize::from(past_first != past_second);
            dealt[0] |= u64::from(!past_first) << card;
            dealt[1] |= u64::from(past_first != past_second) << card;
            dealt[2] |= u64::from(past_second) << card;
        }
        let mut hands = self.known;
        for (&seat, cards) in self.seats.iter().zip(dealt) {
            hands[seat] |= cards;
        }
        hands
    }

    /// Exchanges two cards between two seats, so that the layout still fits, and names the seats.
    /// The way back is just as likely.
    pub fn exchange(&self, hands: &mut Hands, rng: &mut impl Rng) -> Option<[usize; 2]> {
        let first = rng.random_range(0..3u32) as usize;
        let pair = [first, (first + 1) % 3];
        let (seats, shared) = (pair.map(|one| self.seats[one]), self.open[pair[0]] & self.open[pair[1]]);
        let mut pick = |cards: u64| each(cards).nth(rng.random_range(0..cards.count_ones().max(1)) as usize);
        let both = 1 << pick(hands[seats[0]] & shared)? | 1 << pick(hands[seats[1]] & shared)?;
        seats.iter().for_each(|&seat| hands[seat] ^= both);
        Some(seats)
    }

    pub fn draw(&self, rng: &mut impl Rng) -> Hands {
        self.layout(rng.random_range(0..self.count().max(1)))
    }
}

/// How many layouts give the next card to each of the three seats.
#[inline(always)]
fn shares(ways: &Ways, allowed: [bool; 3], first: usize, second: usize) -> [u64; 3] {
    let counts = [ways[first - 1][second], ways[first][second - 1], ways[first][second]];
    [0, 1, 2].map(|seat| u64::from(allowed[seat]) * counts[seat])
}
