//! What fuzzing the record reader found.

use whist_rules::record;

const GOOD: &str = r#"{"format": 1, "rules": {"preset": "minnesota"}, "hands": []}"#;

#[test]
fn messages_are_short_and_free_of_control_codes() {
    let long = "x".repeat(5000);
    for (rules, shown) in [
        (r#""low_scoring": "lose\u001b[2J""#.to_string(), r"`lose\u{1b}[2J`"),
        (r#""pr\neset": 1"#.to_string(), r"unknown field `pr\neset`"),
        (format!(r#""{long}": 1"#), "xx…: unknown field"),
        (format!(r#""grand_lead": "{long}""#), "xx…"),
    ] {
        let text = GOOD.replace(r#""minnesota""#, &format!(r#""minnesota", {rules}"#));
        let message = record::read(&text).next().unwrap().1.unwrap_err().to_string();
        assert!(message.contains(shown) && message.len() < 700, "{message}");
        assert!(!message.contains(char::is_control), "{message:?}");
    }
}

#[test]
fn endless_nesting_is_refused_without_hiding_the_next_record() {
    let text = format!("{}\n{GOOD}", "{\"a\":[".repeat(100_000));
    let found: Vec<_> = record::read(&text).map(|(line, record)| (line, record.is_ok())).collect();
    assert_eq!(found, [(1, false), (2, true)]);
}

#[test]
fn records_cut_short_do_not_hide_the_next() {
    let text = format!("{}\n{}\n{GOOD}\n{GOOD}", &GOOD[..23], &GOOD[..GOOD.len() - 2]);
    let found: Vec<_> = record::read(&text).map(|(line, record)| (line, record.is_ok())).collect();
    assert_eq!(found, [(1, false), (2, false), (3, true), (4, true)]);
}

#[test]
fn unknown_fields_are_kept_up_to_the_limit_and_a_record_past_it_hides_no_other() {
    // The record, its format, rules, preset and hands, and the list itself, are six values.
    let with_notes = |values: usize| {
        let notes = r#"{"a":[null,true,-1,0.5,"x",{}]},"#.to_string() + &"7,".repeat(values - 15);
        GOOD.replacen('{', &format!(r#"{{"notes": [{notes}7], "#), 1)
    };
    let (full, over) = (with_notes(record::MOST_VALUES), with_notes(record::MOST_VALUES + 1));
    let found: Vec<_> = record::read(&format!("{over}\n{full}")).collect();
    let [(1, Err(refusal)), (2, Ok(record))] = &found[..] else { panic!("the limit is elsewhere") };
    assert_eq!(refusal.to_string(), "it holds more than the limit of 250000 JSON values");
    assert!(serde_json::json!(record)["notes"] == full.parse::<serde_json::Value>().unwrap()["notes"]);
}

#[test]
fn a_deep_record_that_is_cut_short_is_not_read_once_for_each_level() {
    let good = GOOD.replace('\n', " ");
    let deep = |size| format!("{}{}\n{good}", "{\"a\":[\n".repeat(60), "7,".repeat(size));
    for (size, faults) in [(10, 60), (1 << 20, 2)] {
        let found: Vec<_> = record::read(&deep(size)).collect();
        assert_eq!(found.iter().filter(|(_, record)| record.is_err()).count(), faults);
        assert!(matches!(found.last(), Some((62, Ok(_)))), "the whole record after it is still read");
    }
}
