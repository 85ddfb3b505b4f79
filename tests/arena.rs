//! `whist arena`, as its users run it.

use std::{
    fs,
    path::Path,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::tempdir;
use whist_rules::{Play, Preset, Record, Side};

const WHIST: &str = env!("CARGO_BIN_EXE_whist");

fn arena(folder: &Path, players: [&str; 2], flags: &str) -> Output {
    let mut command = Command::new(WHIST);
    command.current_dir(folder).arg("arena").args(players).args(flags.split_whitespace()).output().unwrap()
}

/// The report without its times, and the records.
fn measure(players: [&str; 2], flags: &str) -> (Value, Vec<Record>) {
    let folder = tempdir().unwrap();
    let output = arena(folder.path(), players, &format!("{flags} --json --records records"));
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let times = report.as_object_mut().unwrap().remove("move_ms").unwrap();
    assert!(["a", "b"].iter().all(|side| times[side]["mean"].is_f64() && times[side]["p99"].is_f64()));
    let text = fs::read_to_string(folder.path().join("records")).unwrap();
    (report, text.lines().map(|line| serde_json::from_str(line).unwrap()).collect())
}

fn failure(output: &Output) -> String {
    assert!(!output.status.success() && output.stdout.is_empty(), "{output:?}");
    String::from_utf8_lossy(&output.stderr).into_owned()
}

fn side_of_a(record: &Record) -> Side {
    serde_json::from_value(record.extra["a"].clone()).unwrap()
}

fn assert_close(found: &Value, expected: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() < 1e-4, "{found} is not {expected}");
}

#[test]
fn the_report_follows_from_the_records() {
    let (report, records) = measure(["baseline", "random"], "--deals 101 --seed 5");
    assert_eq!((records.len(), &report["deals"], &report["match_wins"]), (202, &101.into(), &Value::Null));
    let (mut tricks, mut points) = (Vec::new(), 0.0);
    for pair in records.chunks(2) {
        assert_eq!(pair[0].hands[0].deal, pair[1].hands[0].deal);
        assert_ne!(side_of_a(&pair[0]), side_of_a(&pair[1]));
        let mut edge = 0.0;
        for record in pair {
            let (a, hand) = (side_of_a(record), record.replay().unwrap().hands()[0]);
            let (outcome, scored) = (hand.outcome().unwrap(), hand.score().unwrap().points);
            let wanted = if outcome.contract.play == Play::High { a } else { a.other() };
            edge += (f64::from(outcome.tricks[wanted]) - 6.5) / 2.0;
            points += f64::from(scored[a] - scored[a.other()]);
        }
        tricks.push(edge);
    }
    let mean = tricks.iter().sum::<f64>() / 101.0;
    let variance = tricks.iter().map(|edge| (edge - mean).powi(2)).sum::<f64>() / 100.0;
    assert!(mean > 2.0);
    assert_close(&report["tricks"]["mean"], mean);
    assert_close(&report["tricks"]["ci95"][1], mean + 1.984 * (variance / 101.0).sqrt());
    assert_close(&report["points"]["mean"], points / 202.0);
}

#[test]
fn matches_are_played_to_the_end_on_the_same_deals() {
    for preset in Preset::ALL {
        let (report, records) =
            measure(["baseline+random", "random"], &format!("--matches 6 --rules {preset}"));
        let share = |record: &Record| {
            let winner = record.replay().unwrap().score().winner.unwrap();
            winner.side().map_or(0.5, |side| f64::from(side == side_of_a(record)))
        };
        assert_close(&report["match_wins"]["mean"], records.iter().map(share).sum::<f64>() / 12.0);
        for pair in records.chunks(2) {
            assert!(pair[0].hands.iter().zip(&pair[1].hands).all(|(x, y)| x.dealing() == y.dealing()));
        }
    }
}

#[test]
fn the_seed_alone_settles_the_result() {
    let run = |flags| measure(["random", "baseline"], &format!("--deals 40 {flags}"));
    assert_eq!(run("--seed 1 --threads 1"), run("--seed 1 --threads 5"));
    assert_ne!(run("--seed 1").1, run("--seed 2").1);
}

#[test]
fn a_player_is_level_with_itself() {
    let (report, _) = measure(["baseline", "BASELINE"], "--matches 5");
    assert_eq!(report["points"], serde_json::json!({"mean": 0.0, "ci95": [0.0, 0.0]}));
    assert_eq!(report["match_wins"]["mean"], 0.5);
}

#[test]
fn bad_arguments_are_named_and_leave_the_records_alone() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("kept"), "earlier").unwrap();
    for (a, flags, cause) in [
        ("nobody", "--records kept", "no player called \"nobody\""),
        ("baseline+", "--records kept", "no player called \"\""),
        ("baseline", "--records kept --rules classic --play low", "`classic` has no low hands"),
        ("baseline", "--records kept --deals 0", "--deals"),
        ("baseline", "--records kept --deals 2 --matches 2", "cannot be used with"),
        ("baseline", "--records kept --timeout nan", "seconds above 0"),
        ("baseline", "--records no/such/folder", "cannot write no/such/folder"),
    ] {
        let message = failure(&arena(folder.path(), [a, "random"], flags));
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("kept")).unwrap(), "earlier");
}

#[cfg(unix)]
mod outside_bots {
    use std::{process::Stdio, thread, time::Duration};

    use super::*;

    fn sample_bot() -> &'static str {
        let manual = include_str!("../docs/bots.md");
        manual.split("```python\n").nth(1).unwrap().split("```").next().unwrap()
    }

    #[test]
    fn the_manuals_sample_bot_plays() {
        let folder = tempdir().unwrap();
        fs::write(folder.path().join("lowest.py"), sample_bot()).unwrap();
        let output = arena(folder.path(), ["exec:python3 lowest.py", "baseline"], "--deals 4 --play high");
        let text = String::from_utf8_lossy(&output.stdout);
        assert!(
            text.contains("all high: 4 pairs of deals") && text.contains("Tricks better than 6.5"),
            "{output:?}"
        );
    }

    #[test]
    fn the_protocol_loses_nothing_that_a_player_uses() {
        let outside = format!("exec:'{WHIST}' bot random --seed 9 # a+b");
        for preset in Preset::ALL {
            let flags = format!("--matches 1 --seed 9 --rules {preset}");
            let mixed = format!("{outside}+baseline");
            assert_eq!(measure([&mixed, &outside], &flags), measure(["random+baseline", "random"], &flags));
        }
    }

    #[test]
    fn a_process_sees_one_seat_at_one_table_and_no_forced_bid() {
        for (play, threads) in [("high", 1), ("low", 3)] {
            let folder = tempdir().unwrap();
            let spy = format!("exec:tee $$.log | '{WHIST}' bot baseline");
            let flags = format!("--deals 4 --play {play} --threads {threads}");
            assert!(arena(folder.path(), [&spy, &spy], &flags).status.success());
            let logs: Vec<_> = fs::read_dir(folder.path()).unwrap().map(|log| log.unwrap().path()).collect();
            assert_eq!(logs.len(), 2 * 2 * 4, "two batches, at two tables of four");
            for log in logs {
                let text = fs::read_to_string(log).unwrap();
                let requests: Vec<Value> = text.lines().map(|line| line.parse().unwrap()).collect();
                assert_eq!(requests.len(), 2 * 13);
                assert_ne!(requests[0]["hand"], requests[13]["hand"]);
                for request in &requests {
                    assert_eq!((&request["seat"], &request["play"]), (&requests[0]["seat"], &play.into()));
                    assert_eq!(request["shown"], serde_json::json!({}));
                    assert_eq!(
                        &request["grander"],
                        if play == "high" { &request["dealer"] } else { &Value::Null }
                    );
                }
            }
        }
    }

    /// Each bot also starts a sleeper that shares the arena's standard error. Were one left behind, reading
    /// that to its end would last until the sleeper spoke.
    const SLEEPER: &str = "(sleep 30; echo survivor) >&2 </dev/null &";

    #[test]
    fn a_misbehaving_bot_ends_the_run_and_is_cleared_away() {
        for (script, timeout, fault) in [
            ("read request; exit 3", 20.0, "ended without a reply (exit status: 3)"),
            ("./no-such-bot", 20.0, "ended without a reply (exit status: 127)"),
            ("exec sleep 30", 0.2, "no reply within the time limit of 0.2 s"),
            ("cat /dev/zero", 20.0, "flooded"),
            ("yes ''", 20.0, "flooded"),
            (r#"read request; printf '{"choice": "SA"}\n{"choice": "SA"}\n'"#, 20.0, "flooded"),
            ("read request; echo thinking", 20.0, "sent \"thinking\", which is not a reply"),
            (r#"read request; echo '{"choice": "grand"}'"#, 20.0, "made an illegal choice, \"grand\""),
        ] {
            let bot = format!("exec:{SLEEPER} {script}");
            let output =
                arena(tempdir().unwrap().path(), ["baseline", &bot], &format!("--timeout {timeout}"));
            let message = failure(&output);
            assert!(message.contains(&format!("`{bot}`, sitting ")) && message.contains(fault), "{message}");
            assert!(message.contains(r#"The request was: {"ask":"bid""#), "{message}");
            assert!(!message.lines().any(|line| line == "survivor"), "{message}");
        }
    }

    #[test]
    fn an_interrupted_run_clears_its_bots_away() {
        let folder = tempdir().unwrap();
        let bot = format!("exec:{SLEEPER} touch started; exec sleep 30");
        let mut command = Command::new(WHIST);
        command.current_dir(folder.path()).args(["arena", &bot, "random"]).stderr(Stdio::piped());
        let mut run = command.spawn().unwrap();
        while !folder.path().join("started").exists() && run.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(10));
        }
        Command::new("sh").arg("-c").arg(format!("kill -TERM {}", run.id())).status().unwrap();
        assert_eq!(failure(&run.wait_with_output().unwrap()), "whist: the run was stopped\n");
    }
}
