//! Why nothing was done, in words for a player.

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use whist_rules::Illegal;

use crate::{NameError, log::Unreadable};

/// Why nothing was done. The `/api` routes answer failures with this too.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, thiserror::Error)]
#[error("{message}")]
pub struct Refusal {
    pub cause: Cause,
    /// A sentence to show to the player.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Malformed,
    Illegal,
    /// The position has moved on.
    Late,
    /// This command was already taken.
    Repeated,
    Forbidden,
    /// It would be allowed to the account that has this name.
    SignIn,
    /// On a socket, it then closes for good.
    NotFound,
    TooMany,
    /// Nothing can be stored just now; try again.
    Unavailable,
}

impl Cause {
    pub fn because(self, message: impl Into<String>) -> Refusal {
        Refusal { cause: self, message: message.into() }
    }
}

impl From<Illegal> for Refusal {
    fn from(illegal: Illegal) -> Refusal {
        let message = match illegal {
            Illegal::OutOfTurn { .. } => "It is not your turn.".into(),
            Illegal::NotHeld { card, .. } => format!("You do not hold the {}.", card.name()),
            Illegal::MustFollow { led, .. } => format!("You must follow suit: {} were led.", led.name()),
            Illegal::AlreadyBid(_) => "You have already laid your bid.".into(),
            other => format!("That cannot be done: {other}."),
        };
        Cause::Illegal.because(message)
    }
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Refusal {
        Cause::Malformed.because(error.to_string())
    }
}

impl From<Unreadable> for Refusal {
    fn from(_: Unreadable) -> Refusal {
        Cause::Unavailable
            .because("This match cannot be read. It may have been saved by a newer version of Whist.")
    }
}
