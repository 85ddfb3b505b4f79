//! What each public or rated table takes of the things that all share: the lobby, and the searching players.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use whist_table::{Cause, MatchId, PlayerId, Refusal, Stage, Table};

use crate::limits::{
    Address, Held, Limits, Share, Who,
    sizes::{MOST_RATED, MOST_RATED_OF_ADDRESS, MOST_RATED_OF_PLAYER},
};

/// A rated match keeps its place for this long with nobody there: time to open the page, or to reconnect.
const PLACE_KEPT: i64 = 20_000;
/// A table that nobody opens is loaded as stalled before this. One that is not was never stored.
const NEVER_LOADED: i64 = 120_000;

/// All that the stakes depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    host: Option<PlayerId>,
    /// Public, and waiting for players.
    waiting: bool,
    /// Rated, and in play with a searching player.
    searching: bool,
    /// Someone seated is connected, to any node.
    present: bool,
}

impl Standing {
    /// `None` for a table that takes nothing.
    pub fn of(table: &Table) -> Option<Standing> {
        let (public, searching) =
            (table.policy().is_public() && !table.has_ended(), table.needs_full_strength());
        (public || searching).then(|| Standing {
            host: table.host,
            waiting: public && table.stage() == Stage::Waiting,
            searching,
            present: table.occupied().any(|(_, chair)| chair.link.is_some()),
        })
    }
}

struct Stake {
    standing: Standing,
    /// The host's, if they have come by this node.
    address: Option<Address>,
    listed: Option<Held>,
    /// Until when it has one of the searching players' places.
    place_until: i64,
    lapses_at: i64,
}

impl Stake {
    fn has_place(&self, now: i64) -> bool {
        self.standing.searching && now < self.place_until
    }
}

/// What the lobby can learn of a table here.
#[derive(Clone, Copy)]
pub struct Attendance {
    pub present: bool,
    pub address: Option<Address>,
}

pub struct Stakes {
    tables: Mutex<HashMap<MatchId, Stake>>,
    limits: Arc<Limits>,
    threads: usize,
}

impl Stakes {
    pub fn new(limits: Arc<Limits>, search_threads: usize) -> Stakes {
        Stakes { tables: Mutex::default(), limits, threads: search_threads }
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<MatchId, Stake>> {
        self.tables.lock().expect("nothing panics under this lock")
    }

    /// Takes what a table needs to open or to start, before that is stored.
    pub fn admit(
        &self,
        id: MatchId,
        standing: Standing,
        address: Option<Address>,
        now: i64,
    ) -> Result<(), Refusal> {
        let mut tables = self.tables();
        tables.retain(|_, stake| now < stake.lapses_at);
        let address = tables.get(&id).and_then(|stake| stake.address).or(address);
        if standing.searching {
            let others = tables.iter().filter(|&(other, stake)| *other != id && stake.standing.searching);
            self.check_room(
                &others.map(|(_, stake)| stake).collect::<Vec<_>>(),
                standing.host,
                address,
                now,
            )?;
        }
        let opener =
            address.filter(|_| standing.waiting).map(|address| Who { player: standing.host, address });
        let listed = opener.map(|who| self.limits.hold(Share::PublicTable, who)).transpose()?;
        let lapses_at = tables.get(&id).map_or(now + NEVER_LOADED, |stake| stake.lapses_at);
        tables.insert(id, Stake { standing, address, listed, place_until: now + PLACE_KEPT, lapses_at });
        Ok(())
    }

    fn check_room(
        &self,
        others: &[&Stake],
        host: Option<PlayerId>,
        address: Option<Address>,
        now: i64,
    ) -> Result<(), Refusal> {
        let count = |counts: &dyn Fn(&Stake) -> bool| others.iter().filter(|stake| counts(stake)).count();
        let (at_address, in_all) = (MOST_RATED_OF_ADDRESS * self.threads, MOST_RATED * self.threads);
        let limit = if count(&|stake| stake.standing.host == host) >= MOST_RATED_OF_PLAYER {
            format!(
                "{MOST_RATED_OF_PLAYER} unfinished for one player, with any that were put away and are still being played out. Finish one"
            )
        } else if address.is_some()
            && count(&|stake| stake.address == address && stake.has_place(now)) >= at_address
        {
            format!("{at_address} for one address. Try again soon")
        } else if count(&|stake| stake.has_place(now)) >= in_all {
            format!("{in_all} on this server. Try again soon")
        } else {
            return Ok(());
        };
        Err(Cause::TooMany.because(format!(
            "The strongest computer players are at too many rated tables: the limit is {limit}, choose a lower level, or play unrated."
        )))
    }

    /// Follows a loaded table. Nothing is refused here, since it has already happened.
    pub fn update(&self, id: MatchId, standing: Option<Standing>, address: Option<Address>, now: i64) {
        let mut tables = self.tables();
        let Some(standing) = standing else { return drop(tables.remove(&id)) };
        let stake = tables.entry(id).or_insert(Stake {
            standing,
            address,
            listed: None,
            place_until: now,
            lapses_at: 0,
        });
        (stake.standing, stake.address, stake.lapses_at) = (standing, stake.address.or(address), i64::MAX);
        stake.listed.take_if(|_| !standing.waiting);
        if stake.has_place(now) {
            stake.place_until =
                if standing.present { i64::MAX } else { stake.place_until.min(now + PLACE_KEPT) };
        }
    }

    /// Whether a rated match has a place. One whose player has come back takes any that is free.
    pub fn claim_place(&self, id: MatchId, now: i64) -> bool {
        let mut tables = self.tables();
        match tables.get(&id) {
            Some(stake) if stake.has_place(now) => true,
            Some(stake) if stake.standing.present => {
                let is_free =
                    tables.values().filter(|stake| stake.has_place(now)).count() < MOST_RATED * self.threads;
                tables.get_mut(&id).filter(|_| is_free).map(|stake| stake.place_until = i64::MAX).is_some()
            }
            _ => false,
        }
    }

    pub fn attendance(&self, id: MatchId) -> Option<Attendance> {
        self.tables()
            .get(&id)
            .map(|stake| Attendance { present: stake.standing.present, address: stake.address })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rated_places_go_to_those_present_and_never_exceed_their_number() {
        let stakes = Stakes::new(Arc::default(), 1);
        let standing =
            |host, present| Standing { host: Some(PlayerId(host)), waiting: false, searching: true, present };
        let open = |table: i64, address, now| {
            stakes.admit(
                MatchId(table),
                standing(table / 10, false),
                Some(Who::numbered(None, address).address),
                now,
            )
        };
        let attend =
            |table: i64, now| stakes.update(MatchId(table), Some(standing(table / 10, true)), None, now);

        // None of these is connected to, and all count.
        let abandoned: Vec<_> = (0..10).flat_map(|host| [0, 1, 2].map(|table| 10 * host + table)).collect();
        abandoned.iter().for_each(|&table| open(table, 1, 0).unwrap());
        assert!(open(3, 2, 0).unwrap_err().message.contains("3 unfinished for one player"));
        assert!(open(100, 1, 0).unwrap_err().message.contains("30 for one address"));
        (10..20).for_each(|host| open(10 * host, 2, 0).unwrap());
        assert!(open(200, 3, 0).unwrap_err().message.contains("40 on this server"));

        // Deserted matches no longer count against their address.
        for host in 20..60 {
            open(10 * host, if host == 20 { 1 } else { host as u8 }, PLACE_KEPT).unwrap();
            attend(10 * host, PLACE_KEPT);
        }
        let late = 3 * PLACE_KEPT;
        abandoned.iter().for_each(|&table| attend(table, late));
        assert!(abandoned.iter().all(|&table| !stakes.claim_place(MatchId(table), late)));
        assert!(stakes.claim_place(MatchId(200), late));
        stakes.update(MatchId(200), None, None, late);
        assert_eq!(abandoned.iter().filter(|&&table| stakes.claim_place(MatchId(table), late)).count(), 1);
    }
}
