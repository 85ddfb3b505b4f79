//! What version 1 stored, and its backup, must open in every later version. Never write these samples again.

use serde_json::{Value, json};

use crate::tab::{Browser, Tab};

const ROWS: &str = include_str!("../stored/1.rows.json");
const BACKUP: &[u8] = include_bytes!("../stored/1.backup.jsonl.gz");
/// The record of each match, and the table in play, as they were shown then.
const SHOWN: &str = include_str!("../stored/1.shown.json");

/// Later versions may say more.
fn assert_holds(now: &Value, then: &Value) {
    match then {
        Value::Object(fields) => fields.iter().for_each(|(name, then)| assert_holds(&now[name], then)),
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()));
            items.iter().enumerate().for_each(|(index, then)| assert_holds(&now[index], then));
        }
        _ => assert_eq!(now, then),
    }
}

fn assert_whole(mut tab: Tab) {
    let shown: Value = serde_json::from_str(SHOWN).unwrap();
    for (id, record) in shown["records"].as_object().unwrap() {
        assert_holds(&serde_json::from_str(&tab.text(&format!("/t/{id}/record.json"))).unwrap(), record);
    }
    let results = tab.results();
    for figure in shown["results"].as_array().unwrap() {
        assert!(results.contains(figure.as_str().unwrap()), "{figure} in {results}");
    }
    let id = shown["in_play"].as_str().unwrap();
    assert!(tab.text("/home").contains(id));
    tab.sit(id);
    assert_holds(
        &tab.last("hello")["me"],
        &json!({"name": "Åse", "avatar": "loon", "settings": {"large_cards": true}}),
    );
    assert_holds(&tab.now()["hand"], &shown["hand"]);
    tab.finish();
}

#[test]
fn what_version_1_stored_opens() {
    assert_whole(Tab::new(&Browser::with(serde_json::from_str(ROWS).unwrap()), 9));
}

#[test]
fn a_backup_from_version_1_restores() {
    let mut tab = Tab::on_new_device(9);
    assert_eq!(tab.restore(BACKUP), "The backup is restored. 5 matches added.");
    assert_whole(tab);
}
