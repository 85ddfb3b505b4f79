//! Holds the manual to the code. `UPDATE_DOCS=1 cargo test --workspace --lib manual` writes its tables.

use std::{
    env, fs,
    path::{Path, PathBuf},
    time::Duration,
};

use whist_club::limits as club;
use whist_pages::deal_reader::{MOST_BYTES, MOST_DEALS};
use whist_store::{MOST_CHAT_LINES, password};
use whist_table::{
    Name, challenge::LONGEST_CODE, group, learning, protocol::LONGEST_LINE, session::LONGEST_LOG,
};

use super::{rates::RATES, shares::SHARES, sizes::*};

fn file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn count(number: usize) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", count(number / 1000), number % 1000) }
}

fn size(bytes: usize) -> String {
    if bytes < 1 << 20 { format!("{} KiB", bytes >> 10) } else { format!("{} MiB", bytes >> 20) }
}

fn time(time: Duration) -> String {
    if time.as_secs() == 0 { format!("{} ms", time.as_millis()) } else { format!("{} s", time.as_secs_f64()) }
}

fn row(cells: &[&str]) -> String {
    let cells = cells.join(" | ");
    format!("| {}{} |\n", cells[..1].to_uppercase(), &cells[1..])
}

fn rates() -> String {
    let listed = RATES.iter().map(|rate| (rate.what, rate.each, (rate.at_once, rate.milliseconds)));
    let rows = listed.chain([("commands", "socket", MOST_COMMANDS)]).map(|(what, each, (at_once, every))| {
        row(&[what, each, &count(at_once as usize), &time(Duration::from_millis(every))])
    });
    rows.collect()
}

fn shares() -> String {
    let rows =
        SHARES.iter().map(|it| row(&[it.what, &it.player.map_or("Any".into(), count), &count(it.address)]));
    let rated = row(&[
        "rated matches with a searching player",
        &count(MOST_RATED_OF_PLAYER),
        &format!("{MOST_RATED_OF_ADDRESS} of the {MOST_RATED} that each search thread has"),
    ]);
    rows.chain([rated]).collect()
}

fn sizes() -> String {
    let Waits { connection, request, .. } = Waits::default();
    let rows = [
        ("A name", format!("1 to {} characters", Name::LONGEST)),
        ("A password", format!("{} to {} characters", password::SHORTEST, password::LONGEST)),
        ("A chat message", format!("{LONGEST_LINE} characters; at a rated table, a set phrase")),
        ("A table's chat", format!("The last {} lines are kept", count(MOST_CHAT_LINES))),
        (
            "A table's log",
            format!("{} steps, and then only what finishes the match", count(LONGEST_LOG as usize)),
        ),
        ("A private table's name", format!("{} characters", group::LONGEST_TABLE_NAME)),
        ("Its link to a call", format!("{} characters", group::LONGEST_CALL_LINK)),
        (
            "Its members",
            format!("{}; then the one who has been away longest is forgotten", group::MOST_MEMBERS),
        ),
        (
            "Partnerships in its tally",
            format!("{}; then the one that has played least is forgotten", group::MOST_SIDES),
        ),
        (
            "Knocks at its door",
            format!(
                "{} at once; {} declined for one player in a match",
                group::MOST_KNOCKS,
                group::MOST_DECLINES
            ),
        ),
        ("Watchers at a table", count(MOST_WATCHERS)),
        (
            "The lobby",
            format!(
                "{MOST_LISTED} tables, with {MOST_LISTED_OF_HOST} waiting and as many in play for one host"
            ),
        ),
        ("Reviews under way", count(MOST_REVIEWS)),
        (
            "What is kept of a player's learning",
            format!(
                "{} lessons and {} puzzles, by ids of {} characters, and the findings of {} hands",
                learning::MOST_LESSONS,
                count(learning::MOST_PUZZLES),
                learning::LONGEST_ID,
                learning::MOST_HANDS
            ),
        ),
        ("A challenge that its link carries", format!("{} characters", count(LONGEST_CODE))),
        ("A file of deals", format!("{} and {} deals", size(MOST_BYTES), count(MOST_DEALS))),
        ("Clubs that one person starts", count(club::MOST_CLUBS)),
        (
            "A club",
            format!(
                "{} organisers, {} members past and present, {} waiting claims, {} seasons and {} nights",
                club::MOST_ORGANISERS,
                count(club::MOST_MEMBERS),
                club::MOST_REQUESTS,
                club::MOST_SEASONS,
                count(club::MOST_NIGHTS)
            ),
        ),
        (
            "A night",
            format!(
                "{} to {} players, and {} rounds of {} hands and {} minutes",
                club::FEWEST_PLAYERS,
                club::MOST_PLAYERS,
                club::MOST_ROUNDS,
                club::MOST_HANDS,
                club::LONGEST_ROUND_MINUTES
            ),
        ),
        ("The name of a club, a night or a season", format!("{} characters", club::LONGEST_TITLE)),
        ("The log of a club or a night", format!("{} steps", count(club::MOST_STEPS as usize))),
        ("An unfinished night on its players' first page", format!("{} hours", LONGEST_NIGHT / 3_600_000)),
        ("A club's form or result sheet", size(LARGEST_CLUB_BODY)),
        ("A request's address and headers", format!("{} and {MOST_HEADERS} headers", size(LARGEST_HEAD))),
        ("A request's body", size(LARGEST_BODY)),
        ("From a request's headers to its answer", time(request)),
        (
            "A connection with no whole request, or that reads no answer",
            format!("Closed after {}", time(connection)),
        ),
        ("A socket message", size(LARGEST_MESSAGE)),
        ("A socket's unanswered commands", count(MOST_UNANSWERED)),
        (
            "A socket that is not read",
            format!(
                "Dropped when {MOST_UNSENT} messages behind, or when a write waits for {}",
                time(LONGEST_WRITE)
            ),
        ),
        (
            "A silent socket",
            format!("Pinged every {}, and dropped if nothing has come by the next ping", time(PING_EVERY)),
        ),
    ];
    rows.iter().map(|(what, limit)| row(&[what, limit])).collect()
}

#[test]
fn the_manual_has_every_limit() {
    let page = fs::read_to_string(file("docs/accounts.md")).unwrap();
    let mut wanted = page.clone();
    for (heading, rows) in [
        ("| What | Counted for each | At once | Then one more every |\n|---|---|---|---|\n", rates()),
        ("| At the same time | For a player | For an address |\n|---|---|---|\n", shares()),
        ("| What | Limit |\n|---|---|\n", sizes()),
    ] {
        let start = wanted.find(heading).expect(heading) + heading.len();
        let lines = wanted[start..].split_inclusive('\n').take_while(|line| line.starts_with('|'));
        wanted.replace_range(start..start + lines.map(str::len).sum::<usize>(), &rows);
    }
    if env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(file("docs/accounts.md"), wanted).unwrap();
    }
    assert!(page == wanted, "docs/accounts.md is out of date: run this test with UPDATE_DOCS=1");
}

#[test]
fn no_limit_in_the_code_is_left_out_of_this_manual() {
    let (mut paths, mut found) = (vec![file("crates/server/src"), file("crates/table/src")], 0);
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        for name in source.split("const ").skip(1).filter_map(|rest| Some(rest.split_once(':')?.0)) {
            if ["MOST_", "LONGEST", "LARGEST"].iter().any(|start| name.starts_with(start)) {
                assert!(include_str!("manual.rs").contains(name), "give {name} of {path:?} a row in `sizes`");
                found += 1;
            }
        }
    }
    assert!(found > 10);
}

#[test]
fn the_manual_says_when_a_page_notices_a_silent_socket() {
    let script = fs::read_to_string(file("web/js/table/socket.js")).unwrap();
    let seconds = |name: &str| {
        let (_, rest) = script.split_once(&format!("const {name} = ")).expect(name);
        rest.split(';').next().unwrap().replace('_', "").parse::<u32>().unwrap() / 1000
    };
    let sentence =
        format!("notices a silent socket within {} s", seconds("PING_EVERY") + seconds("PATIENCE"));
    assert!(fs::read_to_string(file("docs/performance.md")).unwrap().contains(&sentence), "{sentence}");
}
