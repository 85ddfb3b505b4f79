//! The public tables that a visitor may see.

use std::{collections::HashMap, sync::Arc};

use axum::extract::State;
use maud::Markup;
use whist_pages::lobby;
use whist_table::{MatchId, OpenTable, Player, PlayerId, Refusal, Stage};

use crate::{
    App,
    http::{Refused, visitor::Visitor},
    limits::sizes::{MOST_LISTED, MOST_LISTED_OF_HOST},
    table::Attendance,
};

/// How many of the newest tables at each stage the lobby chooses from.
const CANDIDATES: [(Stage, u32); 2] = [(Stage::Waiting, 2000), (Stage::Playing, 300)];

pub async fn rows(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Markup, Refused> {
    let tables = tables(&app, visitor.player.as_ref()).await?;
    Ok(lobby::rows(visitor.visit(), &tables))
}

/// Tables where someone is present come first, then those that only another node knows about, then the deserted.
/// Within each of these the addresses take turns, each with its newest table.
fn in_fair_order(
    newest_first: Vec<(MatchId, Option<PlayerId>)>,
    attendance: impl Fn(MatchId) -> Option<Attendance>,
) -> Vec<MatchId> {
    let mut tables: Vec<_> = newest_first.into_iter().map(|(id, host)| (id, host, attendance(id))).collect();
    let absence = |seen: &Option<Attendance>| seen.map_or(1, |seen| if seen.present { 0 } else { 2 });
    tables.sort_by_key(|(_, _, seen)| absence(seen));
    let (mut of_host, mut of_address, mut ranked) = (HashMap::new(), HashMap::new(), Vec::new());
    for (id, host, seen) in tables {
        if *of_host.entry(host).and_modify(|count| *count += 1).or_insert(1) <= MOST_LISTED_OF_HOST {
            let address = seen.and_then(|seen| seen.address);
            let turn =
                address.map(|address| *of_address.entry(address).and_modify(|turn| *turn += 1).or_insert(0));
            ranked.push(((absence(&seen), turn.unwrap_or(0)), id));
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, id)| id).collect()
}

pub async fn tables(app: &App, viewer: Option<&Player>) -> Result<Vec<OpenTable>, Refusal> {
    let (store, mut ids) = (&app.store, Vec::new());
    for (stage, candidates) in CANDIDATES {
        if ids.len() < MOST_LISTED {
            ids.extend(in_fair_order(store.public_tables(stage, candidates).await?, |id| {
                app.stakes.attendance(id)
            }));
        }
    }
    ids.truncate(MOST_LISTED);
    let mut tables = store.tables(&ids).await?;
    tables.retain(|table| !table.people.is_empty());
    let Some(player) = viewer else { return Ok(tables) };
    let everyone: Vec<_> = tables.iter().flat_map(people).collect();
    // Blocks are rare, so this one query is usually the only one.
    if everyone.is_empty() || !store.blocks_between(player.id, &everyone).await? {
        return Ok(tables);
    }
    let mut welcome = Vec::new();
    for table in tables {
        if !store.blocks_between(player.id, &people(&table).collect::<Vec<_>>()).await? {
            welcome.push(table);
        }
    }
    Ok(welcome)
}

fn people(table: &OpenTable) -> impl Iterator<Item = PlayerId> {
    table.people.iter().map(|player| player.id)
}
