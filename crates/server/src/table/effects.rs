use whist_store::{AppendError, Store};
use whist_table::{
    Table,
    effects::effects,
    log::{self as event, Event, Step},
};

/// Commits `events`, which take the table from `before` to `after`.
pub async fn append(
    store: &Store,
    before: &Table,
    events: &[Event],
    after: &Table,
    at: i64,
) -> Result<(), AppendError> {
    let effects = effects(before, events, after);
    store
        .append(Step { match_id: before.id, seq: before.seq, at, body: event::encode(events), effects })
        .await
}
