//! What lists and statistics need of a match. It follows from the log, and is stored with the step that changes it.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use whist_rules::{BySide, Seat, Winner};
use whist_table::{
    Effect, Listing, MatchId, MatchResult, OpenTable, Player, PlayerId, Stage,
    results::{HandTally, MatchOutcome},
};

use super::{Store, decode, encode};
use crate::{Batch, Fault, Platform};

/// Apart, so that the first page costs the same however many matches are over.
const UNFINISHED: &str = "unfinished/";
const ENDED: &str = "ended/";

#[derive(Serialize, Deserialize)]
pub struct Summary {
    pub id: MatchId,
    pub opened_at: i64,
    /// When the player last made a move.
    #[serde(default)]
    pub played_at: Option<i64>,
    pub listing: Listing,
    pub hands: HandTally,
    pub finish: Option<Finish>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Finish {
    pub at: i64,
    pub winner: Winner,
    pub total: BySide<i32>,
    pub outcome: MatchOutcome,
    pub helped: bool,
}

impl Summary {
    /// `None` unless the match has been listed with the player in a seat.
    pub fn after(
        id: MatchId,
        mut summary: Option<Summary>,
        effects: impl IntoIterator<Item = (i64, Effect)>,
    ) -> Option<Summary> {
        for (at, effect) in effects {
            match (&mut summary, effect) {
                (None, Effect::Listing(listing)) => {
                    let hands = HandTally::default();
                    summary =
                        Some(Summary { id, opened_at: at, played_at: None, listing, hands, finish: None });
                }
                (summary, effect) => summary.as_mut()?.take(at, effect)?,
            }
        }
        summary.filter(|summary| summary.seat().is_some())
    }

    fn take(&mut self, at: i64, effect: Effect) -> Option<()> {
        let seat = self.seat()?;
        match effect {
            _ if self.finish.is_some() => {}
            Effect::Listing(listing) => self.listing = listing,
            Effect::Group(_) => {}
            Effect::Moved => self.played_at = Some(at),
            Effect::HandFinished(hand) if hand.known => {}
            Effect::HandFinished(hand) => self.hands.count(seat, &hand),
            Effect::MatchFinished(result) => {
                let MatchResult { winner, total, helped, .. } = result;
                let outcome = MatchOutcome::of(seat, winner, result.abandoned);
                self.finish = Some(Finish { at, winner, total, outcome, helped });
                self.listing.stage = Stage::Over;
            }
        }
        Some(())
    }

    pub fn seat(&self) -> Option<Seat> {
        self.listing.seat_of(PlayerId::LOCAL)
    }

    pub fn is_unfinished(&self) -> bool {
        self.seat().is_some_and(|seat| self.listing.is_unfinished_for(seat))
    }

    pub fn listed(self, player: &Player) -> OpenTable {
        OpenTable {
            id: self.id,
            listing: self.listing,
            created_at: self.opened_at,
            people: vec![player.clone()],
        }
    }

    pub fn add_to(&self, batch: &mut Batch) {
        let (shelf, other) = if self.is_unfinished() { (UNFINISHED, ENDED) } else { (ENDED, UNFINISHED) };
        batch.put(format!("{shelf}{}", self.id), encode(self));
        batch.changes.push((format!("{other}{}", self.id), None));
    }
}

impl<P: Platform> Store<P> {
    pub async fn summary(&self, id: MatchId) -> Result<Option<Summary>, Fault> {
        match self.get(&format!("{UNFINISHED}{id}")).await? {
            None => self.get(&format!("{ENDED}{id}")).await,
            found => Ok(found),
        }
    }

    async fn shelf(&self, shelf: &str) -> Result<Vec<Summary>, Fault> {
        self.0.read(shelf).await?.iter().map(|(_, summary)| decode(summary)).collect()
    }

    /// With the one last played first. Those with no move yet come after, with the newest first.
    pub async fn unfinished(&self) -> Result<Vec<Summary>, Fault> {
        let mut summaries = self.shelf(UNFINISHED).await?;
        summaries.sort_by_key(|summary| Reverse((summary.played_at, summary.opened_at)));
        Ok(summaries)
    }

    /// The unfinished matches that are not practice, in that order.
    pub async fn own_matches(&self) -> Result<Vec<MatchId>, Fault> {
        let unfinished = self.unfinished().await?.into_iter();
        Ok(unfinished.filter(|summary| !summary.listing.practice).map(|summary| summary.id).collect())
    }

    /// In the order in which they were finished, after those that were not.
    pub async fn summaries(&self) -> Result<Vec<Summary>, Fault> {
        // In this order, a match that another tab ends meanwhile is not missed.
        let mut summaries = self.shelf(UNFINISHED).await?;
        let ended = self.shelf(ENDED).await?;
        summaries.retain(|summary| ended.iter().all(|other| other.id != summary.id));
        summaries.extend(ended);
        summaries.sort_by_key(|summary| summary.finish.map(|finish| finish.at));
        Ok(summaries)
    }
}
