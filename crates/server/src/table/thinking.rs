//! Computer players think here, on threads of their own, so that people are answered at once.

use std::{
    num::NonZero,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::{sync::oneshot, time::timeout};
use whist_players::{Character, Strategy};
use whist_rules::{Bid, Call, View};

/// With more searches than this waiting for each thread, unrated tables use the learned policy alone.
const BACKLOG: usize = 16;
/// How long a table waits for a move before a cheaper player makes it.
const PATIENCE: Duration = Duration::from_millis(700);
/// A rated opponent plays at full strength, so only a real stall replaces it.
const RATED_PATIENCE: Duration = Duration::from_secs(20);
/// Rated tables with searching players, for each thread: about half of what it can keep up with.
const RATED_TABLES: usize = 40;

pub struct Thinkers {
    searching: ThreadPool,
    /// Never waits behind a search.
    quick: ThreadPool,
    searches: Arc<AtomicUsize>,
    rated_tables: Arc<AtomicUsize>,
}

/// Counts itself for as long as it lives.
pub struct Counted(Arc<AtomicUsize>);

impl Counted {
    fn new(count: &Arc<AtomicUsize>) -> Counted {
        count.fetch_add(1, Ordering::Relaxed);
        Counted(count.clone())
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Ordering::Relaxed);
    }
}

/// A bid or a card, and whether a cheaper player than the one asked for chose it.
pub struct Thought {
    pub choice: Bid,
    pub fell_back: bool,
}

impl Default for Thinkers {
    fn default() -> Thinkers {
        let pool = |name: &'static str, threads: usize| {
            let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(move |_| name.into());
            builder.build().expect("threads can be started")
        };
        let spare_cores = thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
        Thinkers {
            searching: pool("search", spare_cores),
            quick: pool("quick-play", 1),
            searches: Arc::default(),
            rated_tables: Arc::default(),
        }
    }
}

impl Thinkers {
    /// A legal move for `view`, in time, whatever `character` does. Without one, the stand-in plays.
    pub async fn choose(&self, character: Option<&'static Character>, view: View, rated: bool) -> Thought {
        let searcher = character.filter(|character| character.searches()).map(Character::strategy);
        let quick = character.map_or_else(whist_players::stand_in, Character::quick_strategy);
        self.choose_between(searcher, quick, view, rated).await
    }

    pub(super) async fn choose_between(
        &self,
        searcher: Option<&'static dyn Strategy>,
        quick: &'static dyn Strategy,
        view: View,
        rated: bool,
    ) -> Thought {
        let patience = if rated { RATED_PATIENCE } else { PATIENCE };
        if let Some(searcher) = searcher.filter(|_| rated || !self.is_busy())
            && let Some(choice) = self.search(patience, move || ask(searcher, &view)).await.flatten()
        {
            return Thought { choice, fell_back: false };
        }
        let choice = run(&self.quick, patience, move || ask(quick, &view)).await.flatten();
        let last_resort = || ask(whist_players::stand_in(), &view).unwrap_or_else(|| any_legal(&view));
        Thought {
            fell_back: searcher.is_some() || choice.is_none(),
            choice: choice.unwrap_or_else(last_resort),
        }
    }

    /// Runs `job` among the searches. `None` if it fails or is not done in time.
    pub async fn search<T: Send + 'static>(
        &self,
        patience: Duration,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let _waiting = Counted::new(&self.searches);
        run(&self.searching, patience, job).await
    }

    /// Live tables are waiting for searches: any other work should stand back.
    pub fn is_busy(&self) -> bool {
        self.searches.load(Ordering::Relaxed) >= BACKLOG * self.searching.current_num_threads()
    }

    pub fn has_room_for_rated_table(&self) -> bool {
        self.rated_tables.load(Ordering::Relaxed) < RATED_TABLES * self.searching.current_num_threads()
    }

    pub fn count_rated_table(&self) -> Counted {
        Counted::new(&self.rated_tables)
    }
}

async fn run<T: Send + 'static>(
    pool: &ThreadPool,
    patience: Duration,
    job: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (answer, answered) = oneshot::channel();
    pool.spawn(move || {
        if !answer.is_closed()
            && let Ok(result) = panic::catch_unwind(AssertUnwindSafe(job))
        {
            let _ = answer.send(result);
        }
    });
    timeout(patience, answered).await.ok()?.ok()
}

fn ask(player: &dyn Strategy, view: &View) -> Option<Bid> {
    let seed = rand::random();
    if view.is_to_bid() {
        Some(player.bid(view, seed)).filter(|bid| view.legal_bids().contains(bid))
    } else {
        Some(player.play(view, seed)).filter(|&card| view.legal_cards().contains(card)).map(Bid::Card)
    }
}

fn any_legal(view: &View) -> Bid {
    view.legal_cards().lowest().map_or_else(|| view.plain_bid(Call::Low), Bid::Card)
}
