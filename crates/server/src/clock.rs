use std::{sync::LazyLock, time::Instant};

use whist_table::{Day, session::Time};

static START: LazyLock<(Instant, i64)> = LazyLock::new(|| (Instant::now(), whist_store::now()));

/// Milliseconds on a clock that nobody can set.
pub fn steady() -> i64 {
    START.0.elapsed().as_millis() as i64
}

/// The wall clock, less any jump forward since the start. A wrong date must not make everything look old.
pub fn cautious() -> i64 {
    whist_store::now().min(START.1 + steady())
}

pub fn time() -> Time {
    Time { wall: whist_store::now(), steady: steady() }
}

/// The day of the daily deals, which turns at midnight UTC.
pub fn today() -> Day {
    Day::at(whist_store::now())
}
