//! Costly work is done one piece at a time for each address, so that a crowd at one never stands in line
//! before a visitor from another.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use tokio::sync::{Mutex as Line, OwnedMutexGuard};

use super::{Address, Limits};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Work {
    Password,
    Hint,
    Coaching,
    /// A log, or a file of deals.
    Reading,
}

type Lines = HashMap<(Work, Address), Arc<Line<()>>>;

#[derive(Default)]
pub struct Turns(Mutex<Lines>);

impl Turns {
    fn lines(&self) -> MutexGuard<'_, Lines> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn forget_idle(&self) {
        let mut lines = self.lines();
        lines.retain(|_, line| Arc::strong_count(line) > 1);
        lines.shrink_to_fit();
    }
}

impl Limits {
    /// The turn lasts until the result is dropped.
    pub async fn turn(&self, work: Work, address: impl Into<Address>) -> OwnedMutexGuard<()> {
        let line = self.turns.lines().entry((work, address.into())).or_default().clone();
        line.lock_owned().await
    }
}

#[cfg(test)]
mod tests {
    use std::net::IpAddr;

    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn only_neighbours_wait_for_each_other() {
        let limits = Limits::default();
        let turn =
            |address: &str| limits.turn(Work::Password, address.parse::<IpAddr>().unwrap()).now_or_never();
        let first = turn("2001:db8::1").unwrap();
        limits.forget_idle();
        assert!(turn("2001:db8::2").is_none() && turn("2001:db8:0:1::1").is_some());
        drop(first);
        limits.forget_idle();
        assert!(limits.turns.lines().is_empty());
    }
}
