//! Files for a player to keep.

use serde_json::{Value, json};
use whist_rules::{BySeat, Record, Seat};
use whist_table::{Occupant, People, Table};

pub struct Download {
    /// Needs no escaping in a header.
    pub name: String,
    pub media_type: &'static str,
    pub text: String,
}

/// The table's public record, with who played and when. A hand that others played names them itself.
pub fn named_record(table: &Table, people: &People) -> Record {
    let (mut record, players) = (table.record(), table.players_of_match());
    record.extra.extend(credits(table, &players, people));
    record.extra.insert("opened_at_ms".into(), table.opened_at.into());
    for (index, hand) in record.hands.iter_mut().enumerate() {
        let its_own = table.players_of_hand(index);
        if its_own != players {
            hand.extra.extend(credits(table, &its_own, people));
        }
    }
    record
}

fn credits(table: &Table, players: &BySeat<Option<Occupant>>, people: &People) -> [(String, Value); 2] {
    let names = BySeat::from_fn(|seat| Some(table.face(people, players, seat)?.0));
    let is_computer = |&seat: &Seat| players[seat].as_ref().is_some_and(|player| player.person().is_none());
    let computers: Vec<_> = Seat::ALL.into_iter().filter(is_computer).collect();
    [("names".into(), json!(names)), ("computers".into(), json!(computers))]
}

pub fn record(table: &Table, people: &People) -> Download {
    let json = serde_json::to_string(&named_record(table, people)).expect("a record is plain data");
    Download { name: format!("whist-{}.json", table.id), media_type: "application/json", text: json + "\n" }
}
