//! Files for a player to keep.

use whist_rules::Record;
use whist_table::{People, Table};

pub struct Download {
    /// Needs no escaping in a header.
    pub name: String,
    pub media_type: &'static str,
    pub text: String,
}

/// The table's public record, with who played and when.
pub fn named_record(table: &Table, people: &People) -> Record {
    let names = table.chairs.clone().map(|chair| chair.map(|chair| people.face(&chair.occupant).0));
    let computers: Vec<_> =
        table.occupied().filter(|(_, chair)| chair.person().is_none()).map(|(seat, _)| seat).collect();
    let mut record = table.record();
    record.extra.extend([
        ("names".into(), serde_json::json!(names)),
        ("computers".into(), serde_json::json!(computers)),
        ("opened_at_ms".into(), table.opened_at.into()),
    ]);
    record
}

pub fn record(table: &Table, people: &People) -> Download {
    let json = serde_json::to_string(&named_record(table, people)).expect("a record is plain data");
    Download { name: format!("whist-{}.json", table.id), media_type: "application/json", text: json + "\n" }
}
