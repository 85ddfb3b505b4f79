//! How many of a thing one may hold at the same time.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex, MutexGuard},
};

use whist_table::{Cause, PlayerId, Refusal};

use super::{Address, Limits, Who};

pub struct Allowance {
    pub what: &'static str,
    pub player: Option<usize>,
    pub address: usize,
}

macro_rules! shares {
    ($($name:ident: $what:literal, $player:expr, $address:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Share { $($name),* }

        pub const SHARES: &[Allowance] = &[$(Allowance { what: $what, player: $player, address: $address }),*];
    };
}

shares! {
    Connection: "connections open", None, 3000;
    Socket: "table pages open", Some(50), 1000;
    PublicTable: "public tables waiting for players", Some(10), 250;
    Review: "reviews under way", Some(8), 250;
    Search: "searches for computer players at unrated tables", None, 12;
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Player(PlayerId),
    Address(Address),
}

#[derive(Clone, Default)]
pub struct Shares(Arc<Mutex<HashMap<(Share, Holder), usize>>>);

/// Given back when it is dropped.
pub struct Held {
    shares: Shares,
    keys: [Option<(Share, Holder)>; 2],
}

impl Shares {
    fn counts(&self) -> MutexGuard<'_, HashMap<(Share, Holder), usize>> {
        self.0.lock().expect("nothing panics under this lock")
    }
}

impl Limits {
    pub fn hold(&self, share: Share, who: Who) -> Result<Held, Refusal> {
        let Allowance { what, player, address } = SHARES[share as usize];
        let own = who.player.zip(player).map(|(id, most)| (Holder::Player(id), most, "player"));
        let holders = [own, Some((Holder::Address(who.address), address, "address"))];
        let mut counts = self.shares.counts();
        for &(holder, most, each) in holders.iter().flatten() {
            if counts.get(&(share, holder)).is_some_and(|&count| count >= most) {
                return Err(Cause::TooMany.because(format!(
                    "There are too many {what}: the limit is {most} for one {each}. Please try again soon."
                )));
            }
        }
        let keys = holders.map(|holder| Some((share, holder?.0)));
        keys.iter().flatten().for_each(|&key| *counts.entry(key).or_default() += 1);
        Ok(Held { shares: self.shares.clone(), keys })
    }
}

impl Drop for Held {
    fn drop(&mut self) {
        let mut counts = self.shares.counts();
        for key in self.keys.iter().flatten() {
            match counts.get_mut(key) {
                Some(count) if *count > 1 => *count -= 1,
                _ => drop(counts.remove(key)),
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_player_and_an_address_each_have_a_share_and_get_it_back() {
        let limits = Limits::default();
        let hold = |player, address| limits.hold(Share::Review, Who::numbered(player, address));
        let mut held: Vec<_> = (0..8).map(|address| hold(Some(1), address).unwrap()).collect();
        assert!(hold(Some(1), 9).err().unwrap().message.contains("8 for one player"));
        held.extend((0..250).map(|_| hold(None, 9).unwrap()));
        assert!(hold(Some(2), 9).err().unwrap().message.contains("250 for one address"));
        hold(Some(2), 10).unwrap();
        held.clear();
        assert!(limits.shares.counts().is_empty());
    }
}
