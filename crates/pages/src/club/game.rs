//! Choosing the game of a night, with its house rules.

use maud::{Markup, html};
use serde::Deserialize;
use serde_json::{Value, json};
use whist_rules::{Preset, Rules, Suit, TrumpOrder};
use whist_table::{Cause, Refusal};

use super::Typed;
use crate::rules::{HouseRule, RuleChoice};

/// A rubber has no fixed number of hands.
pub(super) fn list(typed: &Typed) -> Markup {
    let games = Preset::ALL.into_iter().filter(|&preset| Rules::from(preset).length().is_some());
    typed.list_field("preset", "Game", Preset::default().id(), games.map(|it| (it.id().into(), it.title())))
}

/// Those of a game's house rules that do not concern its length.
fn picks(preset: Preset) -> impl Iterator<Item = (&'static str, &'static str, Vec<RuleChoice>)> {
    HouseRule::of(preset).into_iter().filter_map(|rule| match rule {
        HouseRule::Pick { label, choices, needs: None } if choices[0].option != "hands" => {
            Some((choices[0].option, label, choices))
        }
        _ => None,
    })
}

fn trump_field(hand: usize) -> String {
    format!("trump{hand}")
}

pub(super) fn house_rules(typed: &Typed) -> Markup {
    let usual = |hand| TrumpOrder::USUAL.trumps().get(hand).map_or(String::new(), |it| json!(it).to_string());
    let trumps = |hand| {
        let name = |trump: Option<Suit>| trump.map_or("no trumps", Suit::name);
        let suits =
            TrumpOrder::USUAL.trumps().iter().map(move |&trump| (json!(trump).to_string(), name(trump)));
        suits.chain((hand > 0).then(|| (String::new(), "start again")))
    };
    html! {
        details.if-minnesota open[picks(Preset::Minnesota).any(|(option, ..)| typed.is_ticked(option))] {
            summary { "House rules" }
            .house-rules {
                @for (option, label, choices) in picks(Preset::Minnesota) {
                    @let choices = choices.into_iter().map(|it| (it.value.to_string(), it.label));
                    (typed.list_field(option, label, "", [(String::new(), "as usual in this game")].into_iter().chain(choices)))
                }
            }
        }
        details.if-rotating {
            summary { "Order of trumps" }
            .numbers {
                @for hand in 0..TrumpOrder::LONGEST {
                    (typed.list_field(&trump_field(hand), &format!("Hand {}", hand + 1), &usual(hand), trumps(hand)))
                }
            }
        }
    }
}

/// The rules of one round.
pub fn read(typed: &Typed, hands: u32, duplicate: bool) -> Result<Rules, Refusal> {
    let preset: Preset = typed.given("preset")?;
    let chosen = |name: &str| serde_json::from_str::<Value>(typed.text(name)).ok();
    let mut rules = json!({ "preset": preset, "hands": hands, "ties": "stand" });
    // In duplicate every table must play the same cards.
    for (option, ..) in picks(preset).filter(|&(option, ..)| !(duplicate && option == "redeal")) {
        if let Some(value) = chosen(option) {
            rules[option] = value;
        }
    }
    let trumps: Vec<_> = (0..TrumpOrder::LONGEST).map_while(|hand| chosen(&trump_field(hand))).collect();
    if preset == Preset::Rotating && !trumps.is_empty() {
        rules["trumps"] = trumps.into();
    }
    Rules::deserialize(rules)
        .map_err(|error| Cause::Malformed.because(format!("That game cannot be played in rounds: {error}.")))
}

/// Fills in the fields that `read` would turn into `rules`.
pub(super) fn fill(typed: &mut Typed, rules: Rules) {
    let (preset, usual, rules) = (rules.preset(), json!(Rules::from(rules.preset())), json!(rules));
    typed.set("preset", preset);
    for (option, ..) in picks(preset).filter(|&(option, ..)| rules[option] != usual[option]) {
        typed.set(option, &rules[option]);
    }
    if let Some(trumps) = rules["trumps"].as_array() {
        for hand in 0..TrumpOrder::LONGEST {
            typed.set(&trump_field(hand), trumps.get(hand).map_or(String::new(), Value::to_string));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_next_night_is_offered_the_same_rules() {
        for mut rules in [
            json!({"preset": "dakota", "redeal": "no_ace_no_face", "set_points": 2}),
            json!({"preset": "rotating", "trumps": ["H", null, "C"]}),
            json!({"preset": "classic"}),
        ] {
            (rules["hands"], rules["ties"]) = (3.into(), "stand".into());
            let (rules, mut typed) = (Rules::deserialize(rules).unwrap(), Typed::default());
            fill(&mut typed, rules);
            assert_eq!(read(&typed, 3, false), Ok(rules));
            assert!(!json!(read(&typed, 3, true).unwrap()).to_string().contains("no_ace"));
        }
    }
}
