use serde_json::{Value, json};
use whist_browser::Fault;

use crate::tab::{Browser, Tab, hands, run};

#[test]
fn whatever_has_been_shown_is_stored() {
    let mut tab = Tab::on_new_device(1);
    let id = tab.start(json!({"preset": "minnesota", "target": 50}));
    for _ in 0..40 {
        tab.play(1);
        let mut reopened = Tab::new(&Browser::with(tab.browser.rows()), 2);
        assert_eq!(reopened.get("/").headers, [("location", format!("./?/t/{id}"))]);
        reopened.sit(&id);
        assert_eq!(reopened.now(), tab.now());
    }
    assert!(tab.browser.rows().contains_key(&format!("log/{id}/00002")), "the log has filled two rows");
}

#[test]
fn a_move_that_cannot_be_stored_is_not_shown() {
    let mut tab = Tab::on_new_device(1);
    tab.start(hands(1));
    let (before, rows) = (tab.now(), tab.browser.rows());
    tab.browser.fault.replace(Some(Fault::Full));
    tab.send(tab.next_move().unwrap());
    tab.settle();
    assert!(tab.last("error")["message"].as_str().unwrap().contains("no room left"));
    assert_eq!((tab.now(), tab.browser.rows()), (before, rows));
    assert!(Tab::on_new_device(2).restore(&tab.backup()).contains("1 match added"), "a backup needs no room");
    tab.browser.fault.take();
    tab.finish();
}

#[test]
fn a_tab_that_slept_through_another_taking_the_seat_changes_nothing() {
    let mut first = Tab::on_new_device(1);
    let id = first.start(hands(1));
    let mut second = Tab::new(&first.browser, 2);
    second.sit(&id);
    second.play(2);
    let rows = first.browser.rows();
    first.send(first.next_move().unwrap());
    first.settle();
    assert!(!first.last("replaced").is_null());
    assert_eq!(first.browser.rows(), rows);
    second.finish();
}

#[test]
fn an_old_build_leaves_newer_data_alone() {
    let mut tab = Tab::on_new_device(1);
    tab.start(hands(1));
    tab.browser.rows.borrow_mut().insert("format".into(), "2".into());
    let rows = tab.browser.rows();
    tab.send(tab.next_move().unwrap());
    tab.settle();
    assert!(tab.last("error").to_string().contains("newer version"));
    assert!(tab.post("/api/settings", "{}").contains("newer version"));
    assert!(tab.text("/home").contains("newer version"));
    assert_eq!(tab.browser.rows(), rows);
}

#[test]
fn storage_that_is_cleared_during_a_hand_is_reported() {
    let mut tab = Tab::on_new_device(1);
    tab.start(hands(1));
    tab.browser.rows.take();
    tab.send(tab.next_move().unwrap());
    tab.settle();
    assert!(tab.last("error").to_string().contains("cleared") && tab.browser.rows().is_empty());
}

#[test]
fn a_match_that_cannot_be_read_does_not_lock_the_player_out() {
    let mut tab = Tab::on_new_device(1);
    let id = tab.start(hands(1));
    let key = format!("log/{id}/00000");
    tab.browser.rows.borrow_mut().entry(key).and_modify(|row| *row = row.replace("dealt", "conjured"));
    assert!(tab.text(&format!("/t/{id}")).contains("Go to the first page"));
    assert!(tab.text("/home").contains("Play the computer"));
}

#[test]
fn results_add_up_and_the_first_page_reads_no_finished_match() {
    let mut tab = Tab::on_new_device(1);
    let (mut won, mut costs) = (0, Vec::new());
    for _ in 0..21 {
        tab.start(hands(1));
        tab.finish();
        won += u32::from(tab.now()["score"]["winner"] == "NS");
        tab.browser.bytes_read.take();
        assert!(tab.text("/").contains("Play the computer"));
        costs.push(tab.browser.bytes_read.get());
    }
    assert!(costs[20] < costs[0] + 100, "{costs:?}");
    let results = tab.results();
    assert!(won > 0 && results.contains(&format!("Matches won {won} of 21")), "{results}");
    assert!(
        results.contains(&format!("Hands won {won} of 21")) && results.contains(&format!("Pip 21 {won}"))
    );
    assert_eq!(results.matches("Replay").count(), 20);
    assert!(tab.text("/players/1").contains("./?/players/1?before=1\""));
    assert_eq!(tab.text("/players/1?before=1").matches("Replay").count(), 1);
}

#[test]
fn hints_take_backs_reviews_and_rematches_work() {
    let mut tab = Tab::on_new_device(1);
    let id = tab.start(hands(1));
    let before = tab.now()["hand"]["plays"].clone();
    tab.play(1);
    for action in ["take_back", "hint"] {
        tab.send(json!({"type": action}));
        tab.settle();
    }
    assert_eq!(tab.now()["hand"]["plays"], before);
    let hint = tab.last("hint");
    assert!(hint["reason"].is_string());
    let spot = json!({"table": id, "hand": 1, "index": before.as_array().unwrap().len()});
    let comparison = json!({"spot": spot, "better": hint["choice"], "other": hint["choice"]}).to_string();
    let shown = tab.post("/api/coach/show-me", &comparison);
    assert!(shown.contains("\"better_on\":0"), "{shown}");
    tab.finish();
    assert_eq!(tab.post("/api/coach/show-me", &comparison), shown);
    let judged = tab.post("/api/coach/judge", json!({"spot": spot, "card": hint["choice"]}).to_string());
    assert!(judged.contains("\"verdict\""), "{judged}");

    let review = format!("/api/review/{id}/1/S");
    assert!(tab.text(&review).contains("\"done\":false"));
    tab.settle();
    let stored: Value = serde_json::from_str(&Tab::new(&tab.browser, 2).text(&review)).unwrap();
    assert_eq!((&stored["done"], stored["review"]["cards"].as_array().unwrap().len()), (&json!(true), 13));

    tab.send(json!({"type": "play_again"}));
    tab.settle();
    let next = tab.last("goto")["table"].as_str().unwrap().to_string();
    tab.sit(&next);
    assert!(next != id && tab.next_move().is_some());
}

#[test]
fn a_match_is_continued_until_it_is_put_away() {
    let mut tab = Tab::on_new_device(1);
    for _ in 0..2 {
        tab.post("/play", "kind=computer&key=one-tap");
    }
    let [id]: [String; 1] = serde_json::from_str(&tab.text("/api/unfinished")).unwrap();
    assert!(tab.text("/home").contains("0, in the first hand") && tab.text("/rules").contains(&id));
    tab.post(&format!("/put-away/{id}"), "");
    assert!(tab.text("/").contains("Play the computer") && !tab.text("/home").contains(&id));
}

#[test]
fn a_change_of_one_setting_keeps_the_others() {
    let mut tab = Tab::on_new_device(1);
    tab.post("/api/settings", r#"{"large_cards": true}"#);
    assert!(
        Tab::new(&tab.browser, 2)
            .post("/api/settings", r#"{"muted": true}"#)
            .contains(r#""large_cards":true"#)
    );
}

#[test]
fn a_wary_start_still_finishes_the_match() {
    let mut tab = Tab::on_new_device(1);
    tab.device.be_wary();
    tab.start(hands(1));
    tab.finish();
    assert!(!tab.now()["score"]["winner"].is_null());
}

#[test]
fn what_needs_a_server_is_refused() {
    let mut tab = Tab::on_new_device(1);
    for form in ["kind=friends", "kind=open", "kind=quick", "kind=computer&rated=true"] {
        assert!(tab.post("/play", form).contains("needs a server"), "{form}");
    }
    assert!(tab.post("/account/profile", "name=").contains("Please enter a name."));
    run(tab.device.connect(1, "nonsense", 1, false));
    assert_eq!(tab.last("error")["cause"], "not_found");
    assert!(tab.browser.rows().is_empty());
}

/// Whatever is added to a shared page must work here too, or not be offered.
#[test]
fn every_link_leads_to_a_page() {
    let mut tab = Tab::on_new_device(1);
    tab.start(hands(1));
    tab.finish();
    tab.start(hands(1));
    let mut targets = vec!["/home".to_string()];
    let mut next = 0;
    while let Some(target) = targets.get(next).cloned() {
        let page = tab.get(&target);
        assert_eq!(page.status, 200, "{target}");
        for link in String::from_utf8_lossy(&page.body).split("href=\"./?").skip(1) {
            let link = link.split(['"', '#']).next().unwrap().to_string();
            if !targets.contains(&link) {
                targets.push(link);
            }
        }
        next += 1;
    }
    assert!(targets.len() > 10, "{targets:?}");
}
