//! Who makes way when a table has all the watchers that it can take.
//!
//! Someone who has just opened an invitation is a watcher until they sit, so nobody is turned away for being
//! last. The place is taken from the uninvited, and then from whoever has the most.

use std::{collections::HashMap, hash::Hash};

use whist_table::{Cause, Refusal};

use crate::limits::{Who, sizes::MOST_WATCHERS};

pub fn refusal() -> Refusal {
    Cause::TooMany.because(format!("This table is crowded: the limit is {MOST_WATCHERS} watchers."))
}

/// The socket that must go, if any. `watchers` has the oldest first, and the newcomer last. A page that has
/// reconnected by itself displaces only someone who has more, or two would displace each other for ever.
pub fn one_too_many(
    watchers: &[(u64, Who)],
    by_itself: bool,
    is_invited: impl Fn(u64) -> bool,
) -> Option<u64> {
    let &(newcomer, _) = watchers.last().filter(|_| watchers.len() > MOST_WATCHERS)?;
    let uninvited: Vec<_> = watchers.iter().copied().filter(|&(socket, _)| !is_invited(socket)).collect();
    let first_to_go = if uninvited.is_empty() { watchers.to_vec() } else { uninvited };
    let greedy = in_largest_groups(in_largest_groups(first_to_go, |who| who.address), |who| who.player);
    let (socket, _) = greedy.iter().find(|(socket, _)| by_itself && *socket == newcomer).or(greedy.first())?;
    Some(*socket)
}

fn in_largest_groups<K: Eq + Hash>(mut watchers: Vec<(u64, Who)>, group: fn(&Who) -> K) -> Vec<(u64, Who)> {
    let mut sizes = HashMap::<K, usize>::new();
    watchers.iter().for_each(|(_, who)| *sizes.entry(group(who)).or_default() += 1);
    let largest = sizes.values().max().copied();
    watchers.retain(|(_, who)| Some(sizes[&group(who)]) == largest);
    watchers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_is_taken_from_whoever_has_the_most() {
        let leaves = |crowd: fn(u64) -> Who, newcomer, by_itself| {
            let early = [(0, Who::numbered(None, 1)), (1, Who::numbered(Some(1), 2))];
            let crowd = (2..MOST_WATCHERS as u64).map(|socket| (socket, crowd(socket)));
            let watchers: Vec<_> = early.into_iter().chain(crowd).chain([(999, newcomer)]).collect();
            assert_eq!(one_too_many(&watchers[1..], by_itself, |_| false), None);
            assert_eq!(one_too_many(&watchers, by_itself, |socket| socket != 7), Some(7));
            one_too_many(&watchers, by_itself, |_| false).unwrap()
        };
        let nameless = |_| Who::numbered(None, 2);
        assert_eq!(leaves(nameless, Who::numbered(None, 3), true), 2);
        assert_eq!(leaves(nameless, Who::numbered(Some(5), 2), true), 2);
        assert_eq!(leaves(nameless, Who::numbered(None, 2), false), 2);
        assert_eq!(leaves(nameless, Who::numbered(None, 2), true), 999);
        let guests = |socket| Who::numbered(Some(socket as i64), 4);
        assert_eq!(leaves(guests, Who::numbered(None, 4), false), 2);
    }
}
