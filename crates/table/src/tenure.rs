//! Who has held each seat since the match began, and so who is credited with each hand.

use std::ops::Range;

use whist_rules::{BySeat, Match, Seat};

use crate::{Occupant, PlayerId};

/// A hand, counted from 0, and the number of its cards that have been played.
pub type Moment = (usize, usize);

#[derive(Clone, Debug, PartialEq)]
struct Tenure {
    occupant: Occupant,
    from: Moment,
}

/// For each seat, with the oldest first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tenures(BySeat<Vec<Tenure>>);

impl Tenures {
    pub fn starting(occupants: BySeat<Option<Occupant>>) -> Tenures {
        let tenure = |occupant| Tenure { occupant, from: (0, 0) };
        Tenures(occupants.map(|occupant| occupant.map(tenure).into_iter().collect()))
    }

    /// Gives the first hands to those who played them at another table.
    pub fn inherit(&mut self, hands: &[BySeat<Occupant>]) {
        for seat in Seat::ALL {
            self.0[seat].iter_mut().for_each(|tenure| tenure.from = (hands.len(), 0));
            let earlier = hands.iter().enumerate();
            let earlier =
                earlier.map(|(hand, players)| Tenure { occupant: players[seat].clone(), from: (hand, 0) });
            self.0[seat].splice(..0, earlier);
        }
    }

    pub fn begin(&mut self, seat: Seat, occupant: Occupant, from: Moment) {
        self.0[seat].push(Tenure { occupant, from });
    }

    /// Gives all that was played from a seat to one occupant.
    pub fn credit_all(&mut self, seat: Seat, occupant: &Occupant) {
        self.0[seat].iter_mut().for_each(|tenure| tenure.occupant = occupant.clone());
    }

    /// Cards that are taken back will be played by whoever has the seat now.
    pub fn rewind(&mut self, to: Moment) {
        self.0.0.iter_mut().flatten().for_each(|tenure| tenure.from = tenure.from.min(to));
    }

    /// At any time since `hand` was dealt.
    pub fn has_held(&self, player: PlayerId, seat: Seat, hand: usize) -> bool {
        let tenures = &self.0[seat];
        let at_the_deal = tenures.iter().rposition(|tenure| tenure.from.0 < hand).unwrap_or(0);
        tenures[at_the_deal..].iter().any(|tenure| tenure.occupant.person() == Some(player))
    }

    pub fn people(&self) -> impl Iterator<Item = PlayerId> {
        self.0.0.iter().flatten().filter_map(|tenure| tenure.occupant.person())
    }

    pub fn of_hand(&self, game: &Match, index: usize) -> BySeat<Option<Occupant>> {
        self.credit(game, index..index + 1)
    }

    pub fn of_match(&self, game: &Match) -> BySeat<Option<Occupant>> {
        self.credit(game, 0..game.hands().len())
    }

    /// A tie goes to the later comer, and no person is credited with two seats.
    fn credit(&self, game: &Match, hands: Range<usize>) -> BySeat<Option<Occupant>> {
        let mut credited = BySeat::<Option<Occupant>>::default();
        for seat in Seat::ALL {
            let cards: Vec<_> = self.players_of_cards(game, seat, hands.clone()).collect();
            let is_free = |occupant: &&Occupant| {
                occupant.person().is_none() || credited.0.iter().flatten().all(|other| other != *occupant)
            };
            let holders = self.0[seat].iter().filter(|tenure| tenure.from.0 < hands.end.max(1));
            let holders = holders.map(|tenure| &tenure.occupant).filter(is_free);
            credited[seat] =
                holders.max_by_key(|&holder| cards.iter().filter(|&&by| by == holder).count()).cloned();
        }
        credited
    }

    /// Who held the seat as each of its cards was played.
    fn players_of_cards(
        &self,
        game: &Match,
        seat: Seat,
        hands: Range<usize>,
    ) -> impl Iterator<Item = &Occupant> {
        let plays = hands.filter_map(|hand| Some((hand, game.hands().get(hand)?.public().plays.as_ref()?)));
        let moments = plays.flat_map(move |(hand, plays)| {
            plays
                .by_seat()
                .enumerate()
                .filter(move |(_, (by, _))| *by == seat)
                .map(move |(card, _)| (hand, card))
        });
        let holder = move |moment| self.0[seat].iter().rfind(|tenure| tenure.from <= moment);
        moments.filter_map(holder).map(|tenure| &tenure.occupant)
    }
}
