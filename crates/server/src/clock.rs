use std::{sync::LazyLock, time::Instant};

use whist_table::session::Time;

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Milliseconds on a clock that nobody can set.
pub fn steady() -> i64 {
    START.elapsed().as_millis() as i64
}

pub fn time() -> Time {
    Time { wall: whist_store::now(), steady: steady() }
}
