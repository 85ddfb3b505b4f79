use arrayvec::ArrayVec;
use whist_rules::{Card, CardSet, Play};

use crate::kind;
use crate::node::{LANES, Verdict};
use crate::order::WEIGHTS;
use crate::root::Root;
use crate::search::Search;
use crate::transpositions::Transpositions;
use crate::{Limit, Position, Stopped};

/// Each legal card, with North-South's tricks if it is played.
pub type CardValues = ArrayVec<(Card, u8), 13>;

/// A search and its table, for one thread.
///
/// What it learns from one position speeds up related ones. That never changes an answer, but it does change
/// how far a node budget reaches: call [`Solver::clear`] first where a search must repeat exactly.
pub struct Solver {
    transpositions: Transpositions,
    /// The play that the table's entries are about, and whether it has trumps.
    rules: (Play, bool),
    nodes: u64,
}

impl Solver {
    /// A table that suits whole deals.
    pub const FULL_DEAL_BYTES: usize = 56 << 20;

    /// The table grows to at most `table_bytes` (or 8 KiB, if that is more), and only as it is needed.
    pub fn new(table_bytes: usize) -> Self {
        Self { transpositions: Transpositions::new(table_bytes), rules: (Play::High, false), nodes: 0 }
    }

    /// Forgets everything. It takes the same short time however full the table was.
    pub fn clear(&mut self) {
        self.transpositions.clear();
    }

    /// The tricks that this solver has played out since it was made.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How many of the tricks left, the one in progress included, North-South take when all play their best.
    pub fn ns_tricks(&mut self, position: &Position, limit: Limit) -> Result<u8, Stopped> {
        self.run(position, limit, |search, root| Ok(position.ns_tricks(best_points(search, root)?)))
    }

    /// [`Solver::ns_tricks`], for a caller who knows that one of the cards that may be played next gives `after_one`.
    pub fn ns_tricks_given(
        &mut self,
        position: &Position,
        after_one: u8,
        limit: Limit,
    ) -> Result<u8, Stopped> {
        self.run(position, limit, |search, root| {
            let known = position.points(after_one);
            // The best card does no worse for its player than that one.
            let range =
                if root.played.is_multiple_of(2) { (known, root.node.tricks_left) } else { (0, known) };
            let points = close_in(search, range, known, |search, need| search.at(root.turn(need)))?;
            Ok(position.ns_tricks(points))
        })
    }

    /// The cards that may be played next and do at least as well for their player as `ns_tricks`.
    pub fn cards_reaching(
        &mut self,
        position: &Position,
        ns_tricks: u8,
        limit: Limit,
    ) -> Result<CardSet, Stopped> {
        self.run(position, limit, |search, root| {
            let goal = position.points(ns_tricks);
            // One question is enough for each card.
            let range = if root.played.is_multiple_of(2) { (goal - 1, goal) } else { (goal, goal + 1) };
            let mut cards = CardSet::EMPTY;
            for card in position.legal() {
                let ask = |search: &mut Search, need| search.after_card(root.turn(need), root.bit(card));
                if close_in(search, range, goal, ask)? == goal {
                    cards |= CardSet::from(card);
                }
            }
            Ok(cards)
        })
    }

    /// [`Solver::ns_tricks`] after each card that may be played next.
    pub fn card_values(&mut self, position: &Position, limit: Limit) -> Result<CardValues, Stopped> {
        self.run(position, limit, |search, root| {
            let Root { node, played, .. } = root;
            let best = best_points(search, root)?;
            // No card does better for its player than the best one.
            let range = if played.is_multiple_of(2) { (0, best) } else { (best, node.tricks_left) };
            let mut values = CardValues::new();
            let mut previous = (0, 0);
            for card in position.legal() {
                let bit = root.bit(card);
                let points = if bit == previous.0 << 1 || bit == previous.0 >> 1 {
                    previous.1
                } else {
                    close_in(search, range, best, |search, need| search.after_card(root.turn(need), bit))?
                };
                previous = (bit, points);
                values.push((card, position.ns_tricks(points)));
            }
            Ok(values)
        })
    }

    fn run<T>(&mut self, position: &Position, limit: Limit, job: impl FnOnce(&mut Search, &Root) -> T) -> T {
        let root = Root::new(position);
        let rules = (position.play, root.trumps != 0);
        if std::mem::replace(&mut self.rules, rules) != rules {
            self.transpositions.clear();
        }
        let mut search =
            Search::new(&mut self.transpositions, &WEIGHTS[root.kind], root.kind, root.trumps, limit);
        let result = job(&mut search, &root);
        self.nodes += search.nodes;
        result
    }
}

/// The points that the leader's side gets.
pub(crate) fn best_points(search: &mut Search, root: &Root) -> Result<i32, Stopped> {
    close_in(search, (0, root.node.tricks_left), guess(root), |search, need| search.at(root.turn(need)))
}

/// Steps from `guess` to the value, which lies from `least` to `most`. Questions far from it are cheap.
fn close_in(
    search: &mut Search,
    (mut least, mut most): (i32, i32),
    guess: i32,
    mut ask: impl FnMut(&mut Search, i32) -> Verdict,
) -> Result<i32, Stopped> {
    while least < most {
        let need = guess.clamp(least + 1, most);
        let made = !search.must_stop() && ask(search, need).made;
        if let Some(stopped) = search.stopped {
            return Err(stopped);
        }
        if made { least = need } else { most = need - 1 }
    }
    Ok(least)
}

/// A rough count of the leader's side's points, from top cards and trumps.
fn guess(root: &Root) -> i32 {
    let [leader, second, third, fourth] = root.node.hands;
    let lead_in = |cards: u64| {
        ((leader | third) & cards).count_ones() as i32 - ((second | fourth) & cards).count_ones() as i32
    };
    let honours: i32 = (1..=4).map(|worth| worth * lead_in(LANES << (8 + worth))).sum();
    let eighths = if root.kind == kind::LOW { -honours } else { 2 * honours + 3 * lead_in(root.trumps) };
    (4 * root.node.tricks_left + 8 + eighths) / 8
}
