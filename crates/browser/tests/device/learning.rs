use serde_json::{Value, json};
use whist_browser::Fault;

use crate::tab::{Tab, hands};

fn stored(tab: &Tab) -> Value {
    tab.browser.rows().get("learning").map_or(Value::Null, |row| serde_json::from_str(row).unwrap())
}

/// Asks as a page does, and lets the worker finish.
fn judge(worker: &mut Tab, route: &str) -> String {
    let answer = worker.text(route);
    worker.settle();
    answer
}

#[test]
fn the_reviews_worker_judges_hands_and_a_backup_keeps_what_was_learnt() {
    let mut tab = Tab::on_new_device(1);
    let (id, mut worker) = (tab.start(hands(2)), Tab::new(&tab.browser, 2));
    tab.finish();
    let review = format!("/t/{id}/review");
    assert!(tab.text(&review).contains("data-left=\"2\"") && !tab.text(&review).contains("Well played"));
    tab.settle();
    assert_eq!(stored(&tab), Value::Null, "the table's worker judges nothing");

    tab.browser.fault.replace(Some(Fault::Full));
    assert_eq!(judge(&mut worker, "/api/review/own"), r#"{"left":2}"#);
    assert!(worker.text("/api/review/own").contains("no room left"));
    tab.browser.fault.take();
    assert_eq!(judge(&mut worker, &format!("/api/review/own/{id}")), r#"{"left":2}"#);
    assert_eq!(worker.text("/api/review/own"), r#"{"left":0}"#);

    let learnt = stored(&tab);
    let hand =
        learnt["hands"].as_array().unwrap().iter().find(|hand| hand["mistakes"][0].is_object()).unwrap();
    assert!(tab.text(&review).contains("&amp;from=match") && !tab.text(&review).contains("data-left"));
    assert!(
        tab.results().contains("In your last 2 hands") && tab.results().contains("Try my mistakes again")
    );

    let older = tab.backup();
    let place = json!({"table": id, "hand": hand["hand"], "index": hand["mistakes"][0]["index"]});
    for mark in [json!({"mistake": place}), json!({"lesson": "low"})] {
        assert_eq!(tab.post("/api/learning", mark.to_string()), "null");
    }
    let mut other = Tab::on_new_device(3);
    other.post("/api/learning", r#"{"lesson":"high"}"#);
    other.restore(&tab.backup());
    other.restore(&older);
    assert_eq!(stored(&other)["lessons"], json!(["high", "low"]));
    assert_eq!(stored(&other)["hands"], stored(&tab)["hands"]);
    assert_eq!(stored(&other).to_string().matches("\"solved\":true").count(), 1);
}

#[test]
fn findings_follow_a_match_that_is_kept_both_ways() {
    let mut tab = Tab::on_new_device(1);
    let id = tab.start(hands(1));
    let mut other = Tab::on_new_device(2);
    other.restore(&tab.backup());
    other.sit(&id);
    other.finish();
    judge(&mut other, "/api/review/own");
    tab.play(1);
    assert!(tab.restore(&other.backup()).contains("kept both ways"));
    let branch = stored(&tab)["hands"][0]["table"].clone();
    assert!(branch.is_string() && branch != id);
    assert_eq!(tab.text("/api/review/own"), r#"{"left":0}"#);
}
