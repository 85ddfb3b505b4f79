//! The whole game for one player, with no server: the same session, players and pages, driven by a Web Worker.
//!
//! A [`Device`] answers the requests and the table's messages that a server would. All that it needs from
//! the browser is a [`Platform`], so tests run it natively, on a map and a clock of their own.
//!
//! To add a page, give it an arm in `routes.rs`. To store something new, give it a key in `store` and a kind of
//! line in `backup`.
//!
//! This crate is internal to `whist`: its interface may change in any release. What it stores may not.

mod backup;
mod career;
mod contest;
mod learning;
mod platform;
mod response;
mod restore;
mod review;
mod routes;
mod store;
mod table;
#[cfg(target_family = "wasm")]
mod wasm;

use rand::SeedableRng;
use rand_chacha::ChaCha20Rng;
use whist_pages::Addresses;
use whist_table::protocol::ServerInfo;

pub use platform::{Batch, Fault, Platform};
pub use response::Response;

use crate::{learning::Docket, review::Reviewing, store::Store, table::Sitting};

/// Its host calls one method at a time, and [`Device::work`] after each.
pub struct Device<P> {
    store: Store<P>,
    build: &'static str,
    at: Addresses,
    rng: ChaCha20Rng,
    sitting: Option<Sitting>,
    reviewing: Option<Reviewing>,
    docket: Docket,
    /// Whether the next computer move is made without thought.
    wary: bool,
}

impl<P: Platform> Device<P> {
    pub fn new(platform: P, build: &'static str, seed: [u8; 32]) -> Device<P> {
        Device {
            store: Store(platform),
            build,
            at: Addresses::in_folder(build),
            rng: ChaCha20Rng::from_seed(seed),
            sitting: None,
            reviewing: None,
            docket: Docket::default(),
            wary: false,
        }
    }

    /// For a start after repeated crashes. A computer player that panics at a position does so every time,
    /// and a panic cannot be caught here, so without this the match could never go on.
    pub fn be_wary(&mut self) {
        self.wary = true;
    }

    /// Does what is due, and says in how many milliseconds to call again.
    pub async fn work(&mut self) -> Option<i64> {
        let due = self.drive().await.map(|at| (at - self.platform().time().steady).max(0));
        if self.review_further().await || self.judge_further().await { Some(0) } else { due }
    }

    fn platform(&self) -> &P {
        &self.store.0
    }
}

fn server_info() -> ServerInfo {
    ServerInfo { alone: true, ..ServerInfo::default() }
}
