//! Rules as records, requests and forms write them.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{
    Colour, Game, GrandLead, Length, LowScoring, MinnesotaRules, Preset, Redeal, RevealFrom, Rules,
    SetScoring, Suit, Ties, TrumpOrder,
};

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
    pub set_scoring: Option<SetScoring>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low_scoring: Option<LowScoring>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redeal: Option<Redeal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hands: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ties: Option<Ties>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, as = "Option<Vec<Option<Suit>>>")]
    pub trumps: Option<TrumpOrder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    #[error("`{option}` must be from 1 to {most}, not {value}")]
    OutOfRange { option: &'static str, value: i32, most: u8 },
    #[error("`{option}` is not an option of `{preset}`")]
    NotAnOption { option: &'static str, preset: Preset },
    #[error("give `hands` or `target`, not both")]
    HandsAndTarget,
    #[error("`ties` needs `hands`")]
    TiesWithoutHands,
    #[error("`trumps` must list from 1 to {} suits or nulls, not {}", TrumpOrder::LONGEST, .0)]
    TrumpCount(usize),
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

fn take_length(spec: &mut RulesSpec, usual: Length) -> Result<Length, RulesError> {
    let hands = take(&mut spec.hands, "hands", Rules::LONGEST)?;
    let length = match (hands, take(&mut spec.target, "target", Rules::LONGEST)?) {
        (Some(_), Some(_)) => return Err(RulesError::HandsAndTarget),
        (Some(hands), None) => Length::Hands(hands, Ties::PlayOn),
        (None, Some(target)) => Length::Target(target),
        (None, None) => usual,
    };
    match (length, spec.ties.take()) {
        (_, None) => Ok(length),
        (Length::Hands(hands, _), Some(ties)) => Ok(Length::Hands(hands, ties)),
        (Length::Target(_), Some(_)) => Err(RulesError::TiesWithoutHands),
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
                set_scoring: spec.set_scoring.take().unwrap_or(usual.set_scoring),
                low_scoring: spec.low_scoring.take().unwrap_or(usual.low_scoring),
                redeal: spec.redeal.take().unwrap_or(usual.redeal),
                length: take_length(&mut spec, usual.length)?,
            }),
            Game::Classic(usual) => Game::Classic(take_length(&mut spec, usual)?),
            Game::Rotating { length, trumps } => Game::Rotating {
                length: take_length(&mut spec, length)?,
                trumps: spec.trumps.take().unwrap_or(trumps),
            },
            rubber => rubber,
        };
        let left_over = [
            ("reveal_from", spec.reveal_from.is_some()),
            ("grand_lead", spec.grand_lead.is_some()),
            ("grand_colour", spec.grand_colour.is_some()),
            ("set_points", spec.set_points.is_some()),
            ("set_scoring", spec.set_scoring.is_some()),
            ("low_scoring", spec.low_scoring.is_some()),
            ("redeal", spec.redeal.is_some()),
            ("target", spec.target.is_some()),
            ("hands", spec.hands.is_some()),
            ("ties", spec.ties.is_some()),
            ("trumps", spec.trumps.is_some()),
        ];
        match left_over.into_iter().find(|&(_, given)| given) {
            Some((option, _)) => Err(RulesError::NotAnOption { option, preset }),
            None => Ok(Rules { preset, game }),
        }
    }
}

impl From<Rules> for RulesSpec {
    /// Strict readers of the first release refuse `set_scoring`, `redeal`, `ties` and `trumps`, so those are
    /// left out of any game that they could play.
    fn from(rules: Rules) -> RulesSpec {
        let mut spec = RulesSpec { preset: rules.preset, ..RulesSpec::default() };
        match rules.length() {
            Some(Length::Hands(hands, ties)) => {
                (spec.hands, spec.ties) = (Some(hands.into()), (ties != Ties::PlayOn).then_some(ties));
            }
            Some(Length::Target(target)) => spec.target = Some(target.into()),
            None => {}
        }
        match rules.game {
            Game::Minnesota(game) => {
                let sets_differ =
                    rules.preset == Preset::Dakota || game.set_scoring != SetScoring::DefendersGain;
                RulesSpec {
                    reveal_from: Some(game.reveal_from),
                    grand_lead: Some(game.grand_lead),
                    grand_colour: Some(game.grand_colour),
                    set_points: Some(game.set_points.into()),
                    set_scoring: sets_differ.then_some(game.set_scoring),
                    low_scoring: Some(game.low_scoring),
                    redeal: (game.redeal != Redeal::Never).then_some(game.redeal),
                    ..spec
                }
            }
            Game::Rotating { trumps, .. } => {
                RulesSpec { trumps: (trumps != TrumpOrder::USUAL).then_some(trumps), ..spec }
            }
            Game::Classic(_) | Game::Short | Game::Robber => spec,
        }
    }
}
