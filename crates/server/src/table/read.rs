//! Reading a table and its people from the store.

use tokio::task::spawn_blocking;
use whist_rules::BySeat;
use whist_store::{Store, StoreError};
use whist_table::{
    Cause, ContestKind, MatchId, Occupant, People, Person, Player, PlayerId, Refusal, Stage, Table, daily,
    log::{StoredStep, Unreadable},
    protocol::RatingInfo,
    results::{Pool, RatingNote},
    session::{Place, Reply, Request, Said, Session},
};

use super::booked;
use crate::clock;

/// Replaying this many steps would hold up the moves that share the thread.
const LONG_LOG: usize = 2000;

/// Refuses a table that holds today's deals, or a duplicate round's, to a reader who may not see them yet. Whatever answers about a table
/// without calling [`table`] or [`replay`], as a cache does, must call this. A socket is the session's to refuse.
pub async fn admit(store: &Store, id: MatchId, reader: Option<PlayerId>) -> Result<(), Refusal> {
    let (contest, day, seated) = store.secrecy(id).await?;
    if contest == Some(ContestKind::DuplicateNight) {
        return booked::check_played(store, &opening(store, id).await?).await;
    }
    let Some(day) = day else { return Ok(()) };
    let own = match reader {
        Some(reader) => store.attempt(reader, day).await?,
        None => None,
    };
    daily::check_reader(day, clock::today(), reader.is_some() && reader == seated, own)
}

pub async fn table(store: &Store, id: MatchId, reader: Option<PlayerId>) -> Result<Table, Refusal> {
    replay(store, id, reader, move |log| Table::from_log(id, log)).await
}

/// A table with no hand finished, for its terms. Nothing of its first deal may be shown.
pub async fn opening(store: &Store, id: MatchId) -> Result<Table, Refusal> {
    let first = store.first_step(id).await?.ok_or_else(Table::not_found)?;
    Table::from_log(id, &[first]).map_err(report)
}

pub(super) async fn session(store: &Store, id: MatchId, place: Place) -> Result<Session, Refusal> {
    fold(store, id, move |log| Session::load(id, log, place, clock::time())).await
}

pub async fn replay<T: Send + 'static>(
    store: &Store,
    id: MatchId,
    reader: Option<PlayerId>,
    replay: impl FnOnce(&[StoredStep]) -> Result<T, Unreadable> + Send + 'static,
) -> Result<T, Refusal> {
    admit(store, id, reader).await?;
    fold(store, id, replay).await
}

async fn fold<T: Send + 'static>(
    store: &Store,
    id: MatchId,
    replay: impl FnOnce(&[StoredStep]) -> Result<T, Unreadable> + Send + 'static,
) -> Result<T, Refusal> {
    let log = store.steps(id, 0).await?;
    match log.len() {
        0 => Err(Table::not_found()),
        1..LONG_LOG => replay(&log).map_err(report),
        _ => spawn_blocking(move || replay(&log)).await.expect("replaying does not panic").map_err(report),
    }
}

pub(super) fn report(error: Unreadable) -> Refusal {
    tracing::error!(%error, "a log is damaged");
    error.into()
}

/// The names and pictures of everyone whom `table` names.
pub async fn people(store: &Store, table: &Table) -> Result<People, StoreError> {
    let (ids, mut people) = (table.named().collect::<Vec<_>>(), People::default());
    let players = store.players(&ids).await?.into_iter();
    let mut all = players.map(|player| Person { player, relations: Vec::new() }).collect();
    booked::name_members(store, table, &ids, &mut all).await?;
    all.into_iter().for_each(|person| _ = people.learn(person));
    Ok(people)
}

pub(super) async fn player(store: &Store, id: PlayerId) -> Result<Player, Refusal> {
    store.player(id).await?.ok_or_else(|| Cause::Forbidden.because("Please sign in again."))
}

/// Answers any request but an append.
pub(super) async fn answer(store: &Store, table: &Table, request: Request) -> Result<Reply, Refusal> {
    Ok(match request {
        Request::Append(_) => unreachable!("the driver appends"),
        Request::Steps { from } => Reply::Steps(store.steps(table.id, from).await?),
        Request::Invitation => Reply::Invitation(store.reserve_invitation().await?),
        Request::Ratings => Reply::Ratings(ratings(store, table).await?),
        Request::Chat { after } => {
            let lines = store.chat(table.id, after).await?.into_iter();
            Reply::Chat(
                lines.map(|line| Said { id: line.id, player: line.player, text: line.text }).collect(),
            )
        }
        Request::People(ids) => {
            let mut people = Vec::new();
            for &id in ids.iter().filter(|id| id.awaited_member().is_none()) {
                let Some(player) = store.player(id).await? else { continue };
                people.push(Person { player, relations: store.relations(id).await? });
            }
            booked::name_members(store, table, &ids, &mut people).await?;
            Reply::People(people)
        }
    })
}

async fn ratings(store: &Store, table: &Table) -> Result<BySeat<Option<RatingInfo>>, StoreError> {
    let over = table.stage() == Stage::Over;
    let changes = if over { store.rating_changes(table.id).await? } else { BySeat::default() };
    let mut ratings = BySeat::default();
    for (seat, chair) in table.occupied() {
        let (value, provisional) = match chair.occupant {
            Occupant::Computer { rating, .. } => (rating, false),
            Occupant::Person(id) => {
                let rating = store.rating(id, Pool::of(table.terms.rules)).await?;
                (rating.value, rating.provisional)
            }
        };
        let change = changes[seat].as_ref().filter(|_| chair.person().is_some());
        ratings[seat] = Some(RatingInfo {
            value: change.map_or(value, |change| change.after).round() as i32,
            provisional,
            change: change.map(|change| (change.after.round() - change.before.round()) as i32),
            note: change.and_then(|change| change.note).map(RatingNote::explain),
        });
    }
    Ok(ratings)
}
