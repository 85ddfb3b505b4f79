//! All of a player's data, as one JSON file.

use std::{io, sync::Arc};

use axum::{body::Body, extract::State, http::header, response::IntoResponse};
use futures_util::{StreamExt, stream};
use whist_pages::download::named_record;
use whist_store::Store;
use whist_table::{Cause, MatchId, PlayerId, Refusal};

use crate::{
    App,
    http::{Refused, visitor::Visitor},
    limits::{Limit, Work},
    table::read,
};

/// The records are read one by one as the client takes them, so a long career is never in memory at once.
pub async fn download(State(app): State<Arc<App>>, visitor: Visitor) -> Result<impl IntoResponse, Refused> {
    let (player, address) = (visitor.known()?.id, visitor.arrival.address);
    app.limits.check_player(Limit::Export, player)?;
    let export = app.store.export(player).await?;
    let opening = format!("{{\"format\":1,\n\"player\":{},\n\"records\":[\n", json(&export));
    let ids: Vec<_> = export.matches.iter().map(|past| past.id).chain(export.unfinished_matches).collect();
    let records = stream::iter(ids.into_iter().enumerate()).then(move |(index, id)| {
        let (app, comma) = (app.clone(), if index == 0 { "" } else { ",\n" });
        // An error breaks the download off, so that a file with gaps is never taken for a whole one.
        async move {
            let _turn = app.limits.turn(Work::Reading, address).await;
            record(&app.store, id, player).await.map(|record| comma.to_owned() + &record)
        }
    });
    let parts = stream::iter([Ok(opening)]).chain(records).chain(stream::iter([Ok("\n]}\n".into())]));
    let headers = [
        (header::CONTENT_TYPE, "application/json"),
        (header::CONTENT_DISPOSITION, "attachment; filename=\"whist-my-data.json\""),
    ];
    Ok((headers, Body::from_stream(parts.map(|part| part.map_err(|it| io::Error::other(it.message))))))
}

async fn record(store: &Store, id: MatchId, player: PlayerId) -> Result<String, Refusal> {
    let (table, withheld) = match read::table(store, id, Some(player)).await {
        Err(refusal) if refusal.cause == Cause::Forbidden => {
            (read::opening(store, id).await?, Some(refusal.message))
        }
        table => (table?, None),
    };
    let mut record = named_record(&table, &read::people(store, &table).await?);
    if let Some(reason) = withheld {
        record.hands.clear();
        record.extra.insert("withheld".into(), reason.into());
    }
    record.extra.insert("id".into(), id.to_string().into());
    Ok(json(&record))
}

fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("an export is plain data")
}
