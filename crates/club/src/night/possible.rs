//! Which results real cards can give.

use std::collections::BTreeSet;

use whist_rules::{BySide, Contract, Outcome, Play, Seat};
use whist_table::Refusal;

use super::{Counts, Score, Terms};
use crate::log::illegal;

/// Far above any real result, and far below any sum's overflow.
const LARGEST_FIGURE: u32 = 9999;

impl Terms {
    /// How many hands one result covers.
    pub fn hands_per_result(&self) -> u32 {
        if self.duplicate { 1 } else { self.hands() }
    }

    /// What one hand can add to a side's points. The other side's then stay as they are.
    pub fn points_of_a_hand(&self) -> BTreeSet<i32> {
        let ways =
            [(Play::Low, None), (Play::High, Some(Seat::North)), (Play::High, Some(Seat::East))].into_iter();
        let outcomes = ways.flat_map(|(play, grander)| {
            let contract = Contract { play, grander, trump: None, leader: Seat::North };
            (7..=13).map(move |won| Outcome {
                contract,
                tricks: BySide([won, 13 - won]),
                honours: BySide([0, 0]),
            })
        });
        outcomes
            .map(|it| whist_rules::Score::default().after(&self.rules, &it).points.0.iter().sum())
            .collect()
    }

    /// The other side's figure, where one side's settles it.
    pub fn rest_of(&self, figure: i32) -> Option<i32> {
        match self.counts {
            _ if self.imported => None,
            Counts::Tricks => (13 * self.hands_per_result() as i32).checked_sub(figure),
            Counts::Points => (self.hands_per_result() == 1 && figure != 0).then_some(0),
        }
    }

    /// Refuses a result that cannot be right. Of a night from a sheet, the hands are not known.
    pub fn check_score(&self, Score { ns, ew }: Score) -> Result<(), Refusal> {
        let hands = self.hands_per_result() as usize;
        let (sum, tricks) = (i64::from(ns) + i64::from(ew), 13 * hands as i64);
        match self.counts {
            _ if ns.unsigned_abs().max(ew.unsigned_abs()) > LARGEST_FIGURE => {
                illegal("That figure is too large.")
            }
            Counts::Tricks if self.imported && (ns < 0 || ew < 0 || sum % 13 != 0) => {
                illegal(format!("{ns} and {ew} are not the tricks of whole hands."))
            }
            _ if self.imported => Ok(()),
            Counts::Tricks if ns < 0 || ew < 0 => illegal(format!("A side takes from 0 to {tricks} tricks.")),
            Counts::Tricks if sum != tricks => {
                illegal(format!("{ns} and {ew} make {sum}, but there are {tricks} tricks."))
            }
            Counts::Points if !self.can_score(ns, ew, hands) => {
                let hands = if hands == 1 { "one hand".into() } else { format!("{hands} hands") };
                illegal(format!("{ns} and {ew} cannot be the points of {hands}."))
            }
            _ => Ok(()),
        }
    }

    fn can_score(&self, ns: i32, ew: i32, hands: usize) -> bool {
        let (steps, mut totals) = (self.points_of_a_hand(), vec![BTreeSet::from([0])]);
        for before in 0..hands {
            let next =
                totals[before].iter().flat_map(|total| steps.iter().map(move |step| total + step)).collect();
            totals.push(next);
        }
        (0..=hands).any(|ours| totals[ours].contains(&ns) && totals[hands - ours].contains(&ew))
    }
}
