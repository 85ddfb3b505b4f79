//! Running totals for each player, so that a profile costs the same however long the career.

use serde::{Deserialize, Serialize};
use whist_rules::{BySeat, Play, Seat, Winner};

use crate::HandResult;

/// Hands in the trump games count as high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct HandTally {
    pub high_hands: u32,
    pub high_hands_won: u32,
    /// The side's tricks, over all high hands.
    pub high_tricks: u32,
    pub low_hands: u32,
    pub low_hands_won: u32,
    pub low_tricks: u32,
    /// The player's own grands that won.
    pub grands_made: u32,
    /// The player's own grands that lost.
    pub grands_set: u32,
    /// The opponents' grands.
    pub grands_faced: u32,
    /// The opponents' grands that lost.
    pub grands_defeated: u32,
    /// The hands with a hint or a take-back.
    pub helped: u32,
}

impl HandTally {
    pub fn played(&self) -> u32 {
        self.high_hands + self.low_hands
    }

    pub fn won(&self) -> u32 {
        self.high_hands_won + self.low_hands_won
    }

    /// The side's tricks in an average hand of this kind, if one has been played.
    pub fn average_tricks(&self, play: Play) -> Option<f64> {
        let (tricks, hands) = match play {
            Play::High => (self.high_tricks, self.high_hands),
            Play::Low => (self.low_tricks, self.low_hands),
        };
        (hands > 0).then(|| f64::from(tricks) / f64::from(hands))
    }

    pub fn count(&mut self, seat: Seat, hand: &HandResult) {
        let tricks = u32::from(hand.tricks[seat.side()]);
        let (most, fewest) = (u32::from(tricks > 6), u32::from(tricks <= 6));
        self.helped += u32::from(hand.helped);
        if hand.contract.play == Play::Low {
            self.low_hands += 1;
            self.low_hands_won += fewest;
            self.low_tricks += tricks;
            return;
        }
        self.high_hands += 1;
        self.high_hands_won += most;
        self.high_tricks += tricks;
        if hand.contract.grander == Some(seat) {
            self.grands_made += most;
            self.grands_set += fewest;
        } else if hand.contract.grander.is_some_and(|grander| grander.side() != seat.side()) {
            self.grands_faced += 1;
            self.grands_defeated += most;
        }
    }
}

impl std::ops::AddAssign for HandTally {
    fn add_assign(&mut self, more: HandTally) {
        *self = HandTally {
            high_hands: self.high_hands + more.high_hands,
            high_hands_won: self.high_hands_won + more.high_hands_won,
            high_tricks: self.high_tricks + more.high_tricks,
            low_hands: self.low_hands + more.low_hands,
            low_hands_won: self.low_hands_won + more.low_hands_won,
            low_tricks: self.low_tricks + more.low_tricks,
            grands_made: self.grands_made + more.grands_made,
            grands_set: self.grands_set + more.grands_set,
            grands_faced: self.grands_faced + more.grands_faced,
            grands_defeated: self.grands_defeated + more.grands_defeated,
            helped: self.helped + more.helped,
        };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct MatchTally {
    pub played: u32,
    pub won: u32,
    pub drawn: u32,
    pub abandoned: u32,
    /// Wins in a row, up to the last match.
    pub streak: u32,
    pub best_streak: u32,
    /// The matches with a hint or a take-back.
    pub helped: u32,
}

impl MatchTally {
    pub fn count(&mut self, outcome: MatchOutcome, helped: bool) {
        let won = outcome == MatchOutcome::Won;
        self.played += 1;
        self.won += u32::from(won);
        self.drawn += u32::from(outcome == MatchOutcome::Drawn);
        self.abandoned += u32::from(outcome == MatchOutcome::Abandoned);
        self.helped += u32::from(helped);
        self.streak = if won { self.streak + 1 } else { 0 };
        self.best_streak = self.best_streak.max(self.streak);
    }

    /// Includes those abandoned.
    pub fn lost(&self) -> u32 {
        self.played - self.won - self.drawn
    }
}

/// The matches played with one partner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct PartnerTally {
    pub played: u32,
    pub won: u32,
}

impl PartnerTally {
    pub fn count(&mut self, outcome: MatchOutcome) {
        self.played += 1;
        self.won += u32::from(outcome == MatchOutcome::Won);
    }
}

/// How a match ended for one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MatchOutcome {
    Won,
    Lost,
    Drawn,
    /// A loss, whichever side won.
    Abandoned,
}

impl MatchOutcome {
    pub fn of(seat: Seat, winner: Winner, abandoned: BySeat<bool>) -> MatchOutcome {
        match winner.side() {
            _ if abandoned[seat] => MatchOutcome::Abandoned,
            Some(side) if side == seat.side() => MatchOutcome::Won,
            Some(_) => MatchOutcome::Lost,
            None => MatchOutcome::Drawn,
        }
    }
}
