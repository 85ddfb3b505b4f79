use std::io::{Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use sha2::{Digest, Sha256};
use whist_browser::Fault;

use crate::tab::{Rows, Tab, hands};

/// One finished match, and one in its third trick.
fn played() -> (Tab, String) {
    let mut tab = Tab::on_new_device(1);
    tab.post("/account/profile", "name=%C3%85se&avatar=loon");
    tab.start(hands(2));
    tab.finish();
    let id = tab.start(hands(2));
    tab.play(2);
    (tab, id)
}

fn unpacked(file: &[u8]) -> String {
    let mut text = String::new();
    GzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

fn contents(tab: &Tab) -> Rows {
    tab.browser.rows().into_iter().filter(|(key, _)| key != "latest").collect()
}

#[test]
fn another_device_gets_exactly_what_was_stored() {
    let (mut tab, _) = played();
    let text = unpacked(&tab.backup());
    let from_windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
    for file in [tab.backup(), text.into(), from_windows.into()] {
        let mut other = Tab::on_new_device(2);
        assert_eq!(other.restore(&file), "The backup is restored. 2 matches added.");
        assert_eq!(contents(&other), contents(&tab));
    }
}

#[test]
fn a_damaged_file_changes_nothing() {
    let (mut tab, _) = played();
    let (packed, mut other) = (tab.backup(), Tab::on_new_device(2));
    let text = unpacked(&packed);
    let mut files = vec![Vec::new(), b"{}".into(), text.repeat(2).into()];
    // The first ten bytes of gzip hold a date and the like, and a text's last is the end of its last line.
    for (whole, from, spare) in [(&packed[..], 10, 0), (text.as_bytes(), 0, 1)] {
        let end = whole.len() - spare;
        for place in (from..end).step_by(end / 60).chain(end - 9..end) {
            let mut changed = whole.to_vec();
            changed[place] ^= 1;
            files.extend([changed, whole[..place].into()]);
        }
    }
    let lines: Vec<_> = text.lines().collect();
    files.extend((0..lines.len()).map(|gap| [&lines[..gap], &lines[gap + 1..]].concat().join("\n").into()));
    for (index, file) in files.iter().enumerate() {
        assert!(other.restore(file).ends_with("Nothing was changed."), "file {index}");
    }
    assert!(other.restore(text.replacen(":2}", ":3}", 1).as_bytes()).contains("newer version"));
    other.browser.fault.replace(Some(Fault::Full));
    assert!(other.restore(&packed).contains("no room left"));
    assert!(other.browser.rows().is_empty());
}

#[test]
fn a_small_file_cannot_fill_the_memory_with_one_line() {
    let mut bomb = GzEncoder::new(Vec::new(), Compression::fast());
    bomb.write_all(&[b"{\"whist_backup\":1}\n", &[b'x'; 17 << 20][..]].concat()).unwrap();
    assert!(Tab::on_new_device(1).restore(&bomb.finish().unwrap()).contains("damaged"));
}

#[test]
fn an_old_backup_undoes_no_play() {
    let (mut tab, _) = played();
    let old = tab.backup();
    tab.finish();
    tab.start(hands(2));
    let rows = tab.browser.rows();
    assert_eq!(tab.restore(&old), "The backup is restored. 2 matches already here.");
    assert_eq!(tab.browser.rows(), rows);
}

#[test]
fn a_match_that_went_on_elsewhere_is_brought_up_to_date_even_while_it_is_open() {
    let (mut tab, id) = played();
    let mut other = Tab::on_new_device(2);
    other.restore(&tab.backup());
    other.sit(&id);
    other.play(20);
    tab.sit(&id);
    let said = Tab::new(&tab.browser, 3).restore(&other.backup());
    assert_eq!(said, "The backup is restored. 1 match brought up to date. 1 match already here.");
    tab.device.refresh();
    tab.settle();
    assert_eq!(tab.now(), other.now());
    tab.finish();
    assert!(tab.results().contains("of 4 ("), "each of four hands counts once: {}", tab.results());
}

#[test]
fn a_match_that_went_two_ways_is_kept_both_ways_and_only_once() {
    let (mut tab, id) = played();
    let mut other = Tab::on_new_device(2);
    other.restore(&tab.backup());
    other.sit(&id);
    other.finish();
    tab.play(1);
    let (ours, theirs) = (tab.now(), other.backup());
    assert!(tab.restore(&theirs).ends_with("1 match played on differently here, and kept both ways."));
    assert_eq!(tab.restore(&theirs), "The backup is restored. 2 matches already here.");
    tab.sit(&id);
    assert_eq!((tab.now(), tab.results().matches("Replay").count()), (ours, 2));
}

#[test]
fn a_match_that_this_version_cannot_read_costs_only_itself() {
    let text = unpacked(&played().0.backup()).replacen("\"played\"", "\"conjured\"", 1);
    let body = &text[..text.find("{\"sha256\"").unwrap()];
    let file = format!("{body}{{\"sha256\":\"{}\"}}", hex::encode(Sha256::digest(body)));
    assert!(Tab::on_new_device(2).restore(file.as_bytes()).contains("1 match added. 1 match left out"));
}
