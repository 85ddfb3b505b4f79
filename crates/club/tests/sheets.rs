//! Result sheets in and out, and the standings that follow from them.

use whist_club::{
    Count, Entrant, Scoring, Sheet, season,
    sheet::{MOST_NAMES, SheetError},
    standings::{self, Standing},
};

const TRICKS: Scoring = Scoring { count: Count::Tricks, duplicate: false };
const POINTS: Scoring = Scoring { count: Count::Points, duplicate: false };
const HEADER: &str = "round,table,north,east,south,west,ns,ew\n";
const ROWS: &str = "1,1,Åse,Bo,Cy,Di,28,24\n1,out,Ed,,,,,\n2,1,Ed,Åse,Bo,Cy,25,27\n";
const DUPLICATE: &str = "round,table,deal,north,east,south,west,ns,ew
1,1,1,A,B,C,D,8,5
1,2,1,E,F,G,H,6,7
1,3,1,I,J,K,L,6,7
1,1,2,A,B,C,D,4,9
1,2,2,E,F,G,H,7,6
1,out,1,M,,,,,
1,out,2,M,,,,,
";

fn described(sheet: &Sheet, standings: &[Standing]) -> String {
    let describe =
        |s: &Standing| format!("{} {} {}", s.place, sheet.name(s.entrant), (s.score * 100.0).round() / 100.0);
    standings.iter().map(describe).collect::<Vec<_>>().join(", ")
}

fn table(text: &str, scoring: Scoring) -> String {
    let sheet = Sheet::read(text, scoring).unwrap();
    described(&sheet, &standings::of(&sheet.results, scoring))
}

#[test]
fn a_round_sat_out_is_worth_the_mean_and_a_round_missed_nothing() {
    assert_eq!(table(&format!("{HEADER}{ROWS}"), TRICKS), "1 Åse 55, 1 Cy 55, 3 Ed 51, 4 Bo 49, 5 Di 24");
    assert_eq!(
        table(&format!("{HEADER}1,1,A,B,C,D,−3,\"0,5\"\n1,out,E"), POINTS),
        "1 B 0.5, 1 D 0.5, 3 E -1.25, 4 A -3, 4 C -3"
    );
}

#[test]
fn duplicate_compares_each_side_with_all_who_held_its_cards() {
    assert_eq!(
        table(DUPLICATE, Scoring { duplicate: true, ..TRICKS }),
        "1 E 0.83, 1 G 0.83, 3 J 0.67, 3 L 0.67, 5 B 0.17, 5 D 0.17, 7 M 0, \
         8 A -0.17, 8 C -0.17, 10 I -0.67, 10 K -0.67, 12 F -0.83, 12 H -0.83"
    );
    let points = "round,table,deal,north,east,south,west,ns,ew\n1,1,a,A,B,C,D,2,0\n1,2,A,E,F,G,H,0,4\n2,1,a,A,E,C,G,9,0";
    assert_eq!(
        table(points, Scoring { duplicate: true, ..POINTS }),
        "1 A 3, 1 C 3, 1 F 3, 1 H 3, 5 B -3, 5 D -3, 5 E -3, 5 G -3"
    );
    assert!(table(DUPLICATE, TRICKS).contains("M 10.83"));
}

#[test]
fn rounding_neither_parts_equal_scores_nor_joins_unequal_ones() {
    let rows = "1,1,A,B,C,D,0.1,0.3\n2,1,A,B,C,D,0.2,0\n3,1,E,F,G,H,0.31,0";
    assert!(
        table(&format!("{HEADER}{rows}"), POINTS)
            .starts_with("1 E 0.31, 1 G 0.31, 3 A 0.3, 3 B 0.3, 3 C 0.3, 3 D 0.3, 7")
    );
}

#[test]
fn prizes_go_to_the_top_each_half_and_the_lowest() {
    let prizes = |rows: &str| {
        let sheet = Sheet::read(&format!("{HEADER}{rows}"), TRICKS).unwrap();
        let prizes = standings::prizes(&sheet.results, TRICKS);
        let [first, second] = prizes.halves.unwrap_or_default();
        [prizes.top, first, second, prizes.lowest].map(|winners| described(&sheet, &winners))
    };
    let rows = "1,1,A,B,C,D,9,4\n10,1,A,B,D,C,3,10\n2,1,A,C,B,D,8,5";
    assert_eq!(prizes(rows), ["1 C 24", "1 A 17", "1 B 10, 1 C 10", "4 D 12"]);
    assert_eq!(prizes("1,1,A,B,C,D,13,13"), ["1 A 13, 1 B 13, 1 C 13, 1 D 13", "", "", ""]);
}

#[test]
fn a_season_adds_the_best_nights_shares_of_players_beaten() {
    let night = |places: &[(u32, usize)]| -> Vec<_> {
        places.iter().map(|&(who, place)| Standing { place, entrant: Entrant(who), score: 0.0 }).collect()
    };
    let nights = [
        night(&[(0, 1), (1, 2), (2, 2), (3, 4), (4, 5)]),
        night(&[(4, 1), (1, 2), (0, 3)]),
        night(&[(1, 1), (2, 1)]),
    ];
    let season = |best| -> Vec<_> {
        season::table(&nights, best).iter().map(|s| (s.place, s.entrant.0, s.score)).collect()
    };
    assert_eq!(season(1), [(1, 0, 100.0), (1, 4, 100.0), (3, 1, 62.5), (3, 2, 62.5), (5, 3, 25.0)]);
    assert_eq!(season(2), [(1, 1, 112.5), (1, 2, 112.5), (3, 0, 100.0), (3, 4, 100.0), (5, 3, 25.0)]);
}

#[test]
fn a_sheet_as_spreadsheets_save_it_reads_like_a_clean_one() {
    let clean = format!("{HEADER}{ROWS}");
    let quoted = |row: &str| format!("\"{}\"\n", row.replace(',', "\",\""));
    for text in [
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(',', " ,\u{a0}"),
        clean.replace('\n', ",,\n,,,,,,,,,\n\n"),
        clean.lines().map(quoted).collect(),
        clean.lines().map(|row| format!(",{row},\"a note,\nof two lines\"\n")).collect(),
        format!("sep=;\n\"St Olaf's, round the table; north hall\n\n{}", clean.replace(',', ";")),
        format!("{clean}{HEADER}2,2,,,,,,\nTotal,,,,,,53,51\nThanks to all\n"),
        format!("Round,TABLE,North,East,South,West,N-S,East/West\n{ROWS}"),
        clean.replace(",28,24", ",28.0,\"24,00\"").replace("2,1,", "Round 2,1.0,").replace("out,Ed,,,,,", "OUT,,Ed,-,-,0,0"),
        clean.replace("Ed,Åse,Bo", "ED ,a\u{30a}se, bo"),
        "ew,ns,west,south,east,north,table,round\n24,28,Di,Cy,Bo,Åse,1,1\n,,,,,Ed,out,1\n27,25,Cy,Bo,Åse,Ed,1,2".into(),
    ] {
        assert_eq!(Sheet::read(&text, TRICKS), Sheet::read(&clean, TRICKS), "{text}");
    }
}

#[test]
fn a_bad_row_is_refused_with_its_line() {
    for (row, cause) in [
        ("2,2,F,G,H,I,7,7", "the tricks add up to 14, which is not a multiple of 13"),
        ("2,2,F,G,H,I,14,-1", "tricks are whole numbers, and never negative"),
        ("2,2,F,G,H,I,6.5,6.5", "tricks are whole numbers"),
        ("2,2,F,G,H,I,seven,6", "North-South's result is \"seven\": expected a number"),
        ("2,2,F,G,H,I,1.300,0", "North-South's result is \"1.300\": expected a number"),
        ("2,2,F,G,H,I,0,13000000000", "East-West's result is \"13000000000\": the limit is 10000"),
        ("2,2,F,G,H,I,13", "East-West's result is not given"),
        ("2,2,F,G,H,åSE,7,6", "Åse is in two places in round 2 (see line 6)"),
        ("1,2,F,G,H,Ed,7,6", "Ed is in two places in round 1 (see line 5)"),
        ("1,out,Ed", "Ed is in two places in round 1"),
        ("2,2,F,G,f,I,7,6", "F is in two places in round 2"),
        ("2,2,F,,H,I,7,6", "East has no name"),
        ("2,2,,,,,7,6", "North has no name"),
        (",2,F,G,H,I,7,6", "the round is not given"),
        ("last,2,F,G,H,I,7,6", "the round is \"last\""),
        ("2,,F,G,H,I,7,6", "the table is not given"),
        ("2,out,F,G,H,I,7,6", "those who sit out have no figures"),
        ("2,2,Lee, F,G,H,I,7,6", "the row has more cells than the header"),
        ("2;2;F;G;H;I;7;6", "the cells are not parted as the header's are"),
        ("2,2,\"F,G,H,I,7,6\n3,1,F,G,H,I,7,6", "a quotation mark opens here and is not closed"),
        ("2,2,F\u{1b},G,H,I,7,6", "the name \"F\\u{1b}\" holds a control character"),
    ] {
        let error =
            Sheet::read(&format!("Tuesday\n\n{HEADER}{ROWS}\n\n{row}\n"), TRICKS).unwrap_err().to_string();
        assert!(error.starts_with(&format!("line 9: {cause}")), "{row}: {error}");
    }
    for (row, cause) in [
        ("1,1,2,A,B,C,D,4,9", "A is listed twice for deal 2 of round 1 (see line 5)"),
        ("1,4,3,A,X,Y,Z,4,9", "A is in two places in round 1 (see line 2)"),
        ("1,3,,I,J,K,L,4,9", "the deal is not given"),
    ] {
        let error =
            Sheet::read(&format!("{DUPLICATE}{row}"), Scoring { duplicate: true, ..TRICKS }).unwrap_err();
        assert_eq!(error.to_string(), format!("line 9: {cause}"));
    }
}

#[test]
fn what_is_no_sheet_or_past_a_limit_is_refused() {
    let crowd: String = (0..=MOST_NAMES).map(|number| format!("1,out,P{number}\n")).collect();
    for (text, cause) in [
        (ROWS.into(), "it has no header"),
        (HEADER.into(), "it has no results"),
        ("PK\u{3}\u{4}".into(), "save it as CSV"),
        (HEADER.replace(",ew", ""), "line 1: the header has no column `ew`"),
        (HEADER.replace("ew", "ew,EW"), "line 1: the header has the column `ew` twice"),
        (format!("{HEADER}{crowd}"), "line 2002: that is more than the limit of 2000 players"),
        (format!("{HEADER}1,out,{}", "a".repeat(101)), "limit of 100 characters"),
    ] {
        let error = Sheet::read(&text, TRICKS).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(Sheet::read(&" ".repeat(9 << 20), TRICKS), Err(SheetError::TooLarge));
}

#[test]
fn names_stay_text_in_a_spreadsheet_and_come_back_unchanged() {
    let scoring = Scoring { duplicate: true, ..TRICKS };
    let mut sheet = Sheet::read(DUPLICATE, scoring).unwrap();
    let names = [
        "=1+1",
        "+47",
        "-",
        "@Bo",
        "'=A1",
        "'t Hart",
        "007",
        "May 5",
        "TRUE",
        "Lee, \"Åse\"",
        "a;=b",
        "North",
        "山田",
    ];
    sheet.names = names.map(String::from).into();
    let text = sheet.write();
    assert!(
        text.starts_with("\u{feff}round,table,deal,north,east,south,west,ns,ew\r\n1,1,1,\"'=1+1\",\"'+47\",")
    );
    for cell in ["'-", "'@Bo", "''=A1", "'t Hart", "'007", "'May 5", "'TRUE", "a;=b"] {
        assert!(text.contains(&format!(",\"{cell}\",")), "{cell} in {text}");
    }
    assert_eq!(Sheet::read(&whist_rules::text::decode(text.as_bytes()), scoring), Ok(sheet));

    let points = Sheet::read(&format!("{HEADER}{}", ROWS.replace("28", "-2.5")), POINTS).unwrap();
    assert_eq!(Sheet::read(&points.write(), POINTS), Ok(points));
}
