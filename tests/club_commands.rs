//! `whist schedule` and `whist standings`, run as users run them.

use std::{
    io::Write,
    process::{Command, Stdio},
};

const SHEET: &str = "round,table,north,east,south,west,ns,ew
1,1,Åse,Bo,Cy,Di,28,24
1,out,Ed,,,,,
2,1,Ed,Åse,Bo,Cy,25,27
2,out,Di,,,,,
";

/// What the command prints, or if it fails, its message.
fn whist(args: &str, input: impl AsRef<[u8]>) -> Result<String, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whist"));
    command.args(args.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    if output.status.success() { Ok(text(output.stdout)) } else { Err(text(output.stderr)) }
}

#[test]
fn a_schedule_is_the_full_one_unless_rounds_are_given() {
    for (args, rounds, tables, out) in [
        ("9 --format mixer", 9, 2, 1),
        ("8 --format mixer --rounds 3", 3, 2, 0),
        ("14 --format mixer", 7, 3, 2),
        ("10 --format pairs", 5, 2, 2),
    ] {
        let text = whist(&format!("schedule --json --players {args}"), "").unwrap();
        assert_eq!(text.lines().count(), rounds, "{args}");
        for (line, number) in text.lines().zip(1..) {
            let line: serde_json::Value = serde_json::from_str(line).unwrap();
            let count = |key: &str| line[key].as_array().unwrap().len();
            assert_eq!((line["round"].as_u64(), count("tables"), count("out")), (Some(number), tables, out));
        }
    }
}

#[test]
fn pairs_are_neighbours_in_number_and_the_seed_settles_the_draw() {
    let line = whist("schedule --players 4 --format pairs --json", "").unwrap();
    let either = [("1,2", "3,4"), ("3,4", "1,2")]
        .map(|(ns, ew)| format!("{{\"round\":1,\"tables\":[{{\"NS\":[{ns}],\"EW\":[{ew}]}}],\"out\":[]}}\n"));
    assert!(either.contains(&line), "{line}");

    let draw =
        |seed| whist(&format!("schedule --players 10 --format mixer --rounds 2 --seed {seed}"), "").unwrap();
    assert!(draw(1) == draw(1) && draw(1) != draw(2));
    assert!(
        draw(1).starts_with("Round 1\n  Table  North-South   East-West\n")
            && draw(1).contains("Sitting out: ")
    );
}

#[test]
fn an_impossible_schedule_is_refused_with_its_cause() {
    for (args, cause) in [
        ("3 --format mixer", "4..=200"),
        ("201 --format mixer", "4..=200"),
        ("8 --format mixer --rounds 0", "1..=200"),
        ("9 --format pairs", "an even number of players"),
    ] {
        let error = whist(&format!("schedule --players {args}"), "").unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn standings_are_printed_for_people_and_as_json() {
    let table = "Place     Score  Name
    1        55  Åse
    1        55  Cy
    3        51  Ed
    4        50  Di
    5        49  Bo

Top: Åse, Cy (55)
First half: Åse, Cy (28)
Second half: Åse, Cy (27)
Lowest: Bo (49)
";
    assert_eq!(whist("standings -", SHEET).unwrap(), table);
    let latin_1: Vec<_> = SHEET.replace("28,24", "3,-2").replace(',', ";").chars().map(|c| c as u8).collect();
    let lines = whist("standings - --count points --json", latin_1).unwrap();
    assert!(lines.starts_with("{\"place\":1,\"name\":\"Åse\",\"score\":30}\n"), "{lines}");
    assert!(lines.contains("{\"place\":3,\"name\":\"Ed\",\"score\":25.5}\n"), "{lines}");
}

#[test]
fn a_bad_sheet_is_refused_with_its_line() {
    for (args, sheet, cause) in [
        ("", SHEET.replace("27", "26"), "standard input, line 4: the tricks add up to 51"),
        (" --duplicate", SHEET.into(), "line 1: the header has no column `deal`"),
        ("", " ".repeat(9 << 20), "limit of 8 MB"),
    ] {
        let error = whist(&format!("standings -{args}"), sheet).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
