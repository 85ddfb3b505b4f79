//! What a player is told when the store says no.

use whist_table::{Cause, Refusal};

use crate::{AppendError, StoreError, password::PasswordError};

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        match error {
            StoreError::NameTaken => Cause::Illegal
                .because("Another account already has that name. Please choose a different one."),
            StoreError::SignUpClosed => Cause::Forbidden
                .because("This server is not taking new accounts just now. You can still play as a guest."),
            StoreError::NotFound(what) => Cause::NotFound.because(format!("There is no such {what}.")),
            error => {
                tracing::error!(%error, "the database failed");
                Cause::Unavailable.because(
                    "The game cannot be saved just now. Nothing is lost, and play goes on as soon as it can.",
                )
            }
        }
    }
}

impl From<PasswordError> for Refusal {
    fn from(error: PasswordError) -> Refusal {
        Cause::Malformed.because(error.to_string())
    }
}

impl From<AppendError> for Refusal {
    fn from(error: AppendError) -> Refusal {
        match error {
            AppendError::Conflict => Cause::Late.because("Someone else got there first. Please try again."),
            AppendError::Store(error) => error.into(),
        }
    }
}
