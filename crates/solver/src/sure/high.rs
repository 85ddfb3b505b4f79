//! Tricks that a side is sure of in high play.

use crate::node::{LANES, Node, Verdict, top_ranks};

const LEADER: usize = 0;
const PARTNER: usize = 2;
const TRUMPS: usize = 0;

/// How many of a suit's top cards a holding has without a gap.
#[inline(always)]
fn top_run(holding: u32) -> u32 {
    (holding << 19).leading_ones()
}

/// One hand's winners in one suit.
#[derive(Clone, Copy, Default)]
struct Winners {
    tricks: u32,
    /// The rounds to which another hand follows. Later ones are won whatever the ranks.
    contested: u32,
}

impl Winners {
    #[inline(always)]
    fn of(node: &Node, seat: usize, suit: usize) -> Self {
        let contested = node.length(1, suit).max(node.length(3, suit)).max(node.length(seat ^ 2, suit));
        let run = top_run(node.holding(seat, suit));
        Self { tricks: if run >= contested { node.length(seat, suit) } else { run }, contested }
    }
}

/// The cards from the suits `first..4` in those holdings of the leader's side that are headed by the top card.
#[inline(always)]
fn most_to_cash(node: &Node, first: usize) -> u32 {
    let headed = |seat: usize| (node.shape >> (4 * seat)) & ((node.hands[seat] >> 12 & LANES) * 15);
    (((headed(LEADER) + headed(PARTNER)) >> (16 * first)).wrapping_mul(LANES) >> 48) as u32
}

/// The ranks that it takes to cash `need` tricks from the suits `first..4`, if the hand on lead can: first
/// its own winners, then its partner's, if it can reach them. No suit is led more often than `rounds` says.
#[inline(always)]
fn cash(node: &Node, seat: usize, first: usize, rounds: [u32; 4], mut need: u32) -> Option<u64> {
    if most_to_cash(node, first) < need {
        return None;
    }
    let mut own = [Winners::default(); 4];
    let mut partners = [Winners::default(); 4];
    let (mut own_tricks, mut partners_tricks, mut entry) = (0, 0, None);
    for suit in first..4 {
        own[suit] = Winners::of(node, seat, suit);
        own[suit].tricks = own[suit].tricks.min(rounds[suit]);
        own_tricks += own[suit].tricks;
        partners[suit] = Winners::of(node, seat ^ 2, suit);
        partners[suit].tricks = partners[suit].tricks.min(rounds[suit]);
        partners_tricks += partners[suit].tricks;
        if partners[suit].tricks > 0 && node.length(seat, suit) > 0 {
            entry = Some(suit);
        }
    }
    let mut ranks = 0;
    if own_tricks < need {
        let entry = entry.filter(|_| own_tricks + partners_tricks >= need)?;
        ranks = top_ranks(entry, partners[entry].tricks.min(need).min(partners[entry].contested));
        need = need.saturating_sub(partners[entry].tricks);
        for suit in first..4 {
            if suit != entry && partners[suit].tricks > 0 {
                own[suit] = partners[suit];
            }
        }
    }
    for winners in own.iter().filter(|winners| winners.contested == 0) {
        need = need.saturating_sub(winners.tricks);
    }
    for (suit, winners) in own.iter().enumerate().filter(|(_, winners)| winners.contested > 0) {
        let tricks = winners.tricks.min(need);
        ranks |= top_ranks(suit, tricks.min(winners.contested));
        need -= tricks;
    }
    Some(ranks)
}

/// The ranks by which the opponents must get a trick: the suits that they do not top are too short to last,
/// even to the point where one of them has to give up a top card.
#[inline(always)]
fn stopped(node: &Node) -> Option<u64> {
    let (mut runnable, mut stoppers) = (0, 0);
    for suit in 0..4 {
        let longest = node.length(LEADER, suit).max(node.length(PARTNER, suit));
        let top = (node.hands[1] | node.hands[3]) & top_ranks(suit, 1);
        runnable += if top == 0 { longest } else { 0 };
        stoppers |= if longest == 0 { 0 } else { top };
    }
    let kept = (stoppers & node.hands[1]).count_ones().max((stoppers & node.hands[3]).count_ones());
    (kept > 0 && runnable + kept <= node.tricks_left as u32).then_some(stoppers)
}

#[inline(always)]
pub fn without_trumps(node: &Node, need: i32) -> Option<Verdict> {
    if need == node.tricks_left
        && let Some(ranks) = stopped(node)
    {
        return Some(Verdict { made: false, ranks });
    }
    cash(node, LEADER, 0, [13; 4], need as u32).map(|ranks| Verdict { made: true, ranks })
}

/// The ranks by which one hand of `side` is sure of `need` tricks in trumps, whoever leads.
///
/// Each of its trumps wins a trick for the side unless an opponent spends a higher one on it.
#[inline(always)]
fn trump_tricks(node: &Node, side: usize, need: u32) -> Option<u64> {
    let against = node.holding(side ^ 1, TRUMPS) | node.holding(side ^ 3, TRUMPS);
    let longest = node.length(side, TRUMPS).max(node.length(side ^ 2, TRUMPS));
    if longest < need {
        return None;
    }
    if longest >= need + against.count_ones() {
        return Some(0);
    }
    let (one, other) = (node.holding(side, TRUMPS), node.holding(side ^ 2, TRUMPS));
    let mut need = need;
    for count in 1..=(one | other | against).count_ones() {
        let shift = 13 - count;
        need += against >> shift & 1;
        if need > longest {
            break;
        }
        if (one >> shift).count_ones().max((other >> shift).count_ones()) >= need {
            return Some(top_ranks(TRUMPS, count));
        }
    }
    None
}

/// `seat` leads its top trumps, then cashes the side suits for as long as no opponent can ruff.
#[inline(always)]
fn draw_and_cash(node: &Node, seat: usize, need: u32) -> Option<u64> {
    let trumps = [0, 1, 2, 3].map(|seat| node.length(seat, TRUMPS));
    let hostile = trumps[1].max(trumps[3]);
    let drawn = top_run(node.holding(seat, TRUMPS)).min(hostile);
    let need = need.saturating_sub(if drawn == hostile { trumps[seat] } else { drawn });
    let mut rounds = [13; 4];
    if drawn < hostile {
        // A hand left with only trumps must ruff, and so takes the lead from the hand that is cashing.
        for ours in [LEADER, PARTNER] {
            if trumps[ours] > drawn && need + trumps[ours] > node.tricks_left as u32 {
                return None;
            }
        }
        for opponent in [1, 3] {
            if trumps[opponent] > drawn {
                for (suit, rounds) in rounds.iter_mut().enumerate() {
                    *rounds = node.length(opponent, suit).min(*rounds);
                }
            }
        }
    }
    Some(cash(node, seat, 1, rounds, need)? | top_ranks(TRUMPS, drawn))
}

#[inline(always)]
pub fn with_trumps(node: &Node, need: i32) -> Option<Verdict> {
    if let Some(ranks) = trump_tricks(node, 1, (node.tricks_left - need + 1) as u32) {
        return Some(Verdict { made: false, ranks });
    }
    if let Some(ranks) = trump_tricks(node, LEADER, need as u32) {
        return Some(Verdict { made: true, ranks });
    }
    let ranks = draw_and_cash(node, LEADER, need as u32)?;
    Some(Verdict { made: true, ranks })
}
