//! How a night's members stand, and a season's.

use whist_rules::BySeat;

use super::{Counts, Night, Terms};
use crate::{Club, Count, Entrant, MemberId, Results, Scoring, TableResult, season, standings};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// From 1. Equal scores share a place, and the next is skipped.
    pub place: u32,
    /// After any merges.
    pub member: MemberId,
    pub score: f64,
}

impl From<standings::Standing> for Standing {
    fn from(standings::Standing { place, entrant, score }: standings::Standing) -> Standing {
        Standing { place: place as u32, member: MemberId(entrant.0), score }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Top,
    FirstHalf,
    SecondHalf,
    Lowest,
}

impl Counts {
    pub fn scoring(self, duplicate: bool) -> Scoring {
        Scoring { count: if self == Counts::Tricks { Count::Tricks } else { Count::Points }, duplicate }
    }
}

impl Terms {
    pub fn scoring(&self) -> Scoring {
        self.counts.scoring(self.duplicate)
    }
}

/// Sitting out counts once its round has a result.
pub(super) fn results(club: &Club, night: &Night) -> Results {
    let mut results = Results::default();
    for round in &night.rounds {
        let (before, deals) = (results.tables.len(), night.told_deals(round));
        for table in &round.tables {
            results.tables.extend(deals.iter().filter_map(|&deal| {
                Some(TableResult {
                    round: round.number,
                    table: table.number.to_string(),
                    deal: deal.map(|deal| deal.to_string()),
                    seats: BySeat(
                        table.seats.map(|seat| seat.map_or(Entrant::COMPUTER, |id| club.same_as(id).into())),
                    ),
                    won: table.result(deal)?.into(),
                })
            }));
        }
        if results.tables.len() > before {
            results.out.extend(round.out.iter().map(|&id| (round.number, club.same_as(id).into())));
        }
    }
    results
}

fn of_members(standings: Vec<standings::Standing>) -> Vec<Standing> {
    standings.into_iter().map(Standing::from).collect()
}

/// Best first.
pub fn standings(club: &Club, night: &Night) -> Vec<Standing> {
    of_members(standings::of(&results(club, night), night.terms.scoring()))
}

/// Each prize that anyone wins, with those who share it.
pub fn prizes(club: &Club, night: &Night) -> Vec<(Prize, Vec<Standing>)> {
    let standings::Prizes { top, halves, lowest } =
        standings::prizes(&results(club, night), night.terms.scoring());
    let [first, second] = halves.unwrap_or_default();
    let all =
        [(Prize::Top, top), (Prize::FirstHalf, first), (Prize::SecondHalf, second), (Prize::Lowest, lowest)];
    all.into_iter()
        .filter(|(_, winners)| !winners.is_empty())
        .map(|(prize, it)| (prize, of_members(it)))
        .collect()
}

/// Over the nights that are finished, and with how many of them each member played.
pub fn season_table(club: &Club, nights: &[&Night], best: Option<u32>) -> Vec<(Standing, u32)> {
    let finished = nights.iter().filter(|night| night.finished);
    let nights: Vec<_> =
        finished.map(|night| standings::of(&results(club, night), night.terms.scoring())).collect();
    let played = |entrant| nights.iter().flatten().filter(|it| it.entrant == entrant).count() as u32;
    let table = season::table(&nights, best.map_or(usize::MAX, |best| best as usize));
    table.into_iter().map(|standing| (standing.into(), played(standing.entrant))).collect()
}
