//! Reading and writing PBN.

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use whist_rules::pbn::{self, Heading};
use whist_rules::written::{self, Board, Fault, ReadError};
use whist_rules::{BySeat, Card, Hand, Match, Preset, Seat, text};

const DEAL: &str = "N:J4.T72.J.AKQ9864 9.KJ43.QT9763.J5 AK732.AQ96.42.72 QT865.85.AK85.T3";
const ENDING: &str = "N:A..J. ...J4 .2..9 .5..2";

fn only(text: &str) -> Result<Board, Fault> {
    let mut boards = written::read(text).unwrap().boards;
    assert_eq!(boards.len(), 1, "{text}: {boards:?}");
    boards.remove(0)
}

/// Each deal as its line, label, dealer and cards, or its error.
fn summary(text: &str) -> Vec<String> {
    let describe = |board: Board| {
        let (label, dealer) =
            (board.facts.label.as_deref().unwrap_or("-"), board.facts.dealer.map_or('-', Seat::letter));
        format!("{} {label} {dealer} {}", board.line, board.deal_string())
    };
    written::read(text)
        .unwrap()
        .boards
        .into_iter()
        .map(|board| board.map_or_else(|bad| bad.to_string(), describe))
        .collect()
}

#[test]
fn a_deal_is_read_however_it_is_typed() {
    for text in [
        DEAL.to_lowercase(),
        DEAL.replace('T', "10"),
        DEAL.replace(' ', " \t\u{a0}").replace(':', " : "),
        DEAL.replace(' ', ", "),
        DEAL.replace("QT865.85.AK85.T3", "-"),
        DEAL.replace("9.KJ43.QT9763.J5", "–"),
        DEAL.replace("J4.T72.J.AKQ9864", "..."),
        DEAL.replace(" QT865.85.AK85.T3", ""),
        "W:QT865.85.AK85.T3 4J.27T.J.AKQ9864 9.KJ43.QT9763.J5 AK732.AQ96.42.72".into(),
        format!("\n# Tuesday\n  \"{DEAL}\",,  ; a good one\n\n"),
        format!("[deal\"{DEAL}\"]"),
        format!("[ Deal\n \"{DEAL}\"\n]"),
        format!("[Deal “{DEAL}”]"),
        format!("[Deal {DEAL}]"),
        format!("[Event \"a ; b {{ “c” \\\" [Deal \\\\\"] [Deal \"{DEAL}\"] ; [Deal \"?\"]"),
        format!("% [Deal \"?\"]\n{{ [Deal \"?\"]\n\n{ENDING} }}[Deal \"{DEAL}\"]\n[Play \"N\"]\nSA S2 - *"),
    ] {
        assert_eq!(only(&text).unwrap().deal().unwrap().to_string(), DEAL, "{text}");
    }
    assert_eq!(only("N:A.-.J.- -.-.-.J4 .2..9 -.5..2").unwrap().deal_string(), ENDING);
}

#[test]
fn a_bad_deal_is_named_with_its_cause() {
    for (deal, cause) in [
        ("N:A... K... Q... A...", "the ace of spades appears twice"),
        ("N:A... K... Q... 22...", "West: the two of spades appears twice"),
        ("N:A... K... Q... J2...", "the hands are unequal: North 1, East 1, South 1, West 2"),
        ("E:A... - Q... -", "2 hands are unknown: North, South"),
        ("N:A... K... Q... -", "West's hand is unknown, and can be worked out only if"),
        ("N:A... K... Q... J... 2...", "the deal has 5 hands, not 4"),
        ("N:A... K... Q... X...", "West: \"X\" is not a rank"),
        ("N:A... K.. Q... J...", "East: \"K..\" is not a hand"),
        ("?", "the deal is not given"),
    ] {
        for text in [format!("Board 1\n{deal}"), format!("[Board \"1\"]\n[Deal \"{deal}\"]")] {
            let error = only(&text).unwrap_err().to_string();
            assert!(error.starts_with(&format!("board 1, line 2: {cause}")), "{error}");
        }
    }
    for (text, cause) in [
        ("[Deal \"Q:A... K... Q... J...\"]", "\"Q\" is not a seat"),
        ("[Deal \"A... K... Q... J...\"]", "\"A... K... Q... J...\" is not a deal"),
        ("Q:A... K... Q... J...", "it is not clear whose each hand is"),
        ("A... K... Q... J...", "it is not clear whose each hand is"),
    ] {
        assert!(only(text).unwrap_err().cause.starts_with(cause), "{text}");
    }
    assert_eq!(only(ENDING).unwrap().deal().unwrap_err().to_string(), "line 1: North has 2 cards, not 13");
}

#[test]
fn damage_does_not_hide_the_deals_after_it() {
    assert_eq!(
        summary(&format!("[Deal \"N:A..\n{{ a note\n[Deal \"{ENDING}\"]\n{DEAL}")),
        [
            "line 1: the Deal tag has no closing quote on its line".into(),
            "line 2: a comment opens with { and is never closed".into(),
            format!("3 - - {ENDING}"),
            format!("4 - - {DEAL}"),
        ]
    );
}

#[test]
fn tags_belong_to_their_game_unless_inherited() {
    let text = [
        &format!("[Deal \"{DEAL}\"][Board \"1\"][Dealer \"E\"]"),
        " ",
        "[Board \"#\"][Deal \"#\"]",
        &format!("[Board \"2b\"][Dealer \"##W\"][Deal \"##{ENDING}\"]"),
        "",
        "[Event \"replayed\"]",
    ];
    assert_eq!(
        summary(&text.join("\n")),
        [
            format!("1 1 E {DEAL}"),
            format!("3 1 - {DEAL}"),
            format!("4 2b W {ENDING}"),
            format!("6 - W {ENDING}")
        ]
    );
}

#[test]
fn a_tag_repeated_with_its_value_is_ignored_but_two_deals_stay_two() {
    let (board, dealer, deal) = ("[Board \"1\"]", "[Dealer \"E\"]", &format!("[Deal \"{DEAL}\"]")[..]);
    let read = |tags: &[&str]| -> Vec<_> {
        summary(&tags.join("\n")).iter().map(|line| line.replace(DEAL, "")).collect()
    };
    assert_eq!(read(&[board, dealer, board, dealer, deal]), ["5 1 E "]);
    assert_eq!(read(&[board, deal, board, dealer, dealer, "", deal]), ["2 1 E ", "7 - - "]);
    assert_eq!(read(&[board, deal, deal]), ["2 1 - ", "3 - - "]);
    assert_eq!(read(&[dealer, board, deal, dealer, "[Board \"2\"]", deal]), ["3 1 E ", "6 2 E "]);
}

#[test]
fn texts_past_the_limits_or_without_deals_are_refused() {
    assert_eq!(
        written::read(&" ".repeat((written::MOST_MEGABYTES << 20) as usize + 1)),
        Err(ReadError::TooLarge)
    );
    assert_eq!(written::read(&"{".repeat(written::MOST_DEALS + 1)), Err(ReadError::TooManyDeals));
    for text in ["", "\n% PBN 2.1\n", "[Event \"?\"]"] {
        assert_eq!(written::read(text), Err(ReadError::NoDeals));
    }
}

#[test]
fn files_from_other_programs_are_read() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/outside/pbn");
    if !std::path::Path::new(folder).exists() {
        return eprintln!("skipped: there is no ../shared/outside/pbn");
    }
    for (name, good, unknown) in [
        ("bigdeal", 2, 0),
        ("bridgebots_sample", 3, 0),
        ("bridgecomposer_blank_in_comment", 1, 0),
        ("bridgecomposer_crlf", 3, 0),
        ("dealmaster_pro", 26, 0),
        ("endplay_sample", 2, 0),
        ("hazlemere", 30, 0),
        ("verifier_correct_10", 7, 2),
        ("verifier_correct_20", 27, 13),
        ("verifier_correct_21", 2, 0),
    ] {
        let boards = written::read(&text::decode(&std::fs::read(format!("{folder}/{name}.pbn")).unwrap()))
            .unwrap()
            .boards;
        let bad: Vec<_> = boards.iter().filter_map(|board| board.as_ref().err()).collect();
        assert_eq!((boards.len() - bad.len(), bad.len()), (good, unknown), "{name}: {bad:?}");
        assert!(bad.iter().all(|bad| bad.cause.contains("hands are unknown")), "{name}: {bad:?}");
    }
}

fn finished_hand() -> Hand {
    let mut rng = ChaCha8Rng::seed_from_u64(3);
    let mut game = Match::new(Preset::Classic.into(), Seat::East);
    game.deal(game.shuffle(&mut rng)).unwrap();
    while let Some(seat) = game.to_play() {
        game.play(seat, game.hands()[0].legal_cards().choose(&mut rng).unwrap()).unwrap();
    }
    game.hands()[0]
}

#[test]
fn a_written_hand_reads_back_with_each_seats_cards_in_its_column() {
    let hand = finished_hand();
    let text =
        pbn::write(&hand, &Heading { board: 4, date: Some((2026, 1, 9)), ..Heading::default() }).unwrap();
    let board = only(&text).unwrap();
    assert_eq!(board.deal(), Ok(hand.dealing().deal));
    assert_eq!((board.facts.label.as_deref(), board.facts.dealer), (Some("4"), Some(Seat::East)));
    assert!(text.contains(&format!("[Contract \"1{}\"]", hand.dealing().turned.unwrap().suit())));
    assert_eq!((board.facts.game, board.facts.turned), (Some(Preset::Classic), hand.dealing().turned));
    assert!(text.contains("[Date \"2026.01.09\"]"));

    let cards = text.split_once("[Play \"S\"]").unwrap().1.split_whitespace();
    let cards: Vec<Card> = cards.map(|card| card.parse().unwrap()).collect();
    assert_eq!(cards.len(), 52);
    for (i, (seat, card)) in hand.public().plays.unwrap().by_seat().enumerate() {
        assert_eq!(cards[i / 4 * 4 + seat.partner().index()], card);
    }
    assert_eq!(pbn::write(&hand.rewound(51), &Heading::default()), None);
}

#[test]
fn names_stay_text() {
    let names = BySeat(["x\"]\n[Deal \"?\"]", "##Åse", "a\\", " "]);
    let text = pbn::write(&finished_hand(), &Heading { names, event: "{ ;", ..Heading::default() }).unwrap();
    assert!(only(&text).is_ok());
    let tags = "[West \"?\"]\n[North \"x') (Deal '?')\"]\n[East \"Åse\"]\n[South \"a/\"]\n";
    assert!(text.contains(tags) && text.contains("[Event \"( ,\"]"), "{text}");
}
