//! The house rules, as a form offers them and as the rules page lists them.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;
use whist_rules::{
    Colour, GrandLead, Length, LowScoring, Preset, Redeal, RevealFrom, Rules, SetScoring, Suit, Ties,
    TrumpOrder,
};

/// The target of American Whist, which is classic Whist played to a score.
pub(super) const AMERICAN_TARGET: u8 = 7;

/// One control of the form.
#[derive(Clone, Debug, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum HouseRule {
    /// One value of several. Any other options that the choices name are dropped from the rules.
    Pick {
        label: &'static str,
        /// Rules that do not name the option have the first.
        choices: Vec<RuleChoice>,
        /// It is offered, and kept, only while the rules have this other option.
        #[ts(type = "keyof Rules | null")]
        needs: Option<&'static str>,
    },
    /// Offered only while the rules have this option.
    Count {
        label: &'static str,
        #[ts(type = "keyof Rules")]
        option: &'static str,
        least: u8,
        most: u8,
    },
    /// The order of trumps, which is `usual` in rules that give none.
    Trumps { label: &'static str, usual: Vec<Option<Suit>>, most: usize },
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct RuleChoice {
    /// Follows the rule's label, and makes a sentence with it.
    pub label: &'static str,
    #[ts(type = "keyof Rules")]
    pub option: &'static str,
    #[ts(type = "unknown")]
    pub value: Value,
}

fn all(preset: Preset) -> Vec<HouseRule> {
    let usual_target = match Rules::from(preset).length() {
        Some(Length::Target(target)) => target,
        _ => AMERICAN_TARGET,
    };
    let usual_hands = json!(Rules::from(Preset::Classic))["hands"].take();
    vec![
        pick("To grand, lay", "grand_colour", [(Colour::Black, "a black card"), (Colour::Red, "a red card")]),
        pick(
            "The first bid turned is",
            "reveal_from",
            [(RevealFrom::Dealer, "the dealer’s"), (RevealFrom::DealersLeft, "on the dealer’s left")],
        ),
        pick(
            "After a grand, the lead is",
            "grand_lead",
            [(GrandLead::Left, "on the grander’s left"), (GrandLead::Right, "on the grander’s right")],
        ),
        pick(
            "With no card above a ten",
            "redeal",
            [(Redeal::Never, "you play the hand"), (Redeal::NoAceNoFace, "you may throw it in")],
        ),
        pick("Beating a grand scores", "set_points", [(2, "2 points a trick"), (1, "1 point a trick")]),
        pick(
            "When a grand is beaten",
            "set_scoring",
            [
                (SetScoring::DefendersGain, "the winners gain points"),
                (SetScoring::GrandersLose, "the granders lose points"),
            ],
        ),
        pick(
            "In a low hand",
            "low_scoring",
            [(LowScoring::Gain, "the winners gain points"), (LowScoring::Lose, "the losers lose points")],
        ),
        HouseRule::Pick {
            label: "The match ends",
            choices: vec![
                RuleChoice { label: "after a number of hands", option: "hands", value: usual_hands },
                RuleChoice { label: "at a score", option: "target", value: usual_target.into() },
            ],
            needs: None,
        },
        HouseRule::Count { label: "Hands to play", option: "hands", least: 1, most: Rules::LONGEST },
        HouseRule::Count { label: "Points to win", option: "target", least: 1, most: Rules::LONGEST },
        HouseRule::Pick {
            label: "A tie after the last hand",
            choices: choices("ties", [(Ties::PlayOn, "adds a hand"), (Ties::Stand, "is a draw")]),
            needs: Some("hands"),
        },
        HouseRule::Trumps {
            label: "Order of trumps",
            usual: TrumpOrder::USUAL.into(),
            most: TrumpOrder::LONGEST,
        },
    ]
}

fn pick<const N: usize>(
    label: &'static str,
    option: &'static str,
    values: [(impl Serialize, &'static str); N],
) -> HouseRule {
    HouseRule::Pick { label, choices: choices(option, values), needs: None }
}

fn choices<const N: usize>(
    option: &'static str,
    values: [(impl Serialize, &'static str); N],
) -> Vec<RuleChoice> {
    values.map(|(value, label)| RuleChoice { label, option, value: json!(value) }).into()
}

impl HouseRule {
    /// Those that the rules themselves accept for `preset`.
    pub fn of(preset: Preset) -> Vec<HouseRule> {
        let takes = |option: &str, value: &Value| {
            Rules::deserialize(json!({ "preset": preset, option: value })).is_ok()
        };
        let applies = |rule: &HouseRule| match rule {
            HouseRule::Pick { needs: Some(option), .. } => takes(option, &json!(1)),
            HouseRule::Pick { choices, .. } => choices.iter().all(|it| takes(it.option, &it.value)),
            HouseRule::Trumps { usual, .. } => takes("trumps", &json!(usual)),
            HouseRule::Count { option, most, .. } => takes(option, &json!(most)),
        };
        all(preset).into_iter().filter(applies).collect()
    }

    /// A sentence with all that can be chosen.
    pub(super) fn offer(&self) -> String {
        match self {
            HouseRule::Trumps { label, most, .. } => format!("{label}: any, of up to {most} hands."),
            HouseRule::Pick { label, choices, .. } => {
                format!("{label} {}.", choices.iter().map(|it| it.label).collect::<Vec<_>>().join(", or "))
            }
            HouseRule::Count { label, least, most, .. } => format!("{label}: from {least} to {most}."),
        }
    }

    /// A sentence with what `rules` have chosen.
    pub(super) fn chosen_in(&self, rules: Rules) -> Option<String> {
        let rules = json!(rules);
        match self {
            HouseRule::Trumps { .. } => None,
            HouseRule::Pick { label, choices, .. } => choices
                .iter()
                .find(|it| rules[it.option] == it.value)
                .map(|it| format!("{label} {}.", it.label)),
            HouseRule::Count { label, option, .. } => {
                rules.get(option).map(|count| format!("{label}: {count}."))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_option_of_every_preset_is_on_the_form() {
        for preset in Preset::ALL {
            let offered = json!(HouseRule::of(preset)).to_string();
            let usual = json!(Rules::from(preset));
            for option in usual.as_object().unwrap().keys().filter(|&key| key != "preset") {
                assert!(offered.contains(&format!("\"option\":\"{option}\"")), "{preset} lacks {option}");
            }
        }
    }

    #[test]
    fn every_house_rule_is_taken_by_some_preset() {
        let taken: Vec<_> =
            Preset::ALL.into_iter().flat_map(HouseRule::of).map(|rule| rule.offer()).collect();
        for rule in all(Preset::default()) {
            assert!(taken.contains(&rule.offer()), "{rule:?}");
        }
    }
}
