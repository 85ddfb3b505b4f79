//! Whose turn it is to sit out.

use std::{cmp::Reverse, collections::BTreeMap};

use rand::{Rng, seq::SliceRandom};

use super::Round;
use crate::Entrant;

#[derive(Clone, Copy, Default)]
struct Attendance {
    turns_out: usize,
    played: usize,
    sat_out_last: bool,
}

#[derive(Clone, Default)]
pub struct Turns(BTreeMap<Entrant, Attendance>);

impl Turns {
    pub fn after(past: &[Round]) -> Turns {
        let mut turns = Turns::default();
        past.iter().for_each(|round| turns.note(round));
        turns
    }

    pub fn note(&mut self, round: &Round) {
        for entrant in round.seated() {
            let attendance = self.0.entry(entrant).or_default();
            (attendance.played, attendance.sat_out_last) = (attendance.played + 1, false);
        }
        for &entrant in &round.out {
            let attendance = self.0.entry(entrant).or_default();
            (attendance.turns_out, attendance.sat_out_last) = (attendance.turns_out + 1, true);
        }
    }

    /// Parts players, or pairs, into those who play next, in a drawn order, and those who sit out.
    ///
    /// Whoever has sat out least sits out. Among those, it is not someone who has just done so, nor one who
    /// has played less than the others, such as a latecomer.
    pub fn draw<'a>(
        &self,
        units: &[&'a [Entrant]],
        rng: &mut impl Rng,
    ) -> (Vec<&'a [Entrant]>, Vec<Entrant>) {
        let claim_to_play = |entrant: &Entrant| {
            let Attendance { turns_out, played, sat_out_last } =
                self.0.get(entrant).copied().unwrap_or_default();
            (turns_out, sat_out_last, Reverse(played))
        };
        let mut units = units.to_vec();
        units.shuffle(rng);
        units.sort_by_cached_key(|unit| unit.iter().map(claim_to_play).max());
        let mut playing = units.split_off(units.len() % (4 / units[0].len()));
        playing.shuffle(rng);
        (playing, units.concat())
    }
}
