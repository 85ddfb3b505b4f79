//! A form's fields as they were sent, so that a refused form can be shown again with nothing lost.

use std::str::FromStr;

use maud::{Markup, html};
use serde::Deserialize;
use whist_table::{Cause, Refusal};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(transparent)]
pub struct Typed(Vec<(String, String)>);

/// What was sent, and why it was not taken. Both are empty for a fresh page.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub typed: Typed,
    pub refusal: Option<Refusal>,
}

impl Reply {
    pub fn refused(typed: Typed, refusal: Refusal) -> Reply {
        Reply { typed, refusal: Some(refusal) }
    }

    /// What a redirect says has just been done.
    pub(super) fn done(&self) -> Option<&'static str> {
        Some(match self.typed.text("done") {
            "saved" => "Saved.",
            "again" => "That had already been done. Here it is.",
            "asked" => "You have asked for this name. An organiser will answer.",
            "freed" => "The name is free. Its owner can now pick it, by the night’s link.",
            "deleted" => "It has been deleted.",
            "sheet" => "The sheet has been brought in.",
            _ => return None,
        })
    }
}

impl Typed {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.0.push((name.into(), value.to_string()));
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(it, _)| it == name).map(|(_, value)| value.as_str())
    }

    pub fn or<'a>(&'a self, name: &str, usual: &'a str) -> &'a str {
        self.0.iter().find(|(it, _)| it == name).map_or(usual, |(_, value)| value)
    }

    pub fn text(&self, name: &str) -> &str {
        self.or(name, "")
    }

    pub fn is_ticked(&self, name: &str) -> bool {
        !self.text(name).is_empty()
    }

    /// A field that the page itself filled in.
    pub fn given<T: FromStr>(&self, name: &str) -> Result<T, Refusal> {
        let incomplete =
            |_| Cause::Malformed.because("That form was incomplete. Please check it, and send it again.");
        self.text(name).parse().map_err(incomplete)
    }

    /// `what` ends the sentence "Please give a whole number for…".
    pub fn number(&self, name: &str, what: &str) -> Result<u32, Refusal> {
        let not_one = |_| Cause::Malformed.because(format!("Please give a whole number for {what}."));
        self.text(name).trim().parse().map_err(not_one)
    }

    pub fn optional_number(&self, name: &str, what: &str) -> Result<Option<u32>, Refusal> {
        (!self.text(name).trim().is_empty()).then(|| self.number(name, what)).transpose()
    }

    pub(super) fn text_field(&self, name: &str, label: &str, usual: &str) -> Markup {
        html! {
            .field {
                label for=(name) { (label) }
                input id=(name) name=(name) type="text" value=(self.or(name, usual)) required dir="auto" autocomplete="off";
            }
        }
    }

    pub(super) fn number_field(&self, name: &str, label: &str, usual: Option<u32>, most: u32) -> Markup {
        let usual = usual.map(|number| number.to_string()).unwrap_or_default();
        html! {
            .field {
                label for=(name) { (label) }
                input id=(name) name=(name) type="number" inputmode="numeric" min="1" max=(most) value=(self.or(name, &usual));
            }
        }
    }

    pub(super) fn list_field(
        &self,
        name: &str,
        label: &str,
        usual: &str,
        choices: impl IntoIterator<Item = (String, impl AsRef<str>)>,
    ) -> Markup {
        html! {
            .field {
                label for=(name) { (label) }
                select id=(name) name=(name) {
                    @for (value, words) in choices {
                        option value=(value) selected[value == self.or(name, usual)] { (words.as_ref()) }
                    }
                }
            }
        }
    }

    pub(super) fn tick(&self, name: &str, label: &str) -> Markup {
        html! { label.tick { input type="checkbox" name=(name) checked[self.is_ticked(name)]; (label) } }
    }

    /// Each choice has a value, a name and a line about it. The first is the usual one.
    pub(super) fn tiles(&self, name: &str, legend: &str, choices: &[(&str, &str, &str)]) -> Markup {
        html! {
            fieldset.choice {
                legend { (legend) }
                .tiles.even {
                    @for &(value, title, line) in choices {
                        label {
                            input type="radio" name=(name) value=(value) checked[value == self.or(name, choices[0].0)];
                            b { (title) } " " small { (line) }
                        }
                    }
                }
            }
        }
    }
}

pub(super) fn hidden(name: &str, value: impl ToString) -> Markup {
    html! { input type="hidden" name=(name) value=(value.to_string()); }
}
