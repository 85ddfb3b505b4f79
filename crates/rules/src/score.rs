//! Scoring, as a pure function from the score before a hand and the hand's outcome.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    BySide, Contract, Game, Length, LowScoring, MinnesotaRules, Play, Rules, SetScoring, Side, Ties,
};

/// What wins a game of either rubber: points in the English, odd tricks in the German.
const GAME: u8 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub enum Winner {
    #[serde(rename = "NS")]
    NorthSouth,
    #[serde(rename = "EW")]
    EastWest,
    #[serde(rename = "draw")]
    Draw,
}

impl Winner {
    pub fn side(self) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self == side.into())
    }
}

impl From<Side> for Winner {
    fn from(side: Side) -> Winner {
        if side == Side::NorthSouth { Winner::NorthSouth } else { Winner::EastWest }
    }
}

/// How a match stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
pub struct Score {
    pub total: BySide<i32>,
    /// In a rubber, each side's count towards the current game.
    pub game: BySide<u8>,
    /// In a rubber, the games won.
    pub games: BySide<u8>,
    /// In the English rubber, what those games are worth.
    pub worth: BySide<u8>,
    /// The hands finished.
    pub hands: u32,
    pub winner: Option<Winner>,
}

/// All that scoring needs to know of a finished hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub contract: Contract,
    pub tricks: BySide<u8>,
    /// How many of [`Rules::honours`] each side was dealt (English rubber) or captured (German rubber).
    pub honours: BySide<u8>,
}

/// Why something was scored, and what an [`Award`]'s `count` counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// Odd tricks in a trump game.
    OddTricks,
    /// Odd tricks of the side that granded.
    GrandMade,
    /// Odd tricks against a grand.
    GrandSet,
    /// Odd tricks against a grand, where they cost the granders points.
    GrandLost,
    /// Tricks short of seven in a low hand.
    LowWon,
    /// Odd tricks in a low hand, where they cost points.
    LowLost,
    /// Honours held or captured.
    Honours,
    /// Twelve tricks.
    SmallSlam,
    /// Thirteen tricks.
    BigSlam,
    /// The side's games so far. In the English rubber the points are the game's worth.
    Game,
    /// The side's games. The points are the English rubber's worth.
    Rubber,
}

/// One line of the score sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct Award {
    pub side: Side,
    pub reason: Reason,
    pub count: u8,
    pub points: i32,
}

/// What a hand scored.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
pub struct HandScore {
    /// In the English rubber these are game points, without the worth of a game or the rubber.
    pub points: BySide<i32>,
    #[ts(as = "Vec<Award>")]
    pub awards: ArrayVec<Award, 4>,
    pub after: Score,
}

impl Score {
    pub fn after(&self, rules: &Rules, outcome: &Outcome) -> HandScore {
        let after = Score { hands: self.hands + 1, ..*self };
        let mut sheet = HandScore { points: BySide([0, 0]), awards: ArrayVec::new(), after };
        let side = if outcome.tricks[Side::NorthSouth] > 6 { Side::NorthSouth } else { Side::EastWest };
        let odd = outcome.tricks[side] - 6;
        match rules.game() {
            Game::Minnesota(rules) => sheet.minnesota(&rules, outcome.contract, side, odd),
            Game::Classic(_) | Game::Rotating { .. } => sheet.add(side, Reason::OddTricks, odd, odd.into()),
            Game::Short => sheet.english_rubber(outcome.honours, side, odd),
            Game::Robber => sheet.german_rubber(outcome.honours, side, odd),
        }
        if let Some(length) = rules.length() {
            sheet.after.winner = sheet.after.winner_by(length);
        }
        sheet
    }

    /// The side with the higher total.
    pub fn leader(&self) -> Option<Side> {
        match self.total[Side::NorthSouth].cmp(&self.total[Side::EastWest]) {
            Ordering::Greater => Some(Side::NorthSouth),
            Ordering::Less => Some(Side::EastWest),
            Ordering::Equal => None,
        }
    }

    fn winner_by(&self, length: Length) -> Option<Winner> {
        match length {
            Length::Target(target) => {
                let (total, target) = (self.total, i32::from(target));
                let has_won = |side: &Side| total[*side] >= target || total[side.other()] <= -target;
                Side::ALL.into_iter().find(has_won).map(Winner::from)
            }
            Length::Hands(hands, _) if self.hands < hands.into() => None,
            Length::Hands(_, ties) => {
                self.leader().map(Winner::from).or((ties == Ties::Stand).then_some(Winner::Draw))
            }
        }
    }

    fn win_game(&mut self, side: Side) -> u8 {
        self.game = BySide([0, 0]);
        self.games[side] += 1;
        self.games[side]
    }
}

impl HandScore {
    fn note(&mut self, side: Side, reason: Reason, count: u8, points: i32) {
        self.awards.push(Award { side, reason, count, points });
    }

    fn add(&mut self, side: Side, reason: Reason, count: u8, points: i32) {
        self.note(side, reason, count, points);
        self.points[side] += points;
        self.after.total[side] += points;
    }

    fn add_to_game(&mut self, side: Side, reason: Reason, count: u8, points: u8) {
        self.note(side, reason, count, points.into());
        self.points[side] += i32::from(points);
        self.after.game[side] += points;
    }

    fn minnesota(&mut self, rules: &MinnesotaRules, contract: Contract, side: Side, odd: u8) {
        let points = i32::from(odd);
        match (contract.play, rules.low_scoring) {
            (Play::High, _) if contract.grander.is_some_and(|seat| seat.side() != side) => {
                let points = points * i32::from(rules.set_points);
                match rules.set_scoring {
                    SetScoring::DefendersGain => self.add(side, Reason::GrandSet, odd, points),
                    SetScoring::GrandersLose => self.add(side.other(), Reason::GrandLost, odd, -points),
                }
            }
            (Play::High, _) => self.add(side, Reason::GrandMade, odd, points),
            (Play::Low, LowScoring::Gain) => self.add(side.other(), Reason::LowWon, odd, points),
            (Play::Low, LowScoring::Lose) => self.add(side, Reason::LowLost, odd, -points),
        }
    }

    fn english_rubber(&mut self, honours: BySide<u8>, side: Side, odd: u8) {
        let began = self.after.game;
        self.add_to_game(side, Reason::OddTricks, odd, odd);
        let holders = Side::ALL.into_iter().find(|&side| honours[side] >= 3 && began[side] != GAME - 1);
        if let Some(holders) = holders.filter(|_| self.after.game[side] < GAME) {
            self.add_to_game(holders, Reason::Honours, honours[holders], 2 * (honours[holders] - 2));
        }
        let Some(winners) = Side::ALL.into_iter().find(|&side| self.after.game[side] >= GAME) else { return };
        let worth = match self.after.game[winners.other()] {
            0 => 3,
            1 | 2 => 2,
            _ => 1,
        };
        self.after.worth[winners] += worth;
        let games = self.after.win_game(winners);
        self.note(winners, Reason::Game, games, worth.into());
        if games == 2 {
            let rubber =
                i32::from(self.after.worth[winners]) + 2 - i32::from(self.after.worth[winners.other()]);
            self.note(winners, Reason::Rubber, games, rubber);
            self.after.total[winners] = rubber;
            self.after.winner = Some(winners.into());
        }
    }

    fn german_rubber(&mut self, honours: BySide<u8>, side: Side, odd: u8) {
        self.add(side, Reason::OddTricks, odd, 2 * i32::from(odd));
        if let Some(holders) = Side::ALL.into_iter().find(|&side| honours[side] >= 3) {
            self.add(holders, Reason::Honours, honours[holders], 2 * (i32::from(honours[holders]) - 2));
        }
        match odd + 6 {
            12 => self.add(side, Reason::SmallSlam, 12, 30),
            13 => self.add(side, Reason::BigSlam, 13, 60),
            _ => {}
        }
        self.after.game[side] += odd;
        if self.after.game[side] >= GAME {
            let games = self.after.win_game(side);
            self.add(side, Reason::Game, games, if games == 1 { 50 } else { 70 });
            if games == 3 || self.after.games[side.other()] > 0 {
                self.after.winner = Some(self.after.leader().map_or(Winner::Draw, Winner::from));
            }
        }
    }
}
