use serde_json::{Value, json};

use crate::tab::Tab;

fn next(tab: &mut Tab) -> Value {
    serde_json::from_str(&tab.text("/api/ladder")).unwrap()
}

/// Plays a match of one hand, and says whether it was won.
fn wins(tab: &mut Tab, mut wish: Value) -> bool {
    (wish["kind"], wish["rules"]) = ("computer".into(), crate::tab::hands(1));
    let created: Value = serde_json::from_str(&tab.post("/api/tables", wish.to_string())).unwrap();
    tab.sit(created["id"].as_str().unwrap());
    tab.finish();
    tab.now()["score"]["winner"] == "NS"
}

#[test]
fn only_a_win_on_shuffled_cards_leads_up_the_ladder() {
    let mut tab = Tab::on_new_device(1);
    let computers = next(&mut tab)["computers"].clone();
    let deal = "S:AKQJ.AKQ.AKQ.AKQ T98.JT98.JT9.JT9 765.765.8765.876 432.432.432.5432";
    let practice = json!({"from": "deal", "deal": deal, "dealer": "S", "seat": "S"});
    assert!(wins(&mut tab, json!({"computers": computers, "practice": practice})));
    let mut is_won = false;
    while !is_won {
        assert_eq!(next(&mut tab)["name"], "Pip");
        is_won = wins(&mut tab, json!({"computers": computers}));
    }
    assert_eq!(next(&mut tab)["name"], "Bruno");
    let page = tab.text("/ladder");
    assert!(page.contains("1 of 8 beaten") && page.contains(">Play Bruno<"), "{page}");
}
