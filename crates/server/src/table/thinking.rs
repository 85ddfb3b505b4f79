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
use tokio::{
    sync::{Mutex, oneshot},
    time::timeout,
};
use whist_players::{Character, Strategy, coach};
use whist_rules::Move;
use whist_table::Question;

/// With more searches than this waiting for each thread, unrated tables use the learned policy alone.
const BACKLOG: usize = 16;
/// How long a table waits for a move before a cheaper player makes it.
const PATIENCE: Duration = Duration::from_millis(700);
/// A rated opponent plays at full strength, so only a real stall replaces it.
const RATED_PATIENCE: Duration = Duration::from_secs(20);
pub const HINT_PATIENCE: Duration = Duration::from_secs(10);
const COACH_PATIENCE: Duration = Duration::from_secs(30);

pub struct Thinkers {
    searching: ThreadPool,
    /// Never waits behind a search.
    quick: ThreadPool,
    /// Its searches are long, and no move may wait behind one.
    coaching: ThreadPool,
    searches: Arc<AtomicUsize>,
    /// Rated matches and contests that have no place share one search at a time.
    slow_lane: Mutex<()>,
}

/// Counts itself for as long as it lives.
struct Counted(Arc<AtomicUsize>);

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
    pub choice: Move,
    pub fell_back: bool,
}

impl Thinkers {
    /// By default, searches get a thread for each core but one.
    pub fn new(search_threads: Option<NonZero<usize>>) -> Thinkers {
        let pool = |name: &'static str, threads: usize| {
            let builder = ThreadPoolBuilder::new().num_threads(threads).thread_name(move |_| name.into());
            builder.build().expect("threads can be started")
        };
        let spare_cores = thread::available_parallelism().map_or(1, NonZero::get).saturating_sub(1).max(1);
        let coaching = pool("coach", 1);
        coaching.spawn(stand_back);
        Thinkers {
            searching: pool("search", search_threads.map_or(spare_cores, NonZero::get)),
            quick: pool("quick-play", 1),
            coaching,
            searches: Arc::default(),
            slow_lane: Mutex::default(),
        }
    }

    /// A legal move, in time, whatever the seat's character does. A table that has no share of the searches
    /// waits for one if it is rated or a contest, and otherwise does without.
    pub async fn choose(&self, question: Question, has_share: bool) -> Thought {
        let searcher = question.character.filter(|character| character.searches()).map(Character::strategy);
        let quick = question.character.map_or_else(whist_players::stand_in, Character::quick_strategy);
        let _turn = match searcher {
            Some(_) if !has_share && (question.rated || question.exact) => Some(self.slow_lane.lock().await),
            Some(_) if !has_share => {
                return Thought { fell_back: true, ..self.choose_between(None, quick, question).await };
            }
            _ => None,
        };
        self.choose_between(searcher, quick, question).await
    }

    async fn choose_between(
        &self,
        searcher: Option<&'static dyn Strategy>,
        quick: &'static dyn Strategy,
        question: Question,
    ) -> Thought {
        let patience = match question {
            Question { exact: true, .. } => Duration::MAX,
            Question { rated: true, .. } => RATED_PATIENCE,
            _ => PATIENCE,
        };
        if let Some(searcher) = searcher.filter(|_| question.rated || question.exact || !self.is_busy())
            && let Some(choice) = self.search(patience, move || question.put_to(searcher)).await.flatten()
        {
            return Thought { choice, fell_back: false };
        }
        let choice = run(&self.quick, patience, move || question.put_to(quick)).await.flatten();
        Thought {
            fell_back: searcher.is_some() || choice.is_none(),
            choice: choice.unwrap_or_else(|| question.last_resort()),
        }
    }

    pub async fn hint(&self, question: Question) -> Option<coach::Hint> {
        self.search(HINT_PATIENCE, move || coach::hint(&question.view, question.seed)).await
    }

    /// `None` if `job` fails or is not done in time.
    pub async fn coach<T: Send + 'static>(&self, job: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        run(&self.coaching, COACH_PATIENCE, job).await
    }

    /// Runs `job` among the searches. `None` if it fails or is not done in time.
    async fn search<T: Send + 'static>(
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

    pub fn search_threads(&self) -> usize {
        self.searching.current_num_threads()
    }
}

/// Puts this thread behind those that live tables need.
pub fn stand_back() {
    // Only on Linux is this the priority of one thread, and not of the whole program.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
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

#[cfg(test)]
mod tests {
    use whist_rules::{Bid, Card, Match, Preset, Seat, View};

    use super::*;

    #[derive(Clone, Copy)]
    enum Broken {
        Crashes,
        Cheats,
        Stalls,
    }

    impl Strategy for Broken {
        fn bid(&self, view: &View, seed: u64) -> Bid {
            Bid::Card(self.play(view, seed))
        }

        fn play(&self, view: &View, _: u64) -> Card {
            match self {
                Broken::Crashes => panic!("a bug in a computer player"),
                Broken::Cheats => {}
                Broken::Stalls => std::thread::sleep(Duration::from_secs(3600)),
            }
            view.unseen().lowest().unwrap()
        }
    }

    #[tokio::test]
    async fn without_a_share_a_rated_table_still_searches_and_an_unrated_one_does_not() {
        let mut game = Match::new(Preset::Classic.into(), Seat::North);
        game.deal(game.shuffle(&mut rand::rng())).unwrap();
        let (view, character) = (game.view(Seat::East).unwrap(), whist_players::character("aurora"));
        for rated in [false, true] {
            let thought = Thinkers::new(None)
                .choose(Question { position: 1, view, seed: 1, character, rated, exact: false }, false)
                .await;
            assert!(thought.fell_back != rated && view.allows(thought.choice));
        }
    }

    #[tokio::test]
    async fn a_contest_waits_for_its_own_player_however_busy_the_threads_are() {
        let mut game = Match::new(Preset::Classic.into(), Seat::North);
        game.deal(game.shuffle(&mut rand::rng())).unwrap();
        let (view, thinkers) = (game.view(Seat::East).unwrap(), Thinkers::new(NonZero::new(1)));
        let _backlog: Vec<_> = (0..BACKLOG).map(|_| Counted::new(&thinkers.searches)).collect();
        for pool in [&thinkers.searching, &thinkers.quick] {
            pool.spawn(|| thread::sleep(2 * PATIENCE));
        }
        let asked = [("aurora", true), ("aurora", false), ("otto", true)].map(async |(name, has_share)| {
            let character = whist_players::character(name);
            let question = Question { position: 1, view, seed: 1, character, rated: false, exact: true };
            let thought = thinkers.choose(question, has_share).await;
            assert!(!thought.fell_back && Some(thought.choice) == question.put_to(question.strategy()));
        });
        futures_util::future::join_all(asked).await;
    }

    #[tokio::test]
    async fn a_broken_computer_player_is_replaced_by_a_legal_move() {
        for preset in [Preset::Minnesota, Preset::Classic] {
            let mut game = Match::new(preset.into(), Seat::North);
            game.deal(game.shuffle(&mut rand::rng())).unwrap();
            let view = game.view(Seat::East).unwrap();
            let question =
                Question { position: 1, view, seed: 1, character: None, rated: false, exact: false };
            let thinkers = Thinkers::new(None);
            for broken in [&Broken::Crashes, &Broken::Cheats, &Broken::Stalls] {
                let thought = thinkers.choose_between(Some(broken), broken, question).await;
                assert!(thought.fell_back && view.allows(thought.choice));
            }
        }
    }
}
