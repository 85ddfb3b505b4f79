//! Labels fair positions, and picks a varied set of them.

use std::collections::HashSet;

use rayon::prelude::*;
use whist_players::{
    CAST,
    puzzles::{Difficulty, Topic, are_alike, explain, notation::Entry},
};
use whist_rules::{Move, View};

use crate::search::choice_of;

/// Each topic's part of the set, in hundredths. Bids differ less from one another than cards do.
const SHARES: [(Topic, usize); 4] =
    [(Topic::High, 33), (Topic::Low, 30), (Topic::Trumps, 27), (Topic::Bidding, 10)];

/// All of `kept` that still make a puzzle, and enough of `found` to have `count`, from easy to hard.
pub fn top_up(kept: &[(View, Move)], found: &[(View, Move)], count: usize) -> Vec<Entry> {
    let [mut set, mut spare] = [kept, found].map(|positions| -> Vec<Entry> {
        positions.par_iter().filter_map(|(view, answer)| label(view, *answer)).collect()
    });
    println!(
        "{} of {} kept, and {} of {} found, make a puzzle",
        set.len(),
        kept.len(),
        spare.len(),
        found.len()
    );
    let mut ids: HashSet<_> = set.iter().map(|entry| entry.puzzle().id).collect();
    spare.retain(|entry| ids.insert(entry.puzzle().id));
    for (topic, share) in SHARES {
        let is_of_topic = |entry: &Entry| Topic::of(&entry.view) == topic;
        while 100 * set.iter().filter(|entry| is_of_topic(entry)).count() < count * share {
            let peers: Vec<_> = set.iter().copied().filter(is_of_topic).collect();
            let crowding =
                |&index: &usize| peers.iter().map(|peer| likeness(peer, &spare[index])).sum::<u32>();
            let least_like =
                (0..spare.len()).filter(|&index| is_of_topic(&spare[index])).min_by_key(crowding);
            let Some(index) = least_like else { break };
            set.push(spare.remove(index));
        }
    }
    // A later trick leaves more to remember. An id is as good as a shuffle, which mixes the topics.
    set.sort_by_cached_key(|entry| (entry.misses, stage(&entry.view), entry.puzzle().id));
    set
}

/// `None` unless the champion finds the answer at the table, another of the cast does not, and the coach
/// tells the two apart by the same principle on two sets of layouts.
fn label(view: &View, answer: Move) -> Option<Entry> {
    let choices = CAST.each_ref().map(|character| choice_of(character, view));
    let answer = choices.last().copied().filter(|&champions| are_alike(view, champions, answer))?;
    let wrong: Vec<_> = choices.into_iter().filter(|&choice| !are_alike(view, choice, answer)).collect();
    let votes = |&choice: &Move| wrong.iter().filter(|&&other| are_alike(view, choice, other)).count();
    // Of equals this takes the last, which is the strongest player's.
    let tempting = wrong.iter().copied().max_by_key(votes)?;
    let principle = explain(view, answer, tempting, 0).principle?;
    let is_steady = explain(view, answer, tempting, 1).principle == Some(principle);
    is_steady.then_some(Entry { view: *view, answer, tempting, misses: wrong.len() as u8, principle })
}

/// How much two puzzles of a topic have in common.
fn likeness(one: &Entry, other: &Entry) -> u32 {
    let principle = one.principle == other.principle;
    let difficulty = Difficulty::of(one.misses) == Difficulty::of(other.misses);
    let stage = stage(&one.view) == stage(&other.view);
    let traits =
        [(principle, 4), (difficulty, 1), (stage, 2), (principle && difficulty, 3), (principle && stage, 2)];
    traits.into_iter().map(|(shared, weight)| u32::from(shared) * weight).sum()
}

pub fn stage(view: &View) -> &'static str {
    match view.hand.len() {
        11.. => "tricks 1 to 3",
        7.. => "tricks 4 to 7",
        _ => "tricks 8 to 11",
    }
}
