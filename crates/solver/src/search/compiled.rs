//! The search's inner functions, compiled for each kind of play and each processor.

use super::Search;
use crate::kind;
use crate::names::Names;
use crate::node::{Node, Verdict};
use crate::turn::{Choices, Turn};

pub struct Compiled {
    /// [`Search::lead`].
    pub lead: fn(&mut Search, &Node, &Names, i32) -> Verdict,
    /// [`Search::recall`].
    pub recall: fn(&mut Search, &Turn, &mut Choices, bool) -> Option<Verdict>,
}

impl Compiled {
    pub fn fastest(kind: usize) -> Self {
        match kind {
            kind::NO_TRUMPS => Self::of::<{ kind::NO_TRUMPS }>(),
            kind::TRUMPS => Self::of::<{ kind::TRUMPS }>(),
            _ => Self::of::<{ kind::LOW }>(),
        }
    }

    fn of<const KIND: usize>() -> Self {
        #[cfg(target_arch = "x86_64")]
        if crate::processor::has_avx2() {
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn lead<const KIND: usize>(
                search: &mut Search,
                node: &Node,
                names: &Names,
                need: i32,
            ) -> Verdict {
                search.lead::<KIND>(node, names, need)
            }
            #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
            fn recall<const KIND: usize>(
                search: &mut Search,
                turn: &Turn,
                choices: &mut Choices,
                hope: bool,
            ) -> Option<Verdict> {
                search.recall(Turn { kind: KIND, ..*turn }, choices, hope)
            }
            // SAFETY: the processor has every feature that they are compiled with.
            return Self {
                lead: |search, node, names, need| unsafe { lead::<KIND>(search, node, names, need) },
                recall: |search, turn, choices, hope| unsafe { recall::<KIND>(search, turn, choices, hope) },
            };
        }
        Self {
            lead: |search, node, names, need| search.lead::<KIND>(node, names, need),
            recall: recall_any_kind,
        }
    }
}

/// One copy for all kinds keeps the offline app small.
fn recall_any_kind(search: &mut Search, turn: &Turn, choices: &mut Choices, hope: bool) -> Option<Verdict> {
    search.recall(*turn, choices, hope)
}
