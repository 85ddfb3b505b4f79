//! Rate limits, each set above what a club night behind one address needs. They count on each node apart.

use std::{
    hash::{BuildHasher, Hash, RandomState},
    net::IpAddr,
    num::NonZero,
    time::Duration,
};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter, clock::Clock};
use whist_table::{Cause, PlayerId, Refusal};

#[derive(Clone, Copy, Debug)]
pub enum Limit {
    /// Any request that changes something.
    Change,
    NewGuest,
    Code,
    OpenSocket,
    NewTable,
    NewTableAtAddress,
    NewLink,
    Chat,
    Hint,
    Review,
    ReadDeals,
    SignIn,
    /// Tries at one account's password, from anywhere.
    Password,
    SignUp,
    Export,
    Transfer,
}

/// Each limit, with how many may come at once, the milliseconds in which one more is earned, and its name.
const RULES: &[(Limit, u32, u64, &str)] = &[
    (Limit::Change, 1000, 50, "requests"),
    (Limit::NewGuest, 300, 5_000, "new players"),
    (Limit::Code, 200, 2_000, "codes tried"),
    (Limit::OpenSocket, 1000, 50, "connections"),
    (Limit::NewTable, 30, 5_000, "new tables"),
    (Limit::NewTableAtAddress, 300, 1_000, "new tables"),
    (Limit::NewLink, 10, 60_000, "new links"),
    (Limit::Chat, 10, 2_000, "messages"),
    (Limit::Hint, 60, 1_000, "hints"),
    (Limit::Review, 60, 5_000, "reviews"),
    (Limit::ReadDeals, 30, 1_000, "files of deals"),
    (Limit::SignIn, 200, 2_000, "sign-ins"),
    (Limit::Password, 20, 30_000, "passwords tried"),
    (Limit::SignUp, 100, 30_000, "sign-ups"),
    (Limit::Export, 5, 60_000, "downloads"),
    (Limit::Transfer, 10, 30_000, "codes made"),
];

pub fn quota(at_once: u32, milliseconds_each: u64) -> Quota {
    let quota = Quota::with_period(Duration::from_millis(milliseconds_each)).expect("periods are not zero");
    quota.allow_burst(NonZero::new(at_once).expect("bursts are not zero"))
}

pub struct Limits {
    limiters: Vec<DefaultKeyedRateLimiter<u64>>,
    hasher: RandomState,
}

impl Default for Limits {
    fn default() -> Limits {
        debug_assert!(RULES.iter().enumerate().all(|(index, rule)| rule.0 as usize == index));
        let limiters =
            RULES.iter().map(|&(_, at_once, each, _)| RateLimiter::keyed(quota(at_once, each))).collect();
        Limits { limiters, hasher: RandomState::new() }
    }
}

impl Limits {
    pub fn check(&self, limit: Limit, key: impl Hash) -> Result<(), Refusal> {
        let limiter = &self.limiters[limit as usize];
        limiter.check_key(&self.hasher.hash_one(key)).map_err(|refused| {
            let seconds = refused.wait_time_from(limiter.clock().now()).as_secs() + 1;
            let wait = if seconds == 1 { "a second".into() } else { format!("{seconds} seconds") };
            Cause::TooMany
                .because(format!("Too many {} in a short time. Please wait {wait}.", RULES[limit as usize].3))
        })
    }

    pub fn check_player(&self, limit: Limit, player: PlayerId) -> Result<(), Refusal> {
        self.check(limit, player.0)
    }

    /// One home has a whole /64 of IPv6 addresses, so that counts as one address.
    pub fn check_address(&self, limit: Limit, address: IpAddr) -> Result<(), Refusal> {
        match address {
            IpAddr::V4(address) => self.check(limit, address),
            IpAddr::V6(address) => self.check(limit, address.to_bits() >> 64),
        }
    }

    pub fn forget_idle(&self) {
        for limiter in &self.limiters {
            limiter.retain_recent();
            limiter.shrink_to_fit();
        }
    }
}
