//! The public tables that a visitor may see.

use maud::Markup;
use whist_pages::lobby;
use whist_store::Store;
use whist_table::{OpenTable, Player, PlayerId, Refusal};

use crate::http::{Part, Refused, visitor::Visitor};

const MOST_TABLES: u32 = 30;

pub async fn rows(store: Part<Store>, visitor: Visitor) -> Result<Markup, Refused> {
    let tables = tables(&store, visitor.player.as_ref()).await?;
    Ok(lobby::rows(visitor.visit(), &tables))
}

pub async fn tables(store: &Store, viewer: Option<&Player>) -> Result<Vec<OpenTable>, Refusal> {
    let mut tables = store.open_tables(MOST_TABLES).await?;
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
