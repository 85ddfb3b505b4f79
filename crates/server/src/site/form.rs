//! Reading forms, and the fields that several of them share.

use axum::{
    Form,
    extract::{FromRequest, Request},
    response::{IntoResponse, Response},
};
use maud::{Markup, html};
use serde::de::DeserializeOwned;
use whist_store::password;
use whist_table::{Cause, Name};

use crate::http::Refused;

/// A form's fields (from the query, for GET), refused in the same way as everything else.
pub struct Fields<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Fields<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Fields<T>, Response> {
        let form = Form::from_request(request, state).await.map_err(|rejection| {
            (rejection.status(), Refused(Cause::Malformed.because(rejection.body_text()))).into_response()
        })?;
        Ok(Fields(form.0))
    }
}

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

pub fn new_password_field(name: &str, label: &str) -> Markup {
    html! {
        .field {
            label for=(name) { (label) }
            input id=(name) name=(name) type="password" required minlength=(password::SHORTEST)
                autocomplete="new-password" aria-describedby="password-advice";
            p.aside #password-advice {
                "At least " (password::SHORTEST) " characters. Write it down: we have no e-mail address to send a new one to."
            }
        }
    }
}

/// Shown by `forms.js`, without which it would do nothing.
pub fn reveal_switch() -> Markup {
    html! { label.tick hidden { input type="checkbox" data-reveal; "Show what I type" } }
}
