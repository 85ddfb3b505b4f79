//! Deals as people write them.

use std::{collections::BTreeMap, fs};

use rand::{RngExt, SeedableRng, seq::IndexedRandom, seq::SliceRandom};
use rand_chacha::ChaCha8Rng;
use whist_rules::{
    Deal, Preset, Seat,
    Seat::*,
    Suit, text,
    written::{self, Facts, Reading},
};

const DEAL: &str = "N:J4.T72.J.AKQ9864 9.KJ43.QT9763.J5 AK732.AQ96.42.72 QT865.85.AK85.T3";
const VOIDS: &str = "N:JT9876.T9876.QJ. .5432.5432.65432 AKQ.AKQJ.AK.KJ97 5432..T9876.AQT8";

fn read(text: &str) -> Reading {
    written::read(&text::decode(text.as_bytes())).unwrap_or_else(|error| panic!("{error}:\n{text}"))
}

/// Each deal or its error, and then each warning.
fn outcome(text: &str) -> Vec<String> {
    let Reading { boards, warnings } = read(text);
    let boards =
        boards.into_iter().map(|board| board.map_or_else(|bad| bad.to_string(), |board| board.deal_string()));
    boards.chain(warnings.iter().map(|warning| format!("warning: {warning}"))).collect()
}

#[test]
fn the_sample_files_are_read() {
    let file = |name: &str| {
        fs::read_to_string(format!("{}/tests/deals/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    };
    let (table, mut expected) = (file("expected.tsv"), BTreeMap::<_, Vec<_>>::new());
    for row in table.lines().skip(1) {
        let cells: Vec<_> = row.split('\t').collect();
        expected.entry(cells[0]).or_default().push(cells[2]);
    }
    assert_eq!(expected.len(), 13);
    for (name, mut deals) in expected {
        let warning = match name {
            "open-brace.pbn" => {
                "warning: board 2, line 6: a deal inside a comment that opens on line 3 was not read"
            }
            "deal-after-comment-mark.txt" => "warning: line 1: a deal inside a comment was not read",
            _ => "",
        };
        if !warning.is_empty() {
            deals.remove(1);
            deals.push(warning);
        }
        assert_eq!(outcome(&file(name)), deals, "{name}");
    }
}

#[test]
fn the_seats_over_the_bidding_do_not_turn_the_next_deal() {
    for head in ["West North East South", "North South East West", "N\tE\tS\tW"] {
        assert_eq!(outcome(&format!("{head}\n1NT pass 3NT pass\n\n{DEAL}\nBoard 2\n{VOIDS}")), [DEAL, VOIDS]);
    }
}

#[test]
fn a_deal_in_words_gets_a_warning() {
    let words = "North: king, 3, 2 of spades; ace, king, queen, 7 of hearts; jack, 10, 5, 4 of diamonds; ace, 2 of clubs
        East: jack of spades; 9, 4, 3 of hearts; ace, king, 3, 2 of diamonds; queen, 9, 8, 6, 3 of clubs
        South: ace, 10, 9, 4 of spades; jack, 10, 6, 5 of hearts; queen, 8, 7, 6 of diamonds; 4 of clubs
        West: queen, 8, 7, 6, 5 of spades; 8, 2 of hearts; 9 of diamonds; king, jack, 10, 7, 5 of clubs";
    let warning = "warning: line 1: this looks like a deal, but its form is not known, and it was not read";
    assert_eq!(outcome(&format!("{words}\n\n{DEAL}")), [DEAL, warning]);
}

/// One writer's habits.
struct Style {
    marks: [&'static str; 4],
    after_mark: &'static str,
    between_ranks: &'static str,
    ten: &'static str,
    void: &'static str,
    full_names: bool,
    after_name: &'static str,
    seats: Vec<Seat>,
}

impl Style {
    fn draw(rng: &mut ChaCha8Rng) -> Style {
        let marks =
            [["♠", "♥", "♦", "♣"], ["♤", "♡", "♢", "♧"], ["♠️", "♥️", "♦️", "♣️"], ["S", "H", "D", "C"]];
        let mut seats = Seat::ALL.to_vec();
        seats.shuffle(rng);
        seats.truncate(rng.random_range(3..=6));
        Style {
            marks: *marks.choose(rng).unwrap(),
            after_mark: ["", " ", "-", ": ", ":", " - "].choose(rng).unwrap(),
            between_ranks: ["", " "].choose(rng).unwrap(),
            ten: ["T", "10"].choose(rng).unwrap(),
            void: ["-", "--", "—", "–", "void", ""].choose(rng).unwrap(),
            full_names: rng.random(),
            after_name: [": ", " ", ":\t", "   "].choose(rng).unwrap(),
            seats,
        }
    }

    fn name(&self, seat: Seat) -> &str {
        if self.full_names { seat.name() } else { &seat.name()[..1] }
    }

    fn rows(&self, deal: &Deal, seat: Seat) -> Vec<String> {
        let row = |(ranks, mark): (&str, &str)| {
            let ranks: Vec<_> = ranks.chars().map(|rank| rank.to_string().replace('T', self.ten)).collect();
            match ranks.is_empty() {
                true => format!("{mark} {}", self.void),
                false => format!("{mark}{}{}", self.after_mark, ranks.join(self.between_ranks)),
            }
        };
        deal[seat].to_string().split('.').zip(self.marks).map(row).collect()
    }

    fn dotted(&self, deal: &Deal, seat: Seat) -> String {
        let void = self.void.replace("void", "");
        let hand = deal[seat].to_string().replace('T', self.ten);
        hand.split('.')
            .map(|ranks| if ranks.is_empty() { &void } else { ranks })
            .collect::<Vec<_>>()
            .join(".")
    }

    fn each_seat(&self, between: &str, hand: impl Fn(Seat) -> String) -> String {
        let named = |&seat: &Seat| format!("{}{}{}", self.name(seat), self.after_name, hand(seat));
        self.seats.iter().map(named).collect::<Vec<_>>().join(between)
    }

    fn compass(
        &self,
        deal: &Deal,
        named: bool,
        indent: &str,
        middle: impl Fn(usize, &str) -> String,
    ) -> String {
        let rows = |seat| named.then(|| self.name(seat).into()).into_iter().chain(self.rows(deal, seat));
        let alone = |seat| rows(seat).map(|row| format!("{indent}{row}"));
        let sides =
            rows(West).zip(rows(East)).enumerate().map(|(at, (west, east))| middle(at, &west) + &east);
        let south = alone(South).filter(|_| self.seats.len() == 4);
        alone(North).chain(sides).chain(south).collect::<Vec<_>>().join("\n")
    }

    fn write(&self, form: usize, deal: &Deal) -> String {
        let string = || {
            let hands = self.seats[0].clockwise().map(|seat| self.dotted(deal, seat));
            format!("{}:{}", self.name(self.seats[0]), hands[..self.seats.len()].join(" "))
        };
        let (indent, padded) = (" ".repeat(18), |_, west: &str| format!("{west:36}"));
        let rose = |at: usize, west: &str| format!("{west:26}{:10}", ["  N", "W   E", "  S", ""][at]);
        match form {
            0 => string(),
            1 => string().replace(' ', "\n"),
            2 => format!("\"{}\", a hard one for South", string()),
            3 => self.each_seat("\n", |seat| self.dotted(deal, seat)),
            4 => self.each_seat(" ", |seat| self.dotted(deal, seat)),
            5 => self.each_seat("\n", |seat| self.rows(deal, seat).join(" ")),
            6 => self.each_seat("\n\n", |seat| self.rows(deal, seat).join("\t")),
            7 => self.each_seat("\n", |seat| format!("\n{}", self.rows(deal, seat).join("\n"))),
            8 => self.compass(deal, false, &indent, padded),
            9 => self.compass(deal, true, &indent, padded),
            10 => self.compass(deal, true, "\t", |_, west| format!("{west}\t\t")),
            11 => self.compass(deal, false, &indent, rose),
            12 => self.compass(deal, true, "", |_, west| format!("{west}  ")).replace('\n', "\n\n"),
            _ => {
                let hand = |seat| self.rows(deal, seat).join(" ");
                format!("{indent}{}\n{}     {}\n{indent}{}", hand(North), hand(West), hand(East), hand(South))
            }
        }
    }
}

#[test]
fn every_form_in_every_style_gives_its_deals() {
    let mut rng = ChaCha8Rng::seed_from_u64(7);
    for case in 0..7_000 {
        let style = Style::draw(&mut rng);
        let freak: Deal = VOIDS.replacen('N', &style.seats[0].to_string(), 1).parse().unwrap();
        let mut deals = [Deal::random(&mut rng), freak, Deal::random(&mut rng)];
        deals.shuffle(&mut rng);
        let heading =
            *["", "Board @\n", "Deal #@ (from a book)\nDealer: West\n\n", "@.\n"].choose(&mut rng).unwrap();
        let note =
            *["", "\nWest led the ♥4, and South won with the ♣A.", "\n-----"].choose(&mut rng).unwrap();
        let written = deals.iter().zip(1..).map(|(deal, number)| {
            heading.replace('@', &number.to_string()) + &style.write(case % 14, deal) + note
        });
        let mut text = written.collect::<Vec<_>>().join("\n\n");
        match rng.random_range(0..4) {
            0 => text = text.to_lowercase(),
            1 => text = format!("\u{feff}{}", text.replace('\n', " \r\n")),
            _ => {}
        }
        assert_eq!(outcome(&text), deals.map(|deal| deal.to_string()), "\n{text}");
        for (board, number) in read(&text).boards.into_iter().zip(1..) {
            let Facts { label, dealer, .. } = board.unwrap().facts;
            assert_eq!(label, (!heading.is_empty()).then(|| format!("{number}")), "\n{text}");
            assert_eq!(dealer, heading.contains("West").then_some(West), "\n{text}");
        }
    }
}

#[test]
fn a_damaged_deal_is_reported_and_never_misread() {
    let mut rng = ChaCha8Rng::seed_from_u64(8);
    for case in 0..7_000 {
        let style = Style { seats: Seat::ALL.into(), ..Style::draw(&mut rng) };
        let deal = Deal::random(&mut rng);
        let mut letters: Vec<char> = style.write(case % 14, &deal).chars().collect();
        let ranks: Vec<_> = (0..letters.len()).filter(|&at| "AKQJ98765432".contains(letters[at])).collect();
        letters[*ranks.choose(&mut rng).unwrap()] = *['A', '7', 'x', 'Z', '?', ' '].choose(&mut rng).unwrap();
        let text = format!("Board 1\n{}\n\nBoard 2\n{DEAL}", String::from_iter(letters));
        let found = outcome(&text);
        let is_reported = |line: &String| line.contains("board 1, line");
        assert!(found[0] == deal.to_string() || found.iter().any(is_reported), "{found:?}\n{text}");
        let mut deals = found.iter().filter(|line| line.starts_with("N:"));
        assert_eq!(deals.next_back().unwrap(), DEAL, "\n{text}");
        assert!(deals.all(|line| *line == deal.to_string()), "{found:?}\n{text}");
    }
}

#[test]
fn lists_sheets_and_other_programs_are_read() {
    let [n, e, s, w]: [&str; 4] = DEAL[2..].split(' ').collect::<Vec<_>>().try_into().unwrap();
    let lin = "md|1SAK732HAQ96D42C72,SQT865H85DAK85CT3,SJ4HT72DJCAKQ9864,|";
    for (text, label, dealer) in [
        (format!("Deal\n{DEAL}"), None, None),
        (format!("Tuesday's deals,,\n\nBoard,Deal,Note\n7,{DEAL},\"Hard; see #3, {{ or not\"\n,,"), Some("7"), None),
        (format!("Note;Dealer;Deal;Board\nA hard one.;E;\"{DEAL}\";7"), Some("7"), Some(East)),
        (format!("Note;Deal\n;{DEAL}"), None, None),
        (format!("7;{DEAL};hard"), Some("7"), None),
        (format!("Board\tDealer\tWest\tNorth\tEast\tSouth\n7\tE\t{w}\t{n}\t{e}\t{s}"), Some("7"), Some(East)),
        (format!("north,east,south,west\n{n},,{s},{w}"), None, None),
        (format!("\"[Board \"\"7\"\"]\"\n\"[Deal \"\"{DEAL}\"\"]\""), Some("7"), None),
        (format!("7) {DEAL} - East deals"), Some("7"), Some(East)),
        (format!("Board #7: {DEAL}."), Some("7"), None),
        (format!("{DEAL} (board 7)\nDealer: South"), Some("7"), Some(South)),
        (format!("[Board \"7\"]\n[Dealer \"W\"]\n{DEAL}"), Some("7"), Some(West)),
        (format!("Board 7\n[Deal \"{DEAL}\"]"), Some("7"), None),
        (format!("['{DEAL}']"), None, None),
        (format!("[{DEAL}]"), None, None),
        (format!("- `{DEAL}`"), None, None),
        (format!("N:\n{n}\n-\n{s}\n{w}"), None, None),
        (format!("N: {n}\nE: ?\nS: {s}\nW: {w}"), None, None),
        (format!("S: -\nW: {w}\nN: {n}\nE: {e}"), None, None),
        (format!("\t\t{n}\n{w}\t\t{e}\n\t\t{s}"), None, None),
        (format!("North (dealer): {n}\nEast (Bo): {e}\nSouth - {s}"), None, Some(North)),
        (format!("[ScoreTable \"Names\"]\n1 \"Ann {{\" 2\n\n[Deal \"{DEAL}\"]\n{{ a note }}"), None, None),
        (format!("pn|a#1,{{b,c;,d|qx|o7|{lin}nt|{{|pc|SA|"), Some("7"), Some(South)),
        (format!("https://example.org/view?lin={}ah|Board%207|", lin.replace('|', "%7C")), Some("7"), Some(South)),
        (format!("N:{n}; E:{e}; S:{s}; W:{w}; a note"), None, None),
        (format!("n={n}&e={e}&s={s}"), None, None),
        (format!("North's hand: ♠J4; ♥T72; ♦J; ♣AKQ9864\nEast holds S. 9 H. KJ43 D. QT9763 C. J5 7 points\nS {s}"), None, None),
        (lin.to_lowercase(), None, Some(South)),
        ("[Deal \"N:♠J4 ♥T72 ♦J ♣AKQ9864 ♠9 ♥KJ43 ♦QT9763 ♣J5 ♠AK732 ♥AQ96 ♦42 ♣72\"]".into(), None, None),
        ("N: J4 T72 J AKQ9864\nE: 9 KJ43 QT9763 J5\nS: AK732 AQ96 42 72".into(), None, None),
        (
            "North: Spades J, 4; Hearts 10, 7, 2; Diamonds J; Clubs A, K, Q, 9, 8, 6, 4".replace(';', ".")
                + &format!("\nEast: 9♠ K♥ J♥ 4♥ 3♥ Q♦ 10♦ 9♦ 7♦ 6♦ 3♦ J♣ 5♣\nSouth: {s}\nWest: {w}"),
            None,
            None,
        ),
        (
            "Board 7        ♠ J4
Dealer East    ♥ T72
None vul       ♦ J
               ♣ AKQ9864
West ♠ QT865   +---+   East ♠ 9
     ♥ 85      | N |        ♥ KJ43
     ♦ AK85    |W E|        ♦ QT9763
     ♣ T3      | S |        ♣ J5
               ♠ AK732
Lead: ♦A       ♥ AQ96
               ♦ 42
               ♣ 72         Contract: 4♠

West  North  East  South
      1♣     1♦    1♠
Pass  2♣     Pass  2♥"
                .into(),
            Some("7"),
            Some(East),
        ),
        (
            "\tJ4\n\tT72\n\tJ\n\tAKQ9864\nQT865\t\t9\n85\t\tKJ43\nAK85\t\tQT9763\nT3\t\tJ5\n\tAK732\n\tAQ96\n\t42\n\t72".into(),
            None,
            None,
        ),
    ] {
        assert_eq!(outcome(&text), [DEAL], "\n{text}");
        let facts = read(&text).boards.remove(0).unwrap().facts;
        assert_eq!((facts.label.as_deref(), facts.dealer), (label, dealer), "\n{text}");
    }
    assert_eq!(outcome(&format!("[\"{DEAL}\", \"{VOIDS}\"]")), [DEAL, VOIDS]);
    assert_eq!(outcome(&format!("qx|o1|{lin}qx|o2|{lin}\n{lin}")), [DEAL; 3]);
}

#[test]
fn a_void_may_have_a_spare_dot_or_dash() {
    for (hand, spellings) in [
        ("JT9876.T9876.QJ.", ["JT9876.T9876.QJ..", "JT9876.T9876.QJ.-.", "JT9876.T9876.QJ.---"]),
        (".5432.5432.65432", ["..5432.5432.65432", "—.5432.5432.65432", "S.H5432.D5432.C65432"]),
        ("5432..T9876.AQT8", ["5432...T9876.AQT8", "5432.-..T9876.AQT8", "♠5432.♥-.♦T9876.♣AQT8"]),
    ] {
        for text in spellings.map(|spelling| VOIDS.replace(hand, spelling)) {
            assert_eq!(outcome(&format!("{text}\n[Deal \"{text}\"]")), [VOIDS; 2], "{text}");
        }
    }
}

#[test]
fn hands_without_seats_are_read_in_the_generators_order_with_a_warning() {
    for text in [
        "J4 T72 J AKQ9864|9 KJ43 QT9763 J5|AK732 AQ96 42 72|QT865 85 AK85 T3",
        "♠J4♡T72♢J♣AKQ9864 ♠9♡KJ43♢QT9763♣J5 ♠AK732♡AQ96♢42♣72 ♠QT865♡85♢AK85♣T3",
        "J 4   9   A K 7 3 2   Q T 8 6 5\nT 7 2   K J 4 3   A Q 9 6   8 5\n\
         J   Q T 9 7 6 3   4 2   A K 8 5\nA K Q 9 8 6 4   J 5   7 2   T 3",
    ] {
        let warning =
            "warning: line 1: no seats are named, so the hands were read as North, East, South, West";
        assert_eq!(outcome(text), [DEAL, warning]);
    }
}

#[test]
fn what_looks_like_a_deal_is_never_lost_in_silence() {
    let hands: Vec<_> = DEAL[2..].split(' ').collect();
    for (text, report) in [
        (format!("# {DEAL}"), "warning: line 3: a deal inside a comment was not read"),
        (
            format!("% [Board \"4\"]\n% [Deal \"{DEAL}\"]"),
            "warning: board 4, line 4: a deal inside a comment that",
        ),
        (format!("{{\"deal\": \"{DEAL}\"}}"), "warning: line 3: a deal inside a comment"),
        (format!("[Dael \"{DEAL}\"]"), "warning: line 3: a deal in a tag that is not named Deal"),
        (
            format!("Board 4\n{}", DEAL[2..].replace('.', "/")),
            "warning: board 4, line 4: this looks like a deal",
        ),
        ("South held ♠AK732 ♥AQ96 ♦42 ♣72.".into(), "warning: line 3: one hand alone"),
        (format!("Board 4\n{}", hands.join("\n")), "board 4, line 4: it is not clear whose"),
        (format!("N:{} lost {} {}", hands[0], hands[2], hands[3]), "line 3: it is not clear whose"),
        (format!("4. N:{} {}", hands[0], hands[1]), "board 4, line 3: 2 hands are unknown"),
        ("N:.".into(), "line 3: North: \".\" is not a hand"),
        ("N:AK".into(), "line 3: North: \"AK\" is not a hand"),
        ("md|3SAK,SQ2,SJ3,SA4|ah|Board 4|".into(), "board 4, line 3: the ace of spades appears twice"),
    ] {
        let mut found = outcome(&format!("{VOIDS}\n\n{text}\n\n{VOIDS}"));
        assert_eq!(found.extract_if(.., |line| line == VOIDS).count(), 2, "{text}: {found:?}");
        assert!(found.len() == 1 && found[0].starts_with(report), "{text}: {found:?}");
    }
}

#[test]
fn the_game_and_trumps_are_taken_from_the_text() {
    let facts = |before: &str| read(&format!("{before}\n[Deal \"{DEAL}\"]")).boards.remove(0).unwrap().facts;
    for before in
        ["Trumps: ♥", "Hearts are trumps.", "trump is H", "[Trump \"Hearts\"]", "[Contract \"4HX\"]"]
    {
        assert_eq!(facts(before).trump, Some(Suit::Hearts), "{before}");
    }
    for before in ["No trumps", "[Contract \"3NT\"]", "South drew trumps"] {
        assert_eq!(facts(before), Facts::default(), "{before}");
    }
    let Facts { game, turned, .. } = facts("Game: English rubber. Turned up: 10♥");
    assert_eq!((game, turned), (Some(Preset::Short), "HT".parse().ok()));
}

#[test]
fn any_jumble_is_read_without_a_panic() {
    let parts = "N|S|s|West|:| |  |\t|\n|\n\n|.|...|-|—|♠|♥|♦️|♣|H|AKQ|10|7|é|\"|“|[|]|{|}|;|#|,|(|)|\\|Board|Deal|Dealer|trumps|J4.T72.J.AKQ9864";
    let parts: Vec<_> = parts.split('|').chain(["|", "md|"]).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(9);
    for _ in 0..5_000 {
        let text: String = (0..40).map(|_| *parts.choose(&mut rng).unwrap()).collect();
        let lines = 1..=text.split('\n').count();
        let Reading { boards, warnings } = written::read(&text).unwrap_or_default();
        let mut faults = boards.into_iter().filter_map(Result::err).chain(warnings);
        assert!(faults.all(|fault| lines.contains(&fault.line)), "{text}");
    }
}
