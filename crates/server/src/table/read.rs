//! Reading a table and its people from the store.

use whist_rules::BySeat;
use whist_store::{Store, StoreError};
use whist_table::{
    Cause, MatchId, Occupant, People, Person, Player, PlayerId, Refusal, Stage, Table,
    log::{StoredStep, Unreadable},
    protocol::RatingInfo,
    results::{Pool, RatingNote},
    session::{Place, Reply, Request, Said, Session},
};

use crate::clock;

pub async fn table(store: &Store, id: MatchId) -> Result<Table, Refusal> {
    Table::from_log(id, &log(store, id).await?).map_err(report)
}

pub(super) async fn session(store: &Store, id: MatchId, place: Place) -> Result<Session, Refusal> {
    Session::load(id, &log(store, id).await?, place, clock::time()).map_err(report)
}

async fn log(store: &Store, id: MatchId) -> Result<Vec<StoredStep>, Refusal> {
    Some(store.steps(id, 0).await?).filter(|steps| !steps.is_empty()).ok_or_else(Table::not_found)
}

pub(super) fn report(error: Unreadable) -> Refusal {
    tracing::error!(%error, "a log is damaged");
    error.into()
}

/// The names and pictures of everyone whom `table` names.
pub async fn people(store: &Store, table: &Table) -> Result<People, StoreError> {
    let mut people = People::default();
    for player in store.players(&table.named().collect::<Vec<_>>()).await? {
        people.learn(Person { player, relations: Vec::new() });
    }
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
            for id in ids {
                let Some(player) = store.player(id).await? else { continue };
                people.push(Person { player, relations: store.relations(id).await? });
            }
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
