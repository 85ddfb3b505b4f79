//! What the coach found in one player's moves of one hand.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_players::coach::Principle;
use whist_rules::{Call, Card, Seat, View};

use crate::{MatchId, Table};

/// The bid and thirteen cards.
const MOVES_IN_A_HAND: usize = 14;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Findings {
    pub table: MatchId,
    /// From 1.
    pub hand: u32,
    pub seat: Seat,
    /// When the hand ended.
    pub at: i64,
    /// Of the review's method.
    pub version: u32,
    /// How many of the seat's cards the player played. A hand with none is kept so that it is not read again.
    pub cards: u8,
    /// In the order of play.
    pub mistakes: Vec<Mistake>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    /// How many cards had been played before it. `None` for the bid.
    pub index: Option<u8>,
    pub played: Choice,
    pub better: Choice,
    /// In points.
    pub cost: f32,
    /// Its id, which a later coach may no longer know.
    pub principle: Option<String>,
    #[serde(default)]
    pub solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Choice {
    Call(Call),
    Card(Card),
}

/// Where a mistake was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Place {
    #[ts(type = "string")]
    pub table: MatchId,
    pub hand: u32,
    /// How many cards had been played before it. Null for the bid.
    pub index: Option<u8>,
}

/// A mistake, with all that its player knew at the time.
#[derive(Clone, Debug)]
pub struct OwnMistake {
    pub place: Place,
    pub view: View,
    pub mistake: Mistake,
}

impl Mistake {
    pub fn principle(&self) -> Option<Principle> {
        self.principle.as_ref()?.parse().ok()
    }
}

impl Findings {
    pub fn is(&self, table: MatchId, hand: u32) -> bool {
        (self.table, self.hand) == (table, hand)
    }

    pub fn points_lost(&self) -> f32 {
        self.mistakes.iter().fold(0.0, |sum, mistake| sum + mistake.cost)
    }

    /// Whether the player played most of the hand, so that it can be compared with others.
    pub fn is_whole(&self) -> bool {
        self.cards > 6
    }

    /// For findings that come from a file.
    pub(super) fn is_sound(&self) -> bool {
        let is_sound = |mistake: &Mistake| {
            (0.0..1000.0).contains(&mistake.cost)
                && mistake.index.is_none_or(|index| index < 52)
                && mistake.principle.as_ref().is_none_or(|id| id.len() <= super::LONGEST_ID)
        };
        self.hand > 0 && self.mistakes.len() <= MOVES_IN_A_HAND && self.mistakes.iter().all(is_sound)
    }

    /// Goes back to one of these mistakes. `None` unless `table` has it, in a hand that may be shown.
    pub fn revisit(&self, mistake: &Mistake, table: &Table) -> Option<OwnMistake> {
        let hand = table.finished_hands().get(self.hand.checked_sub(1)? as usize)?;
        let view = match (mistake.index.map(usize::from), mistake.played, mistake.better) {
            (None, Choice::Call(_), Choice::Call(_)) => {
                Some(hand.as_dealt().view(self.seat)).filter(View::is_to_bid)
            }
            (Some(index), Choice::Card(played), Choice::Card(better)) => {
                let was_played = hand.public().plays?.by_seat().nth(index)? == (self.seat, played);
                let view = hand.rewound(index).view(self.seat);
                (was_played && view.legal_cards().contains(better)).then_some(view)
            }
            _ => None,
        }?;
        let place = Place { table: self.table, hand: self.hand, index: mistake.index };
        Some(OwnMistake { place, view, mistake: mistake.clone() })
    }
}
