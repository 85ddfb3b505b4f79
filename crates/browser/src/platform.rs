//! What the game needs from the browser.

use whist_table::{Cause, Refusal, protocol::Message, session::Time};

#[allow(async_fn_in_trait, reason = "everything runs on one thread")]
pub trait Platform {
    fn time(&self) -> Time;

    /// Where the player is, as `2026-12-25`.
    fn today(&self) -> String;

    /// Every key that starts with `prefix`, with its value, in order.
    async fn read(&self, prefix: &str) -> Result<Vec<(String, String)>, Fault>;

    /// All of it or none, and on disk before this returns.
    async fn write(&self, batch: Batch) -> Result<(), Fault>;

    fn send(&self, socket: u64, message: &Message);

    /// Tells the page that its line to the table is lost.
    fn close(&self, socket: u64);
}

/// `None` stands for a key that is absent.
#[derive(Debug, Default)]
pub struct Batch {
    /// What must still be stored, since another tab may be writing too.
    pub expected: Vec<(String, Option<String>)>,
    pub changes: Vec<(String, Option<String>)>,
}

impl Batch {
    pub(crate) fn put(&mut self, key: impl Into<String>, value: String) {
        self.changes.push((key.into(), Some(value)));
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    /// Something is not as the batch expected.
    Conflict,
    Full,
    /// The browser lets this site store nothing.
    Refused,
    /// With the browser's own words.
    Failed(String),
    Damaged,
    Cleared,
    Newer,
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Cause::Unavailable.because(match fault {
            Fault::Conflict => "Whist is busy in another tab, and nothing was changed. Please try again.".into(),
            Fault::Full => "This device has no room left, so that was not saved. All before it is safe. \
                Delete something, such as a video, and try again."
                .into(),
            Fault::Refused => "This browser does not let Whist save anything. Leave private browsing, or allow \
                cookies and site data for this address, and try again."
                .into(),
            Fault::Failed(cause) => {
                format!("The browser’s storage has failed ({cause}). Close Whist and open it again.")
            }
            Fault::Damaged => "What the browser has stored for this cannot be read.".into(),
            Fault::Cleared => "The browser has cleared this match. A backup can bring it back.".into(),
            Fault::Newer => {
                "Your matches were saved by a newer version of Whist. Connect to the internet and open it again."
                    .into()
            }
        })
    }
}
