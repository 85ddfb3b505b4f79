//! Reviews in the making. One thread works on them, at low priority, and only while there are any.
//! Every other step of it goes to the hands that wait for their findings.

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

use crate::{
    App,
    learning::judge_further,
    limits::{Address, Held, Limits, Share, Who, sizes::MOST_REVIEWS},
    table::stand_back,
};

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
    /// The review that is being finished, and its round.
    current: Option<Key>,
    round: u64,
}

struct Job {
    /// `None` while the worker has it, and once it has ended.
    reviewer: Option<Reviewer>,
    /// A [`ReviewState`] as JSON.
    state: Result<String, Refusal>,
    address: Address,
    /// Each address has one review in a round.
    round: u64,
    _share: Held,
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
    fn add(&mut self, key: Key, reviewer: Reviewer, who: Who, limits: &Limits) -> Result<String, Refusal> {
        if let Some(job) = self.jobs.get(&key) {
            return job.state.clone();
        }
        if self.jobs.len() >= MOST_REVIEWS {
            return Err(Cause::TooMany.because(format!(
                "Many hands are being reviewed just now: the limit is {MOST_REVIEWS}. Please try again soon."
            )));
        }
        let (state, now, address) = (Ok(state_of(&reviewer)), Instant::now(), who.address);
        let neighbours = self.jobs.values().filter(|job| job.address == address);
        let round = neighbours.map(|job| job.round + 1).fold(self.round, u64::max);
        let (_share, reviewer) = (limits.hold(Share::Review, who)?, Some(reviewer));
        let job = Job { reviewer, state, address, round, _share, queued_at: now, asked_at: now };
        self.jobs.entry(key).or_insert(job).state.clone()
    }

    /// Reviews with nothing to show go first. After that each is finished before the next goes on, so that
    /// only one solver's table is in memory.
    fn take_next(&mut self) -> Option<(Key, Reviewer)> {
        let waiting = self.jobs.iter().filter_map(|(&key, job)| {
            let begun = !job.reviewer.as_ref()?.review().cards.is_empty();
            Some((key, (begun, Some(key) != self.current, job.round, job.queued_at)))
        });
        let (key, (begun, _, round, _)) = waiting.min_by_key(|&(_, rank)| rank)?;
        if begun {
            (self.current, self.round) = (Some(key), round);
        }
        Some((key, self.jobs.get_mut(&key)?.reviewer.take()?))
    }
}

fn state_of(reviewer: &Reviewer) -> String {
    serde_json::to_string(&ReviewState::of(reviewer)).expect("a review is plain data")
}

/// Queues the review of a finished hand, and gives its state.
pub fn start(app: &Arc<App>, key: Key, who: Who, hand: &Hand) -> Result<String, Refusal> {
    let reviewer = Reviewer::new(hand, key.seat).ok_or_else(no_such_hand)?;
    let state = app.reviews.queue().add(key, reviewer, who, &app.limits)?;
    wake(app).map(|()| state)
}

/// Starts the thread, unless it is at work.
pub fn wake(app: &Arc<App>) -> Result<(), Refusal> {
    let mut queue = app.reviews.queue();
    if !queue.has_worker {
        let (app, runtime) = (app.clone(), Handle::current());
        thread::Builder::new()
            .name("review".into())
            .spawn(move || work(&app, &runtime))
            .map_err(|_| failed())?;
        queue.has_worker = true;
    }
    Ok(())
}

fn failed() -> Refusal {
    Cause::Unavailable.because("This hand could not be reviewed.")
}

fn work(app: &Arc<App>, runtime: &Handle) {
    stand_back();
    let mut judging = None;
    while !app.stopping.is_cancelled() {
        if app.thinkers.is_busy() {
            thread::sleep(STAND_BACK_FOR);
            continue;
        }
        judging = judge_further(app, runtime, judging);
        let mut queue = app.reviews.queue();
        let Some((key, mut reviewer)) = queue.take_next() else {
            if judging.is_some() || app.docket.has_work() {
                continue;
            }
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
    fn newcomers_get_their_first_result_first_and_addresses_take_turns() {
        let (mut queue, limits, table) =
            (Queue::default(), Limits::default(), MatchId::random(&mut rand::rng()));
        let mut add = |hand, reviewer, address| {
            queue.add(Key { table, hand, seat: Seat::South }, reviewer, Who::numbered(None, address), &limits)
        };
        let mut begun = reviewer();
        begun.step();
        add(0, begun, 9).unwrap();
        for hand in 1..=250 {
            add(hand, reviewer(), 1).unwrap();
        }
        assert!(add(251, reviewer(), 1).unwrap_err().message.contains("250 for one address"));
        assert!(add(1, reviewer(), 1).is_ok(), "a second page shares the first one's review");
        for hand in 251..MOST_REVIEWS as u32 {
            add(hand, reviewer(), 2 + (hand % 4) as u8).unwrap();
        }
        assert!(add(5000, reviewer(), 8).unwrap_err().message.contains("the limit is 1000"));
        let order: Vec<_> = std::iter::from_fn(|| queue.take_next()).map(|(key, _)| key.hand).collect();
        assert_eq!((&order[..6], order.last()), (&[1, 251, 252, 253, 254, 2][..], Some(&0)));
    }
}
