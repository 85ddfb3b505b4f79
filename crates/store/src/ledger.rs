//! How a match changes ratings: Weng-Lin, with limits on what can be farmed. No I/O.

use std::collections::BTreeMap;

use skillratings::{
    Outcomes,
    weng_lin::{WengLinConfig, WengLinRating, weng_lin_two_teams},
};
use whist_rules::{BySeat, Seat, Winner};
use whist_table::{
    MatchId, Occupant, PlayerId,
    results::{MatchOutcome, Pool, Rating, RatingChange, RatingNote},
};

use crate::{DAY, listing::people};

/// Keeps an old hand's rating able to follow a change in skill.
const LEAST_UNCERTAINTY: f64 = 60.0;
/// As good as none, which would divide by zero in a side of two computers.
const COMPUTER_UNCERTAINTY: f64 = 0.001;
/// Elo's scale: between certain ratings, a side whose average is 400 higher wins ten matches for each that it loses.
const BETA: f64 = 400.0 * std::f64::consts::SQRT_2 / std::f64::consts::LN_10;
/// A smaller change would be shown as none.
const LEAST_CHANGE: f64 = 1.0;
/// How far above two computers' average a player can climb by beating them.
const ABOVE_COMPUTERS: f64 = 300.0;
/// The most that a player can gain from one person, less what they have lost to them.
const FROM_ONE_PERSON: f64 = 150.0;
const FORGIVEN_LOSSES: usize = 3;
pub const FORGIVENESS_PERIOD: i64 = 7 * DAY;

pub struct FinishedMatch {
    pub id: MatchId,
    pub at: i64,
    pub pool: Pool,
    pub seats: BySeat<Option<Occupant>>,
    pub winner: Winner,
    pub abandoned: BySeat<bool>,
}

impl FinishedMatch {
    pub fn outcome(&self, seat: Seat) -> MatchOutcome {
        MatchOutcome::of(seat, self.winner, self.abandoned)
    }

    fn person(&self, seat: Seat) -> Option<PlayerId> {
        self.seats[seat].as_ref()?.person()
    }
}

/// One person's line in the record of a rated match.
pub struct Entry {
    pub player: PlayerId,
    pub pool: Pool,
    /// Counts the player's rated matches in the pool.
    pub number: u32,
    pub match_id: MatchId,
    pub seat: Seat,
    pub at: i64,
    pub change: RatingChange,
}

/// All that ratings depend on: everyone's for a rebuild, or just that of the people at one table.
#[derive(Default)]
pub struct Ledger {
    pub ratings: BTreeMap<(PlayerId, Pool), Rating>,
    /// The net gain of the first player from the second.
    pub gains: BTreeMap<(PlayerId, Pool, PlayerId), f64>,
    /// When each player had a loss forgiven.
    pub forgiven: BTreeMap<PlayerId, Vec<i64>>,
}

impl Ledger {
    pub fn rating(&self, player: PlayerId, pool: Pool) -> Rating {
        self.ratings.get(&(player, pool)).copied().unwrap_or_default()
    }

    pub fn rate(&mut self, game: &FinishedMatch) -> Vec<Entry> {
        let table = BySeat::from_fn(|seat| match &game.seats[seat] {
            Some(Occupant::Computer { rating, .. }) => (*rating, COMPUTER_UNCERTAINTY).into(),
            _ => {
                let rating = game.person(seat).map(|id| self.rating(id, game.pool)).unwrap_or_default();
                (rating.value, rating.uncertainty).into()
            }
        });
        let rate = |(seat, player)| {
            let (before, (value, uncertainty, note)) =
                (self.rating(player, game.pool), self.judge(game, &table, seat, player));
            let number = before.matches + 1;
            self.ratings.insert((player, game.pool), Rating::new(value, uncertainty, number));
            let change = RatingChange { before: before.value, after: value, note };
            Entry { player, pool: game.pool, number, match_id: game.id, seat, at: game.at, change }
        };
        people(&game.seats).map(rate).collect()
    }

    /// The player's new rating and uncertainty.
    fn judge(
        &mut self,
        game: &FinishedMatch,
        table: &BySeat<WengLinRating>,
        seat: Seat,
        player: PlayerId,
    ) -> (f64, f64, Option<RatingNote>) {
        let (before, outcome) = (table[seat], game.outcome(seat));
        let deserted = game.abandoned[seat.partner()] && game.person(seat.partner()).is_some();
        if outcome == MatchOutcome::Lost && deserted && self.forgive(player, game.at) {
            return (before.rating, before.uncertainty, Some(RatingNote::Forgiven));
        }
        let (change, uncertainty) = weng_lin(table, seat, outcome);
        let opponents = [seat.left(), seat.right()];
        let rivals: Vec<PlayerId> = opponents.into_iter().filter_map(|seat| game.person(seat)).collect();
        let (mut allowed, mut capped) = (0.0, false);
        if rivals.is_empty() {
            let ceiling =
                opponents.map(|seat| table[seat].rating / 2.0).iter().sum::<f64>() + ABOVE_COMPUTERS;
            allowed = change.min((ceiling - before.rating).max(0.0));
            capped = allowed < change;
        }
        for &rival in &rivals {
            let net = self.gains.entry((player, game.pool, rival)).or_default();
            let due = change / rivals.len() as f64;
            let share = due.min((FROM_ONE_PERSON - *net).max(0.0));
            *net += share;
            allowed += share;
            capped |= share < due;
        }
        let note = match outcome {
            MatchOutcome::Abandoned => Some(RatingNote::Abandoned),
            _ => capped.then_some(RatingNote::Capped),
        };
        (before.rating + allowed, uncertainty, note)
    }

    fn forgive(&mut self, player: PlayerId, at: i64) -> bool {
        let times = self.forgiven.entry(player).or_default();
        let forgiven = times.iter().filter(|&&time| time > at - FORGIVENESS_PERIOD).count() < FORGIVEN_LOSSES;
        if forgiven {
            times.push(at);
        }
        forgiven
    }
}

/// The change in one seat's rating before any limit, and its new uncertainty.
fn weng_lin(table: &BySeat<WengLinRating>, seat: Seat, outcome: MatchOutcome) -> (f64, f64) {
    let outcome = match outcome {
        MatchOutcome::Won => Outcomes::WIN,
        MatchOutcome::Drawn => Outcomes::DRAW,
        MatchOutcome::Lost | MatchOutcome::Abandoned => Outcomes::LOSS,
    };
    let [own, left, partner, right] = seat.clockwise().map(|seat| table[seat]);
    let config = WengLinConfig { beta: BETA, ..WengLinConfig::new() };
    let after = weng_lin_two_teams(&[own, partner], &[left, right], &outcome, &config).0[0];
    let change = after.rating - own.rating;
    let sign = if change < 0.0 || outcome == Outcomes::LOSS { -1.0 } else { 1.0 };
    (sign * change.abs().max(LEAST_CHANGE), after.uncertainty.max(LEAST_UNCERTAINTY))
}

#[cfg(test)]
mod tests;
