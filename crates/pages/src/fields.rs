//! The fields that several forms share.

use maud::{Markup, html};
use whist_table::Name;

/// It has no `maxlength`, which counts in other units than we do and would cut a pasted name short.
pub fn name_field(value: &str) -> Markup {
    html! {
        .field {
            label for="name" { "Your name" }
            input #name name="name" type="text" value=(value) required dir="auto" autocomplete="username"
                spellcheck="false" size=(Name::LONGEST);
        }
    }
}

pub fn current_password_field(label: &str) -> Markup {
    html! {
        .field {
            label for="password" { (label) }
            input #password name="password" type="password" required autocomplete="current-password";
        }
    }
}

pub fn new_password_field(name: &str, label: &str, shortest: usize) -> Markup {
    html! {
        .field {
            label for=(name) { (label) }
            input id=(name) name=(name) type="password" required minlength=(shortest)
                autocomplete="new-password" aria-describedby="password-advice";
            p.aside #password-advice {
                "At least " (shortest) " characters. Write it down: we have no e-mail address to send a new one to."
            }
        }
    }
}

/// Shown by `forms.js`, without which it would do nothing.
pub fn reveal_switch() -> Markup {
    html! { label.tick hidden { input type="checkbox" data-reveal; "Show what I type" } }
}
