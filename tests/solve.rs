//! `whist solve`, run as users run it.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

const FINESSE: &str = "N:AQ... .32.. 32... K4...";
const DUKE: &str = "N:JT9876.T9876.QJ. 5432.5432..65432 AKQ.AKQJ.AK.KJ97 ..T98765432.AQT8";
/// Far harder than a random deal in low play.
const FREAK: &str = "N:.Q853.AJ962.KT74 Q853.AJ962.KT74. AJ962.KT74..Q853 KT74..Q853.AJ962";

struct Run {
    succeeded: bool,
    out: String,
    errors: String,
}

impl Run {
    fn lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn solve(args: &str, input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_whist"));
    command.args(["solve", "-"]).args(args.split_whitespace());
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A refusal may come before the input is read.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { succeeded: output.status.success(), out: text(output.stdout), errors: text(output.stderr) }
}

#[test]
fn the_defaults_are_high_with_no_trumps_and_north_on_lead() {
    let run = solve("--json", FINESSE);
    assert_eq!(run.out, format!("{{\"deal\":\"{FINESSE}\",\"ns_tricks\":1}}\n"));
    assert!(run.succeeded && run.errors.is_empty());
}

#[test]
fn options_change_the_play() {
    for (args, tricks) in
        [("--leader S", 2), ("--leader s --trump h", 0), ("--leader S --play low --trump none", 1)]
    {
        assert_eq!(solve(&format!("--json {args}"), FINESSE).lines()[0]["ns_tricks"], tricks, "{args}");
    }
    for args in ["--leader X", "--trump X", "--play X", "--threads 0", "--max-nodes 0"] {
        let run = solve(args, FINESSE);
        assert!(!run.succeeded && run.errors.contains(args.split(' ').next().unwrap()), "{args}");
    }
}

#[test]
fn cards_gives_every_lead_and_the_best_for_the_leader() {
    let deal = "N:A2... .32.. .54.. K3...";
    for (args, tricks, cards) in [
        ("--leader N", 1, json!({"SA": 1, "S2": 1})),
        ("--leader W", 1, json!({"SK": 1, "S3": 1})),
        ("--leader E --play low", 2, json!({"H3": 2, "H2": 2})),
    ] {
        let expected = json!({"deal": deal, "ns_tricks": tricks, "cards": cards});
        assert_eq!(solve(&format!("--json --cards {args}"), deal).lines(), [expected]);
    }
    assert_eq!(
        solve("--cards --trump C --leader S", format!("[Board \"9\"][Deal \"{DUKE}\"]")).out,
        format!(
            "Board 9: {DUKE}
  Tricks: North-South 6, East-West 7
  North-South take 6 after a lead of SA SK SQ HA HK HQ HJ
  North-South take 1 after a lead of DA DK
  North-South take 0 after a lead of CK CJ C9 C7
"
        )
    );
}

#[test]
fn answers_keep_their_order_and_failures_keep_their_place() {
    let input = format!("{FREAK}\n{FINESSE}\n\nN:A... A... Q... J...\n{FINESSE}\n");
    let run = solve("--json --play low --leader W --threads 3 --max-nodes 200000", input);
    let solved = json!({"deal": FINESSE, "ns_tricks": 1});
    assert_eq!(
        run.lines(),
        [
            json!({"line": 1, "error": "not solved within 200000 nodes: raise --max-nodes"}),
            solved.clone(),
            json!({"line": 4, "error": "the ace of spades appears twice"}),
            solved,
        ]
    );
    assert!(!run.succeeded && run.errors.contains("could not solve 2 of the 4 deals"), "{}", run.errors);
}

#[test]
fn a_bad_deal_is_named_by_its_board_and_a_deal_in_a_comment_is_warned_of() {
    let run = solve("--json", "Board 7\nN:A... A... Q... J...");
    assert_eq!(run.lines(), [json!({"line": 2, "board": "7", "error": "the ace of spades appears twice"})]);
    assert!(run.errors.contains("standard input, board 7, line 2: the ace"), "{}", run.errors);

    for (input, solved) in [(format!("{FINESSE}\n# {DUKE}"), 1), (format!("\n# {DUKE}"), 0)] {
        let run = solve("--json", input);
        assert_eq!((run.lines().len(), run.succeeded), (solved, solved > 0));
        assert!(
            run.errors.contains("warning: standard input, line 2: a deal inside a comment"),
            "{}",
            run.errors
        );
    }
}

#[test]
fn a_file_saved_by_notepad_is_read() {
    let text = format!("\u{feff}[Event \"Åse's\"]\r\n[Deal \"{}\"]\r\n", FINESSE.to_lowercase());
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(solve("--json", utf16).lines(), [json!({"deal": FINESSE, "ns_tricks": 1})]);
}

#[test]
fn empty_and_oversized_input_is_refused() {
    for (input, cause) in [(vec![], "holds no deal"), (vec![b' '; 33 << 20], "limit of 32 MB")] {
        let run = solve("--json", input);
        assert!(!run.succeeded && run.out.is_empty() && run.errors.contains(cause), "{}", run.errors);
    }
}
