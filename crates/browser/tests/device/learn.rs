use serde_json::{Value, json};

use crate::tab::{Tab, hands};

fn ask(tab: &mut Tab, route: &str) -> Value {
    serde_json::from_str(&tab.text(&format!("/api/{route}"))).unwrap()
}

#[test]
fn a_lesson_and_a_puzzle_are_posed_and_remembered() {
    let mut tab = Tab::on_new_device(1);
    for page in ["/learn/first-hand", "/puzzles", "/puzzles?own", "/puzzles?principle=duck_high"] {
        assert!(tab.text(page).contains("js/learn/main.js"), "{page}");
    }
    assert!(tab.text("/learn/bridge").contains("no such lesson"));
    assert_eq!(ask(&mut tab, "lessons/first-hand")["examples"][0].as_array().unwrap().len(), 14);
    tab.post("/api/learning", json!({"lesson": "first-hand"}).to_string());
    assert!(tab.text("/learn").contains("href=\"./?/learn/grand\">Start the lesson"));

    let puzzle = ask(&mut tab, "coach/puzzle?topic=high")["puzzle"].take();
    let (id, tempting) = (puzzle["id"].as_str().unwrap(), puzzle["tempting"].as_str().unwrap());
    assert_eq!(tab.get(&format!("/api/coach/puzzles/{id}/{tempting}")).status, 200);
    tab.post("/api/learning", json!({"puzzle": id}).to_string());
    assert_ne!(ask(&mut tab, "coach/puzzle?topic=high")["puzzle"]["id"], id);
}

#[test]
fn own_mistakes_come_back_until_they_are_solved() {
    let mut tab = Tab::on_new_device(1);
    tab.start(hands(2));
    tab.finish();
    while ask(&mut tab, "review/own")["left"] != 0 {
        tab.settle();
    }
    let mut next = |missed: u64| ask(&mut tab, &format!("coach/puzzle?own&missed={missed}"));
    let (total, first) = (next(0)["total"].as_u64().unwrap(), next(0)["puzzle"].take());
    assert!(total > 1, "playing the first legal card makes mistakes");
    assert_ne!(next(1)["puzzle"]["place"], first["place"]);
    assert_eq!(next(total)["puzzle"]["place"], first["place"]);

    for solved in 0..total {
        let page = ask(&mut tab, "coach/puzzle?own");
        assert_eq!(page["solved"], solved);
        tab.post("/api/learning", json!({"mistake": page["puzzle"]["place"]}).to_string());
    }
    assert_eq!(ask(&mut tab, "coach/puzzle?own")["puzzle"], Value::Null);
}
