//! The player's results, added up from the summaries. No totals are stored, so a restore has none to mend.

use std::cmp::Reverse;

use whist_rules::Seat;
use whist_table::{
    Occupant, Player,
    results::{
        History, Ladder, MatchOutcome, Participant, Partner, PartnerTally, PastMatch, Pool, Profile,
        Statistics,
    },
};

use crate::store::summary::{Finish, Summary};

fn past_match(player: &Player, summary: &Summary) -> Option<PastMatch> {
    let (Finish { at, winner, total, outcome, helped }, listing) = (summary.finish?, &summary.listing);
    let seats = listing.seats.clone().map(|occupant| match occupant? {
        Occupant::Person(_) => Some(player.into()),
        Occupant::Computer { name, .. } => Some(Participant::Computer { name }),
    });
    Some(PastMatch {
        id: summary.id,
        finished_at: at,
        rules: listing.rules,
        public: false,
        rated: false,
        practice: helped || listing.practice,
        known: listing.practice,
        booked: false,
        seat: summary.seat()?,
        outcome,
        winner,
        total,
        seats,
        rating: None,
    })
}

/// `before` counts matches from the oldest.
pub fn history(player: &Player, summaries: &[Summary], before: Option<usize>, limit: usize) -> History {
    let past = summaries.iter().filter_map(|summary| past_match(player, summary));
    let mut older: Vec<_> = past.take(before.unwrap_or(usize::MAX)).collect();
    let mut matches = older.split_off(older.len().saturating_sub(limit));
    matches.reverse();
    History { matches, older: (!older.is_empty()).then_some(older.len() as i64) }
}

pub fn ladder(summaries: &[Summary]) -> Ladder {
    Ladder::after(summaries.iter().filter_map(|summary| {
        summary.finish.filter(|finish| finish.outcome == MatchOutcome::Won && !summary.listing.practice)?;
        let id = |seat: Seat| Some(summary.listing.seats[seat].as_ref()?.character()?.id);
        let seat = summary.seat()?;
        Some([id(seat.left())?, id(seat.right())?])
    }))
}

pub fn profile(player: &Player, summaries: &[Summary]) -> Profile {
    let mut statistics = Pool::ALL.map(|pool| {
        let (rating, chart, matches, hands) = Default::default();
        Statistics { pool, rating, chart, matches, hands }
    });
    let mut partners: Vec<(Participant, PartnerTally)> = Vec::new();
    for summary in summaries {
        let pool = Pool::of(summary.listing.rules);
        let tallies = statistics.iter_mut().find(|each| each.pool == pool).expect("each pool is there");
        tallies.hands += summary.hands;
        let Some(past) = past_match(player, summary).filter(|past| !past.known) else { continue };
        tallies.matches.count(past.outcome, past.practice);
        let Some(who) = &past.seats[past.seat.partner()] else { continue };
        let index = partners.iter().position(|(known, _)| known == who).unwrap_or_else(|| {
            partners.push((who.clone(), PartnerTally::default()));
            partners.len() - 1
        });
        partners[index].1.count(past.outcome);
    }
    partners.sort_by_key(|(_, tally)| Reverse((tally.played, tally.won)));
    let partners =
        partners.into_iter().map(|(who, PartnerTally { played, won })| Partner { who, played, won });
    Profile { player: player.clone(), statistics: statistics.into(), partners: partners.collect() }
}
