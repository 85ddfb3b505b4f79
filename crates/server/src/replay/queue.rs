//! Reviews in the making. One thread works on them, at low priority, and only while there are any.

use std::{
    collections::HashMap,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Mutex, MutexGuard},
    thread,
    time::{Duration, Instant},
};

use tokio::runtime::Handle;
use whist_pages::replay::no_such_hand;
use whist_players::review::{self, Reviewer};
use whist_rules::{Hand, Seat};
use whist_table::{Cause, MatchId, Refusal, protocol::ReviewState};

use crate::App;

const LONGEST_QUEUE: usize = 32;
/// A review that no page has asked about for this long is dropped.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(20);
const STAND_BACK_FOR: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key {
    pub table: MatchId,
    pub hand: u32,
    pub seat: Seat,
}

#[derive(Default)]
pub struct Reviews(Mutex<Queue>);

#[derive(Default)]
struct Queue {
    jobs: HashMap<Key, Job>,
    has_worker: bool,
}

struct Job {
    /// `None` while the worker has it, and once it has ended.
    reviewer: Option<Reviewer>,
    /// A [`ReviewState`] as JSON.
    state: Result<String, Refusal>,
    queued_at: Instant,
    asked_at: Instant,
}

impl Reviews {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        let mut queue = self.0.lock().expect("nothing panics under this lock");
        queue.jobs.retain(|_, job| job.asked_at.elapsed() < FORGOTTEN_AFTER);
        queue
    }

    /// How far a review has come, if it is in the queue.
    pub fn ask(&self, key: Key) -> Option<Result<String, Refusal>> {
        let mut queue = self.queue();
        let job = queue.jobs.get_mut(&key).filter(|job| job.state.is_ok());
        let Some(job) = job else { return queue.jobs.remove(&key).map(|failed| failed.state) };
        job.asked_at = Instant::now();
        Some(job.state.clone())
    }
}

impl Queue {
    /// Gives the review's state so far.
    fn add(&mut self, key: Key, reviewer: Reviewer) -> Result<String, Refusal> {
        if self.jobs.len() >= LONGEST_QUEUE && !self.jobs.contains_key(&key) {
            return Err(
                Cause::TooMany.because("Many hands are being reviewed just now. Please try again soon.")
            );
        }
        let (state, now) = (Ok(state_of(&reviewer)), Instant::now());
        let job = Job { reviewer: Some(reviewer), state, queued_at: now, asked_at: now };
        self.jobs.entry(key).or_insert(job).state.clone()
    }

    /// Reviews with nothing to show go first. After that the oldest is finished before the next goes on, so
    /// that only one solver's table is in memory.
    fn take_next(&mut self) -> Option<(Key, Reviewer)> {
        let waiting = self.jobs.iter().filter_map(|(&key, job)| {
            Some((key, (!job.reviewer.as_ref()?.review().cards.is_empty(), job.queued_at)))
        });
        let (key, _) = waiting.min_by_key(|&(_, rank)| rank)?;
        Some((key, self.jobs.get_mut(&key)?.reviewer.take()?))
    }
}

fn state_of(reviewer: &Reviewer) -> String {
    serde_json::to_string(&ReviewState::of(reviewer)).expect("a review is plain data")
}

/// Queues the review of a finished hand, and gives its state.
pub fn start(app: &Arc<App>, key: Key, hand: &Hand) -> Result<String, Refusal> {
    let reviewer = Reviewer::new(hand, key.seat).ok_or_else(no_such_hand)?;
    let mut queue = app.reviews.queue();
    if !queue.has_worker {
        let (app, runtime) = (app.clone(), Handle::current());
        thread::Builder::new()
            .name("review".into())
            .spawn(move || work(&app, &runtime))
            .map_err(|_| failed())?;
        queue.has_worker = true;
    }
    queue.add(key, reviewer)
}

fn failed() -> Refusal {
    Cause::Unavailable.because("This hand could not be reviewed.")
}

fn work(app: &Arc<App>, runtime: &Handle) {
    // Only on Linux is this the priority of one thread, and not of the whole program.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(5);
    while !app.stopping.is_cancelled() {
        if app.thinkers.is_busy() {
            thread::sleep(STAND_BACK_FOR);
            continue;
        }
        let mut queue = app.reviews.queue();
        let Some((key, mut reviewer)) = queue.take_next() else {
            queue.has_worker = false;
            return;
        };
        drop(queue);
        let stepped = panic::catch_unwind(AssertUnwindSafe(|| reviewer.step()));
        let state = stepped.map(|()| state_of(&reviewer)).map_err(|_| failed());
        let (done, goes_on) = (reviewer.is_done(), state.is_ok() && !reviewer.is_done());
        if let Some(job) = app.reviews.queue().jobs.get_mut(&key) {
            (job.state, job.reviewer) = (state.clone(), goes_on.then_some(reviewer));
        }
        if let (true, Ok(state)) = (done, state) {
            runtime.spawn(keep(app.clone(), key, state));
        }
    }
}

/// If it cannot be stored, the review stays in the queue for whoever is waiting for it.
async fn keep(app: Arc<App>, key: Key, state: String) {
    match app.store.save_review(key.table, key.hand, key.seat, review::VERSION, &state).await {
        Ok(()) => drop(app.reviews.queue().jobs.remove(&key)),
        Err(error) => tracing::warn!(%error, "a review could not be stored"),
    }
}

#[cfg(test)]
mod tests {
    use whist_rules::{Match, Preset};

    use super::*;

    fn reviewer() -> Reviewer {
        let mut game = Match::new(Preset::Classic.into(), Seat::North);
        game.deal(game.shuffle(&mut rand::rng())).unwrap();
        while let Some(seat) = game.to_play() {
            game.play(seat, game.hand().unwrap().legal_cards().lowest().unwrap()).unwrap();
        }
        Reviewer::new(game.hand().unwrap(), Seat::South).unwrap()
    }

    #[test]
    fn the_queue_is_bounded_and_newcomers_get_their_first_result_first() {
        let (mut queue, table) = (Queue::default(), MatchId::random(&mut rand::rng()));
        let key = |hand| Key { table, hand, seat: Seat::South };
        let mut begun = reviewer();
        begun.step();
        queue.add(key(0), begun).unwrap();
        for hand in 1..LONGEST_QUEUE as u32 {
            queue.add(key(hand), reviewer()).unwrap();
        }
        assert_eq!(queue.add(key(99), reviewer()).unwrap_err().cause, Cause::TooMany);
        assert!(queue.add(key(1), reviewer()).is_ok(), "a second page shares the first one's review");
        let order: Vec<_> = std::iter::from_fn(|| queue.take_next()).map(|(key, _)| key.hand).collect();
        assert_eq!((order.len(), order.last()), (LONGEST_QUEUE, Some(&0)));
    }
}
