//! The way through the computer players, from the gentlest to the champion. It follows from a player's results.

use whist_players::{CAST, Character};

use crate::protocol::{ComputerChoice, Rung};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ladder([bool; CAST.len()]);

impl Ladder {
    /// `wins` has the ids of both opponents in each match that was won against two computer players, on deals that
    /// the player did not choose. A win over two different ones counts for the weaker.
    pub fn after<Id: AsRef<str>>(wins: impl IntoIterator<Item = [Id; 2]>) -> Ladder {
        let mut ladder = Ladder::default();
        for opponents in wins {
            if let [Some(one), Some(other)] =
                opponents.map(|id| CAST.iter().position(|it| it.id == id.as_ref()))
            {
                ladder.0[one.min(other)] = true;
            }
        }
        ladder
    }

    /// From the bottom, each with whether it has been beaten.
    pub fn rungs(self) -> impl Iterator<Item = (&'static Character, bool)> {
        CAST.iter().zip(self.0)
    }

    pub fn beaten(self) -> usize {
        self.rungs().filter(|&(_, beaten)| beaten).count()
    }

    /// The lowest that has not been beaten.
    pub fn next(self) -> Option<&'static Character> {
        self.rungs().find(|&(_, beaten)| !beaten).map(|(character, _)| character)
    }

    pub fn next_rung(self) -> Option<Rung> {
        self.next().map(|it| Rung { name: it.name, computers: Ladder::table_against(it.id) })
    }

    /// The partner stays the same, so that each rung is harder than the last. On his own, the next weaker stands in.
    pub fn partner_against(opponent: &str) -> &'static Character {
        whist_players::character(if opponent == "otto" { "lumi" } else { "otto" })
            .expect("both are in the cast")
    }

    pub fn table_against(opponent: &str) -> ComputerChoice {
        let partner = Some(Ladder::partner_against(opponent).id.into());
        ComputerChoice { level: None, partner, left: Some(opponent.into()), right: Some(opponent.into()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_win_counts_for_the_weaker_opponent_and_skips_no_rung() {
        let ladder =
            Ladder::after([["pip", "pip"], ["aurora", "bruno"], ["otto", "otto"], ["magnus", "gone"]]);
        let beaten: Vec<_> = ladder.rungs().filter(|rung| rung.1).map(|rung| rung.0.id).collect();
        assert_eq!(beaten, ["pip", "bruno", "otto"]);
        assert_eq!(ladder.next().map(|it| it.id), Some("magnus"));
        assert!(Ladder::after(CAST.iter().map(|it| [it.id; 2])).next().is_none());
    }

    #[test]
    fn nobody_is_both_partner_and_opponent() {
        assert!(CAST.iter().all(|it| Ladder::partner_against(it.id).id != it.id));
    }
}
