use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    CardSet, Colour, NotationError, Rank, RulesSpec, Seat, Suit, TrumpOrder, notation::deserialize_from_text,
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    #[default]
    Minnesota,
    MinnesotaTraditional,
    Norwegian,
    Dakota,
    Classic,
    Rotating,
    Short,
    Robber,
}

impl Preset {
    pub const ALL: [Preset; 8] = {
        use Preset::*;
        [Minnesota, MinnesotaTraditional, Norwegian, Dakota, Classic, Rotating, Short, Robber]
    };

    /// As written in records and flags.
    pub const fn id(self) -> &'static str {
        [
            "minnesota",
            "minnesota-traditional",
            "norwegian",
            "dakota",
            "classic",
            "rotating",
            "short",
            "robber",
        ][self as usize]
    }

    /// As shown to players.
    pub const fn title(self) -> &'static str {
        [
            "Minnesota Whist",
            "Traditional Minnesota Whist",
            "Norwegian Whist",
            "Dakota Whist",
            "Classic Whist",
            "Rotating trumps",
            "English rubber",
            "German rubber",
        ][self as usize]
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.id())
    }
}

impl FromStr for Preset {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Preset, NotationError> {
        let preset = Preset::ALL.into_iter().find(|preset| preset.id().eq_ignore_ascii_case(text.trim()));
        let expected = || format!("a preset ({})", Preset::ALL.map(Preset::id).join(", "));
        preset.ok_or_else(|| NotationError::not_a(text, &expected()))
    }
}

deserialize_from_text!(Preset, "a preset such as \"minnesota\"");

/// Whose bid is turned over first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum RevealFrom {
    Dealer,
    DealersLeft,
}

/// Which neighbour of the grander leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum GrandLead {
    Left,
    Right,
}

/// Whether a low hand's winners gain points or its losers lose them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum LowScoring {
    Gain,
    Lose,
}

/// Whether beating a grand gains the defenders points or costs the granders them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum SetScoring {
    DefendersGain,
    GrandersLose,
}

/// Which hands may be thrown in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Redeal {
    Never,
    NoAceNoFace,
}

/// What follows equal totals after a fixed number of hands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Ties {
    PlayOn,
    Stand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MinnesotaRules {
    pub reveal_from: RevealFrom,
    pub grand_lead: GrandLead,
    pub grand_colour: Colour,
    /// For each odd trick against a grand.
    pub set_points: u8,
    pub set_scoring: SetScoring,
    pub low_scoring: LowScoring,
    pub redeal: Redeal,
    pub length: Length,
}

impl MinnesotaRules {
    pub fn can_lose_points(&self) -> bool {
        self.low_scoring == LowScoring::Lose || self.set_scoring == SetScoring::GrandersLose
    }

    pub fn reveal_order(&self, dealer: Seat) -> [Seat; 4] {
        if self.reveal_from == RevealFrom::Dealer { dealer.clockwise() } else { dealer.left().clockwise() }
    }
}

/// What ends a match that is not a rubber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Hands(u8, Ties),
    Target(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    Minnesota(MinnesotaRules),
    Classic(Length),
    Rotating { length: Length, trumps: TrumpOrder },
    Short,
    Robber,
}

/// A checked rule set: a preset and its house rules. In JSON, a [`RulesSpec`] with its options filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "RulesSpec", into = "RulesSpec")]
#[ts(as = "RulesSpec")]
pub struct Rules {
    pub(crate) preset: Preset,
    pub(crate) game: Game,
}

impl Rules {
    /// The highest `target`, and the most `hands`.
    pub const LONGEST: u8 = 100;

    pub fn preset(&self) -> Preset {
        self.preset
    }

    pub fn game(&self) -> Game {
        self.game
    }

    /// `None` in the trump games.
    pub fn minnesota(&self) -> Option<MinnesotaRules> {
        if let Game::Minnesota(rules) = self.game { Some(rules) } else { None }
    }

    /// `None` in the two rubbers.
    pub fn length(&self) -> Option<Length> {
        match self.game {
            Game::Minnesota(MinnesotaRules { length, .. })
            | Game::Classic(length)
            | Game::Rotating { length, .. } => Some(length),
            Game::Short | Game::Robber => None,
        }
    }

    pub fn has_house_rules(&self) -> bool {
        *self != self.preset.into()
    }

    pub fn turns_a_card(&self) -> bool {
        matches!(self.game, Game::Classic(_) | Game::Short | Game::Robber)
    }

    /// The cards that count as honours: none outside the two rubbers.
    pub fn honours(&self, trump: Option<Suit>) -> CardSet {
        match (self.game, trump) {
            (Game::Short, Some(trump)) => CardSet::PACK.in_suit(trump).at_least(Rank::JACK),
            (Game::Robber, Some(trump)) => CardSet::PACK.in_suit(trump).at_least(Rank::TEN),
            _ => CardSet::EMPTY,
        }
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Preset::default().into()
    }
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Rules {
        let minnesota = MinnesotaRules {
            reveal_from: RevealFrom::Dealer,
            grand_lead: GrandLead::Left,
            grand_colour: Colour::Black,
            set_points: 2,
            set_scoring: SetScoring::DefendersGain,
            low_scoring: LowScoring::Gain,
            redeal: Redeal::Never,
            length: Length::Target(13),
        };
        let traditional = MinnesotaRules {
            reveal_from: RevealFrom::DealersLeft,
            grand_lead: GrandLead::Right,
            ..minnesota
        };
        let game = match preset {
            Preset::Minnesota => Game::Minnesota(minnesota),
            Preset::MinnesotaTraditional => Game::Minnesota(traditional),
            Preset::Norwegian => Game::Minnesota(MinnesotaRules { grand_colour: Colour::Red, ..traditional }),
            Preset::Dakota => Game::Minnesota(MinnesotaRules {
                set_points: 1,
                set_scoring: SetScoring::GrandersLose,
                low_scoring: LowScoring::Lose,
                length: Length::Target(11),
                ..traditional
            }),
            Preset::Classic => Game::Classic(Length::Hands(4, Ties::PlayOn)),
            Preset::Rotating => Game::Rotating { length: Length::Target(7), trumps: TrumpOrder::USUAL },
            Preset::Short => Game::Short,
            Preset::Robber => Game::Robber,
        };
        Rules { preset, game }
    }
}
