//! Reading a table and its people from the store.

use whist_rules::BySeat;
use whist_store::{Store, StoreError};
use whist_table::{
    MatchId, Occupant, People, Person, PlayerId, Refusal, Stage, Table,
    log::Unreadable,
    protocol::RatingInfo,
    results::{Pool, RatingNote},
};

pub async fn table(store: &Store, id: MatchId) -> Result<Table, Refusal> {
    let steps = store.steps(id, 0).await?;
    if steps.is_empty() {
        return Err(Table::not_found());
    }
    Table::from_log(id, &steps).map_err(report)
}

pub(super) fn report(error: Unreadable) -> Refusal {
    tracing::error!(%error, "a log is damaged");
    error.into()
}

/// Everyone whom `table` names.
pub async fn people(store: &Store, table: &Table) -> Result<People, StoreError> {
    let mut people = People::default();
    for (_, id) in table.people() {
        person(store, id).await?.into_iter().for_each(|person| people.learn(person));
    }
    Ok(people)
}

pub(super) async fn person(store: &Store, id: PlayerId) -> Result<Option<Person>, StoreError> {
    let Some(player) = store.player(id).await? else { return Ok(None) };
    Ok(Some(Person { player, relations: store.relations(id).await? }))
}

pub(super) async fn ratings(store: &Store, table: &Table) -> Result<BySeat<Option<RatingInfo>>, StoreError> {
    let over = table.stage() == Stage::Over;
    let changes = if over { store.rating_changes(table.id).await? } else { BySeat::default() };
    let mut ratings = BySeat::default();
    for (seat, chair) in table.occupied() {
        let (value, provisional) = match chair.occupant {
            Occupant::Computer { rating, .. } => (rating, false),
            Occupant::Person(id) => {
                let rating = store.rating(id, Pool::of(table.setup.rules)).await?;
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
