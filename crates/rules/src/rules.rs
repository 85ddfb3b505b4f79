use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{CardSet, Colour, NotationError, Rank, Seat, Suit, notation::deserialize_from_text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    #[default]
    Minnesota,
    MinnesotaTraditional,
    Norwegian,
    Classic,
    Rotating,
    Short,
    Robber,
}

impl Preset {
    pub const ALL: [Preset; 7] = {
        use Preset::*;
        [Minnesota, MinnesotaTraditional, Norwegian, Classic, Rotating, Short, Robber]
    };

    /// As written in records and flags.
    pub const fn id(self) -> &'static str {
        ["minnesota", "minnesota-traditional", "norwegian", "classic", "rotating", "short", "robber"]
            [self as usize]
    }

    /// As shown to players.
    pub const fn title(self) -> &'static str {
        [
            "Minnesota Whist",
            "Traditional Minnesota Whist",
            "Norwegian Whist",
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MinnesotaRules {
    pub reveal_from: RevealFrom,
    pub grand_lead: GrandLead,
    pub grand_colour: Colour,
    /// For each odd trick against a grand.
    pub set_points: u8,
    pub low_scoring: LowScoring,
    pub target: u8,
}

impl MinnesotaRules {
    pub fn reveal_order(&self, dealer: Seat) -> [Seat; 4] {
        if self.reveal_from == RevealFrom::Dealer { dealer.clockwise() } else { dealer.left().clockwise() }
    }
}

/// What ends a classic match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    Hands(u8),
    Target(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Game {
    Minnesota(MinnesotaRules),
    Classic(Length),
    Rotating { target: u8 },
    Short,
    Robber,
}

/// A checked rule set: a preset and its house rules. In JSON, a [`RulesSpec`] with every option filled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, TS)]
#[serde(try_from = "RulesSpec", into = "RulesSpec")]
#[ts(as = "RulesSpec")]
pub struct Rules {
    preset: Preset,
    game: Game,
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
            low_scoring: LowScoring::Gain,
            target: 13,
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
            Preset::Classic => Game::Classic(Length::Hands(4)),
            Preset::Rotating => Game::Rotating { target: 7 },
            Preset::Short => Game::Short,
            Preset::Robber => Game::Robber,
        };
        Rules { preset, game }
    }
}

/// A preset and options as someone wrote them, not yet checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(deny_unknown_fields, expecting = "rules such as {\"preset\": \"minnesota\"}")]
#[ts(optional_fields)]
pub struct RulesSpec {
    pub preset: Preset,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reveal_from: Option<RevealFrom>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grand_lead: Option<GrandLead>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grand_colour: Option<Colour>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub set_points: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low_scoring: Option<LowScoring>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hands: Option<i32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("`{option}` must be from 1 to {most}, not {value}")]
    OutOfRange { option: &'static str, value: i32, most: u8 },
    #[error("`{option}` is not an option of `{preset}`")]
    NotAnOption { option: &'static str, preset: Preset },
    #[error("give `hands` or `target`, not both")]
    HandsAndTarget,
}

/// Takes a number out of a spec, if it is there and in range.
fn take(slot: &mut Option<i32>, option: &'static str, most: u8) -> Result<Option<u8>, RulesError> {
    match slot.take() {
        Some(value) if !(1..=most.into()).contains(&value) => {
            Err(RulesError::OutOfRange { option, value, most })
        }
        value => Ok(value.map(|value| value as u8)),
    }
}

impl TryFrom<RulesSpec> for Rules {
    type Error = RulesError;

    fn try_from(mut spec: RulesSpec) -> Result<Rules, RulesError> {
        let preset = spec.preset;
        let game = match Rules::from(preset).game {
            Game::Minnesota(usual) => Game::Minnesota(MinnesotaRules {
                reveal_from: spec.reveal_from.take().unwrap_or(usual.reveal_from),
                grand_lead: spec.grand_lead.take().unwrap_or(usual.grand_lead),
                grand_colour: spec.grand_colour.take().unwrap_or(usual.grand_colour),
                set_points: take(&mut spec.set_points, "set_points", 2)?.unwrap_or(usual.set_points),
                low_scoring: spec.low_scoring.take().unwrap_or(usual.low_scoring),
                target: take(&mut spec.target, "target", Rules::LONGEST)?.unwrap_or(usual.target),
            }),
            Game::Classic(usual) => Game::Classic(
                match (
                    take(&mut spec.hands, "hands", Rules::LONGEST)?,
                    take(&mut spec.target, "target", Rules::LONGEST)?,
                ) {
                    (Some(_), Some(_)) => return Err(RulesError::HandsAndTarget),
                    (Some(hands), None) => Length::Hands(hands),
                    (None, Some(target)) => Length::Target(target),
                    (None, None) => usual,
                },
            ),
            Game::Rotating { target } => {
                Game::Rotating { target: take(&mut spec.target, "target", Rules::LONGEST)?.unwrap_or(target) }
            }
            rubber => rubber,
        };
        let left_over = [
            ("reveal_from", spec.reveal_from.is_some()),
            ("grand_lead", spec.grand_lead.is_some()),
            ("grand_colour", spec.grand_colour.is_some()),
            ("set_points", spec.set_points.is_some()),
            ("low_scoring", spec.low_scoring.is_some()),
            ("target", spec.target.is_some()),
            ("hands", spec.hands.is_some()),
        ];
        match left_over.into_iter().find(|&(_, given)| given) {
            Some((option, _)) => Err(RulesError::NotAnOption { option, preset }),
            None => Ok(Rules { preset, game }),
        }
    }
}

impl From<Rules> for RulesSpec {
    fn from(Rules { preset, game }: Rules) -> RulesSpec {
        let bare = RulesSpec { preset, ..RulesSpec::default() };
        match game {
            Game::Minnesota(rules) => RulesSpec {
                reveal_from: Some(rules.reveal_from),
                grand_lead: Some(rules.grand_lead),
                grand_colour: Some(rules.grand_colour),
                set_points: Some(rules.set_points.into()),
                low_scoring: Some(rules.low_scoring),
                target: Some(rules.target.into()),
                ..bare
            },
            Game::Classic(Length::Hands(hands)) => RulesSpec { hands: Some(hands.into()), ..bare },
            Game::Classic(Length::Target(target)) | Game::Rotating { target } => {
                RulesSpec { target: Some(target.into()), ..bare }
            }
            Game::Short | Game::Robber => bare,
        }
    }
}
