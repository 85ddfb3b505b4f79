//! How often something may be done.

use std::{
    hash::{BuildHasher, Hash, RandomState},
    num::NonZero,
    time::Duration,
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use whist_table::{Cause, PlayerId, Refusal};

use super::{Address, Limits};

pub struct Rate {
    pub what: &'static str,
    /// What it is counted for.
    pub each: &'static str,
    pub at_once: u32,
    /// In which one more is earned.
    pub milliseconds: u64,
}

macro_rules! rates {
    ($($name:ident: $what:literal, $each:literal, $at_once:literal, $milliseconds:literal;)*) => {
        #[derive(Clone, Copy, Debug)]
        pub enum Limit { $($name),* }

        pub const RATES: &[Rate] =
            &[$(Rate { what: $what, each: $each, at_once: $at_once, milliseconds: $milliseconds }),*];
    };
}

rates! {
    Change: "changes", "address", 1000, 50;
    NewGuest: "new players", "address", 300, 5_000;
    SignUp: "sign-ups", "address", 300, 30_000;
    SignIn: "sign-ins", "address", 400, 2_000;
    Password: "passwords tried", "account", 20, 30_000;
    Code: "codes tried", "address", 400, 2_000;
    Transfer: "codes made for a move", "player", 10, 30_000;
    NewTableAtAddress: "new tables", "address", 300, 1_000;
    NewTable: "new tables", "player", 30, 5_000;
    NewLink: "new links", "table", 10, 60_000;
    OpenSocket: "connections to tables", "address", 1000, 50;
    Chat: "messages", "player", 10, 2_000;
    HintAtAddress: "hints", "address", 1000, 25;
    Hint: "hints", "player", 60, 1_000;
    CoachAtAddress: "questions for the coach", "address", 1000, 250;
    Coach: "questions for the coach", "player", 60, 1_000;
    ReviewAtAddress: "reviews", "address", 400, 1_000;
    Review: "reviews", "player", 60, 5_000;
    ReadLogAtAddress: "records and replays", "address", 2000, 50;
    ReadLog: "records and replays", "player", 300, 250;
    ReadDeals: "files of deals", "address", 200, 1_000;
    Export: "downloads of one's data", "player", 5, 60_000;
}

pub fn quota(at_once: u32, milliseconds_each: u64) -> Quota {
    let quota = Quota::with_period(Duration::from_millis(milliseconds_each)).expect("periods are not zero");
    quota.allow_burst(NonZero::new(at_once).expect("bursts are not zero"))
}

pub struct Rates {
    limiters: Vec<DefaultKeyedRateLimiter<u64>>,
    hasher: RandomState,
}

impl Default for Rates {
    fn default() -> Rates {
        let limiters = RATES.iter().map(|rate| RateLimiter::keyed(quota(rate.at_once, rate.milliseconds)));
        Rates { limiters: limiters.collect(), hasher: RandomState::new() }
    }
}

impl Rates {
    pub fn forget_idle(&self) {
        for limiter in &self.limiters {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}

impl Limits {
    pub fn check(&self, limit: Limit, key: impl Hash) -> Result<(), Refusal> {
        let limiter = &self.rates.limiters[limit as usize];
        limiter.check_key(&self.rates.hasher.hash_one(key)).map_err(|refused| {
            let Rate { what, each, at_once, .. } = RATES[limit as usize];
            let seconds = refused.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let wait = if seconds == 1 { "a second".into() } else { format!("{seconds} seconds") };
            Cause::TooMany.because(format!(
                "Too many {what} in a short time: the limit is {at_once} for one {each}. Please wait {wait}."
            ))
        })
    }

    pub fn check_player(&self, limit: Limit, player: PlayerId) -> Result<(), Refusal> {
        self.check(limit, player.0)
    }

    pub fn check_address(&self, limit: Limit, address: impl Into<Address>) -> Result<(), Refusal> {
        self.check(limit, address.into())
    }

    /// The player's comes first, so that one who is past it uses up none of their neighbours'.
    pub fn check_both(&self, [own, at_address]: [Limit; 2], who: super::Who) -> Result<(), Refusal> {
        who.player.map_or(Ok(()), |player| self.check_player(own, player))?;
        self.check_address(at_address, who.address)
    }
}
