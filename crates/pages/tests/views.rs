//! The views, from plain data alone.

use maud::Markup;
use serde_json::json;
use whist_pages::{
    Addresses, Host, Visit,
    account::{self, Account, Outcome},
    cast, challenge, daily, deals, head,
    home::{self, Home},
    leaderboard, match_review, profile,
    progress::Progress,
    rules,
    sign_in::{self, Entry},
    transfer, trouble,
    unfinished::Unfinished,
};
use whist_rules::{BySeat, BySide, Preset, Seat, Winner};
use whist_table::{
    Cause, Day, Listing, MatchId, OpenTable, Player, PlayerId, Relation, Settings, Stage, Table,
    challenge::{Challenge, Progress as Come},
    daily::{Attempt, Finisher},
    learning::Judging,
    log::{Opening, Terms},
    protocol::Setup,
    results::{History, MatchOutcome, PastMatch, Pool, Profile, Ranked, Rating},
};

/// In the first format, which every later release must read.
const CHALLENGE: &str = include_str!("challenge-1.txt");
const HOUR: i64 = 3_600_000;

fn player(name: &str) -> Player {
    let (name, avatar, settings) = (name.into(), "loon".into(), Settings::default());
    Player { id: PlayerId(7), name, avatar, account: true, banned: false, deleted: false, settings }
}

fn every_page(at: &Addresses, host: Host, player: &Player) -> Vec<String> {
    let visit = Visit { at, host, player: Some(player), own_match: Some(MatchId(1)), now: 3 * HOUR };
    let (id, rules, seats) = (MatchId(1), Preset::Classic.into(), BySeat::default());
    let listing = Listing {
        rules,
        public: true,
        quick: false,
        rated: false,
        stage: Stage::Waiting,
        host: None,
        seats,
        practice: false,
        put_away: BySeat::default(),
        contest: None,
        day: None,
    };
    let tables = vec![OpenTable { id, listing, created_at: HOUR, people: vec![player.clone()] }];
    let past = PastMatch {
        id,
        finished_at: HOUR,
        rules,
        public: false,
        rated: false,
        practice: false,
        known: false,
        booked: false,
        seat: Seat::South,
        outcome: MatchOutcome::Drawn,
        winner: Winner::Draw,
        total: BySide([3, 3]),
        seats: BySeat::from_fn(|_| Some(player.into())),
        rating: None,
    };
    let home = Home {
        unfinished: Unfinished::list(tables.clone()),
        lobby: Some(tables),
        takes_codes: true,
        offers_account: true,
        ..Home::default()
    };
    let results = Profile { player: player.clone(), statistics: Vec::new(), partners: Vec::new() };
    let standing = Ranked { rank: 1, player: player.clone(), rating: Rating::default() };
    let relations = vec![(player.clone(), Relation::Muted)];
    let refusal = Cause::Illegal.because(&player.name);
    let entry = Entry {
        name: &player.name,
        next: &at.home(),
        has_matches: true,
        leave_guest: false,
        sign_up_open: true,
        shortest_password: 8,
        refusal: Some(&refusal),
    };
    let mistake = json!({"index": 6, "played": "H7", "better": "HJ", "cost": 1, "principle": "duck_high"});
    let hand = json!({"table": id, "hand": 1, "seat": "S", "at": 0, "version": 1, "cards": 13, "mistakes": [mistake]});
    let learning = serde_json::from_value(json!({"hands": vec![hand; 5]})).unwrap();
    let progress = Progress { learning, judging: Ok(Judging { left: 2 }), ladder: Default::default() };
    let terms = Terms { rules, cut_for_partners: false, clock: None, rated: false, level: None };
    let opening = Opening::new(Default::default(), terms);
    let (today, points) = (Day(0), [1, -2, 0, 4]);
    let finishers = vec![Finisher { player: player.clone(), table: id, points }];
    let day = daily::Results { day: today, table: id, own: points, cast: vec![[0; 4]; 8], finishers };
    let attempts = &[true, false].map(|finished| Attempt { day: Day(1), table: id, finished });
    let days = |results| daily::Days { today, attempts, results, origin: "" };
    let sent = &Challenge::from_code(CHALLENGE.trim()).unwrap();
    let challenge = |progress| {
        let answers = vec![challenge::Answer { name: player.name.clone(), table: id, hand: sent.hand() }];
        let sender = &player.name;
        let shown = challenge::Shown {
            link: "link",
            challenge: sent,
            sender,
            progress,
            held: true,
            answers,
            origin: "",
        };
        challenge::page(visit, &shown)
    };
    let pages = [
        daily::page(visit, &days(None)),
        daily::page(visit, &days(Some(day))),
        challenge(Come::New),
        challenge(Come::Played(id, sent.hand().into())),
        challenge(Come::Played(sent.from, sent.hand().into())),
        challenge::list(visit, &[challenge::Sent { id, at: HOUR, answers: 1 }], Some(&refusal)),
        home::page(visit, &home),
        home::find_table(visit, &player.name, None),
        transfer::ask(visit, "12345678", player, true, None),
        transfer::wait(visit, 123),
        transfer::failed(visit, &refusal),
        rules::page(visit),
        cast::page(visit),
        whist_pages::ladder::page(visit, &Default::default()),
        whist_pages::learn::page(visit, &Default::default(), &Default::default()),
        deals::page(visit),
        whist_pages::device::page(visit, Some(&Err(refusal.clone()))),
        profile::page(visit, &results, &History { matches: vec![past], older: Some(1) }, true, None),
        profile::page(visit, &results, &History { matches: Vec::new(), older: None }, false, Some(&progress)),
        match_review::page(visit, &Table::new(id, opening, 0), &progress.learning, &Err(refusal.clone())),
        leaderboard::page(visit, Pool::Trump, 2, &[standing]),
        account::page(
            visit,
            &Account { relations, has_other_devices: true, sign_up_open: true, shortest_password: 8 },
            &Outcome::default(),
        ),
        account::ask_to_delete(visit, None),
        sign_in::sign_in(visit, &entry),
        sign_in::sign_up(visit, &entry),
        trouble::refused(at, &refusal),
        trouble::unreachable(at),
    ];
    let templates = [
        include_str!("../../../web/table.html"),
        include_str!("../../../web/replay.html"),
        include_str!("../../../web/learn.html"),
    ];
    pages
        .map(Markup::into_string)
        .into_iter()
        .chain(templates.map(|it| head::fill(it, at, "build")))
        .collect()
}

#[test]
fn in_a_folder_no_address_starts_at_the_root() {
    let at = Addresses::in_folder("build");
    for host in [Host::Own, Host::Friend, Host::Central, Host::Device] {
        for page in every_page(&at, host, &player("Ann")).into_iter().chain([head::manifest(&at)]) {
            let from_root = page.contains("=\"/") || page.contains(":\"/");
            assert!(page.contains("\"./") && !from_root && !page.contains("{{"), "{page}");
        }
    }
}

#[test]
fn a_name_stays_text() {
    let pages = every_page(&Addresses::on_server("build"), Host::Central, &player("\"><blink>")).concat();
    assert!(pages.contains("&quot;&gt;&lt;blink&gt;") && !pages.contains("<blink>"));
}

/// The words of some markup, with a line for each block.
fn words(markup: Markup) -> String {
    let text = markup.into_string();
    let pieces = text.split('<').filter_map(|piece| piece.split_once('>')).map(|(tag, text)| match tag {
        "/h1" | "/h2" | "/h3" | "/p" | "/li" | "/tr" | "/button" | "/nav" => format!("\n{text}"),
        "td class=\"number\"" | "th class=\"number\"" => format!(": {text}"),
        "h2" | "h3" => format!("\n{text}"),
        _ => text.into(),
    });
    pieces.collect()
}

#[test]
fn the_rules_page() {
    let at = Addresses::on_server("build");
    let page = words(rules::page(Visit { at: &at, host: Host::Own, player: None, own_match: None, now: 0 }));
    insta::assert_snapshot!(&page[page.find("The basics").unwrap()..page.rfind("How to play").unwrap()]);
}

#[test]
fn the_rules_at_a_table_follow_its_house_rules() {
    let at_table = |rules, clock| {
        let rules = serde_json::from_value(rules).unwrap();
        words(rules::at_table(
            Setup { rules, cut_for_partners: true, clock, rated: false, level: None },
            false,
        ))
    };
    let norwegian = json!({"preset": "norwegian", "set_points": 1, "low_scoring": "lose", "target": 21});
    insta::assert_snapshot!("norwegian", at_table(norwegian, Some(30)));
    assert!(at_table(json!({"preset": "classic", "hands": 1}), None).contains("After 1 hand the side"));
    assert!(at_table(json!({"preset": "classic", "target": 9}), None).contains("first side to reach 9 wins"));
}
