//! The cut for partners and deal. Aces are low, and equal ranks cut again.

use rand::Rng;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{BySeat, Card, Seat, deal::shuffled_pack};

/// The cards cut in one round; only those who tied cut in a later one.
pub type Draw = BySeat<Option<Card>>;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Cut {
    /// By the seats that the players have after the cut.
    pub rounds: Vec<BySeat<Option<Card>>>,
    pub dealer: Seat,
}

impl Cut {
    /// Players keep their seats, and the lowest deals.
    pub fn for_deal(rng: &mut impl Rng) -> Cut {
        let (rounds, order) = rank_seats(rng, 1);
        Cut { rounds, dealer: order[0] }
    }

    /// The two lowest play the two highest, and the lowest deals. Also gives, for each seat, where the
    /// player who now takes it was sitting before. South stays put.
    pub fn for_partners(rng: &mut impl Rng) -> (Cut, BySeat<Seat>) {
        let (rounds, order) = rank_seats(rng, 2);
        let clockwise = [order[0], order[2], order[1], order[3]];
        let south = clockwise.iter().position(|&seat| seat == Seat::South).expect("all four cut");
        let dealer = Seat::South.after(4 - south);
        let mut came_from = BySeat(Seat::ALL);
        for (seat, old_seat) in dealer.clockwise().into_iter().zip(clockwise) {
            came_from[seat] = old_seat;
        }
        let rounds = rounds.iter().map(|round| came_from.map(|old_seat| round[old_seat])).collect();
        (Cut { rounds, dealer }, came_from)
    }
}

/// Cuts until the lowest `places` are settled, and lists the seats lowest first.
fn rank_seats(rng: &mut impl Rng, places: usize) -> (Vec<Draw>, [Seat; 4]) {
    let mut rounds = Vec::new();
    let mut ranks = BySeat::<Vec<usize>>::default();
    let mut order = Seat::ALL;
    loop {
        order.sort_by(|&a, &b| ranks[a].cmp(&ranks[b]));
        let Some(tie) = (0..places).find(|&place| ranks[order[place]] == ranks[order[place + 1]]) else {
            return (rounds, order);
        };
        let pack = shuffled_pack(rng);
        let round = BySeat::from_fn(|seat| (ranks[seat] == ranks[order[tie]]).then_some(pack[seat.index()]));
        for (seat, card) in round.iter() {
            ranks[seat].extend(card.map(|card| (card.rank().index() + 1) % 13));
        }
        rounds.push(round);
    }
}
