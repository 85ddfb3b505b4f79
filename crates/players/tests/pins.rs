//! What each computer player, the solver and the review do with the hands in `pinned-hands.jsonl`, so that
//! none of them changes without a new version. `pins.tsv` has the results.

use std::{collections::BTreeMap, env, fs};

use sha2::{Digest, Sha256};
use whist_players::{
    Baseline, CAST, Random, STAND_IN_VERSION, Strategy,
    review::{self, Reviewer},
    stand_in,
};
use whist_rules::{Hand, Play, Seat, View, record};
use whist_solver::{Limit, Position, Solver};

const RENEW: &str = "UPDATE_PINS=1 cargo test --workspace --test pins";
const KINDS: [&str; 3] = ["high", "low", "trumps"];
/// The version of `baseline` and `random`, on which every published figure rests.
const FIXED: u32 = 0;

/// By who and what: the version, and the result.
type Pins = BTreeMap<(String, String), (u32, String)>;

fn hands() -> Vec<Hand> {
    let games = record::read(include_str!("pinned-hands.jsonl")).map(|(_, record)| record.unwrap().replay());
    games.flat_map(|game| game.unwrap().hands().to_vec()).collect()
}

fn of_kind(hands: &[Hand], kind: &str) -> Vec<Hand> {
    let kind_of = |hand: &Hand| match hand.outcome().unwrap().contract {
        contract if contract.play == Play::Low => "low",
        contract if contract.trump.is_some() => "trumps",
        _ => "high",
    };
    hands.iter().copied().filter(|hand| kind_of(hand) == kind).collect()
}

fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..8])
}

/// A player that searches is asked for a card at one turn in seven, which takes in every seat and stage.
fn choices(strategy: &dyn Strategy, searches: bool, hands: &[Hand]) -> Vec<(&'static str, String)> {
    let ask = |views: Vec<View>, step| {
        let asked = (0..).zip(views).step_by(step);
        let choose = |(seed, view): (u64, View)| match view.is_to_bid() {
            true => strategy.bid(&view, seed).to_string(),
            false => strategy.play(&view, seed).to_string(),
        };
        let choices: Vec<_> = asked.map(choose).collect();
        format!("{} choices, {}", choices.len(), digest(&choices.join(" ")))
    };
    let bidders = hands.iter().flat_map(|hand| Seat::ALL.map(|seat| hand.as_dealt().view(seat)));
    let bids = ("bids", ask(bidders.filter(View::is_to_bid).collect(), 1));
    let cards = KINDS.map(|kind| {
        let turns = of_kind(hands, kind).into_iter().flat_map(|hand| (0..52).map(move |n| hand.rewound(n)));
        let views = turns.map(|hand| hand.view(hand.to_play().unwrap()));
        (kind, ask(views.collect(), if searches { 7 } else { 1 }))
    });
    cards.into_iter().chain([bids]).collect()
}

/// With room to spare, and with so little that the search keeps forgetting.
fn nodes(hands: &[Hand], kind: &str) -> String {
    // Whole deals take too long in low play.
    let played = if kind == "low" { 9 } else { 0 };
    let count = |bytes, played: usize| {
        let mut solver = Solver::new(bytes);
        for hand in of_kind(hands, kind)[..6].iter().map(|hand| hand.rewound(played)) {
            let position = Position::after(&hand.public().plays.unwrap(), hand.held()).unwrap();
            solver.clear();
            solver.card_values(&position, Limit::NONE).unwrap();
        }
        solver.nodes()
    };
    format!("{} nodes, {} when cramped", count(1 << 24, played), count(1 << 15, played + 10))
}

/// A Minnesota review stops short of the solver, which would spend its whole budget on the low hand.
fn reviewed(hand: &Hand) -> String {
    let mut reviewer = Reviewer::new(hand, Seat::South).unwrap();
    let is_whole = hand.rules().minnesota().is_none();
    while !reviewer.is_done() && (is_whole || reviewer.review().shares.is_none()) {
        reviewer.step();
    }
    digest(&serde_json::to_string(reviewer.review()).unwrap())
}

fn measure() -> Pins {
    let (hands, mut pins) = (hands(), Pins::new());
    let mut pin = |who: &str, version, what: &str, result| {
        pins.insert((who.into(), what.into()), (version, result));
    };
    let cast = CAST.iter().map(|one| (one.id, one.version, one.strategy(), one.searches()));
    let others: [(_, _, &dyn Strategy, _); 3] = [
        ("stand-in", STAND_IN_VERSION, stand_in(), false),
        ("baseline", FIXED, &Baseline, false),
        ("random", FIXED, &Random, false),
    ];
    for (who, version, strategy, searches) in cast.chain(others) {
        for (what, result) in choices(strategy, searches, &hands) {
            pin(who, version, what, result);
        }
    }
    for kind in KINDS {
        pin("solver", whist_solver::VERSION, kind, nodes(&hands, kind));
        pin("review", review::VERSION, kind, reviewed(&of_kind(&hands, kind)[0]));
    }
    pins
}

fn parse(text: &str) -> Pins {
    let pin = |line: &str| {
        let [who, what, version, result] = line.split('\t').collect::<Vec<_>>().try_into().expect(line);
        ((who.into(), what.into()), (version.parse().expect(line), result.into()))
    };
    text.lines().map(pin).collect()
}

/// The changes that no new version accounts for.
fn unannounced(pinned: &Pins, found: &Pins) -> Vec<String> {
    let complaint = |(key, now): (&(String, String), &(u32, String))| {
        let ((who, what), was) = (key, pinned.get(key).filter(|&was| was != now && now.0 <= was.0)?);
        let advice = if was.0 == FIXED {
            "It must never change.".into()
        } else {
            format!("If that is meant, raise its version above {}, and run `{RENEW}`.", was.0)
        };
        Some(format!("{who} has changed in {what}, from \"{}\" to \"{}\". {advice}", was.1, now.1))
    };
    found.iter().filter_map(complaint).collect()
}

#[test]
fn nothing_changes_without_a_new_version() {
    let (pinned, found) = (parse(include_str!("pins.tsv")), measure());
    let complaints = unannounced(&pinned, &found);
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
    if env::var_os("UPDATE_PINS").is_some() {
        let lines = found
            .iter()
            .map(|((who, what), (version, result))| format!("{who}\t{what}\t{version}\t{result}\n"));
        fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pins.tsv"), lines.collect::<String>()).unwrap();
    } else {
        assert!(pinned == found, "A version or the list of players has changed: run `{RENEW}`.");
    }
}

#[test]
fn only_a_higher_version_excuses_a_change() {
    let pinned = parse("pip\tlow\t2\told");
    for (found, complaints) in [
        ("pip\tlow\t2\told", 0),
        ("pip\tlow\t2\tnew", 1),
        ("pip\tlow\t1\tnew", 1),
        ("pip\tlow\t3\tnew", 0),
        ("newcomer\tlow\t1\tnew", 0),
    ] {
        assert_eq!(unannounced(&pinned, &parse(found)).len(), complaints, "{found}");
    }
}
