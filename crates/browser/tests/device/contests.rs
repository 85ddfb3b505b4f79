//! The daily deals and challenges, with no server.

use serde_json::json;

use crate::tab::{Tab, hands, run};

const DAY: i64 = 24 * 60 * 60 * 1000;

/// The path that an answer leads to.
fn onward(tab: &mut Tab, target: &str, form: Option<&[u8]>) -> String {
    let answer = run(tab.device.request(target, form));
    let location = answer.headers.iter().find(|(name, _)| *name == "location");
    let (_, address) = location.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(&answer.body)));
    address.strip_prefix("./?").unwrap().into()
}

/// Presses the button of a page that opens a table, and sits down there.
fn take_up(tab: &mut Tab, page: &str) -> String {
    let table = onward(tab, page, Some(b""))["/t/".len()..].to_owned();
    tab.sit(&table);
    table
}

#[test]
fn the_daily_deals_follow_from_the_date_and_are_played_once() {
    let (mut tab, mut other) = (Tab::on_new_device(1), Tab::on_new_device(2));
    let own_match = tab.start(hands(4));
    assert!(tab.text("/daily").contains("Play today's deals"));
    let table = take_up(&mut tab, "/daily");
    tab.play(20);
    tab.post(&format!("/put-away/{table}"), "");
    assert_eq!(take_up(&mut tab, "/daily"), table);
    tab.finish();
    assert_eq!(tab.text("/api/unfinished"), json!([own_match]).to_string());

    take_up(&mut other, "/daily");
    other.finish();
    assert_eq!(
        (tab.last("state")["history"].as_array().unwrap().len(), tab.now()["score"]["hands"].as_u64()),
        (4, Some(4))
    );
    assert_eq!(tab.last("state")["history"], other.last("state")["history"]);
    assert_eq!(onward(&mut tab, "/daily", Some(b"")), "/daily");
    let page = tab.text("/daily");
    assert!(
        page.contains("Friday 15 January") && page.contains("Aurora") && !page.contains("ranking"),
        "{page}"
    );
    assert!(tab.text(&format!("/t/{table}/hands/1/challenge")).contains("once the day is over"));

    let mut restored = Tab::on_new_device(3);
    restored.restore(&tab.backup());
    restored.browser.clock.set(DAY);
    assert!(onward(&mut restored, &format!("/t/{table}/hands/1/challenge"), None).starts_with("/challenge/"));
    assert_ne!(take_up(&mut restored, "/daily"), table);
    restored.finish();
    assert!(restored.text("/daily").contains("2 days in a row"));
}

#[test]
fn a_link_carries_a_hand_to_another_device_and_the_answer_back() {
    let (mut ann, mut bo) = (Tab::on_new_device(1), Tab::on_new_device(2));
    ann.post("/api/profile", json!({"name": "Ann"}).to_string());
    let table = ann.start(hands(2));
    ann.finish();
    let link = onward(&mut ann, &format!("/t/{table}/hands/2/challenge"), None);
    assert!(ann.text(&link).contains("Send this link"));

    assert!(
        bo.text(&link).contains("has sent you a hand")
            && bo.text(&format!("{link}/replay")).contains("Play the hand first")
    );
    assert!(bo.text(&link[..link.len() - 1]).contains("link is damaged"));
    assert!(
        bo.post("/challenge", "link=https://example.org/challenge/0123456789ab")
            .contains("another Whist site")
    );
    let bos = take_up(&mut bo, &link);
    bo.finish();
    assert_eq!(bo.last("state")["history"], ann.last("state")["history"]);
    assert!(bo.text(&link).contains("You and <bdi>Ann</bdi> did equally well"));
    let replay = onward(&mut bo, &format!("{link}/replay"), None);
    assert_eq!(onward(&mut bo, &format!("{link}/replay"), None), replay);
    assert!(bo.text(&format!("/api/replay/{}/2", &replay[3..15])).contains(r#""name":"Ann""#));

    let answer = onward(&mut bo, &format!("/t/{bos}/hands/2/challenge"), None);
    let page = ann.text(&answer);
    assert!(
        page.contains("You and your friend did equally well") && !page.contains("Send your play"),
        "{page}"
    );
}
