//! What all commands have in common: a reader that goes away, and input that is out of all proportion.

mod common;

use std::{
    fs,
    io::{self, PipeWriter},
    process::{Output, Stdio},
    thread,
    time::{Duration, Instant},
};

use common::{PATIENCE, free_port, whist};

const DEAL: &str = "N:AQ... .32.. 32... K4...";

fn record() -> &'static str {
    include_str!("data/matches.jsonl").lines().next().unwrap()
}

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

/// Runs `whist` in an empty folder, with `input` on standard input.
fn run(args: &str, input: &str, out: impl Into<Stdio>, errors: impl Into<Stdio>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input"), input).unwrap();
    let input = fs::File::open(folder.path().join("input")).unwrap();
    whist()
        .args(args.split(' '))
        .current_dir(&folder)
        .stdin(input)
        .stdout(out)
        .stderr(errors)
        .output()
        .unwrap()
}

#[test]
fn a_command_whose_reader_has_gone_ends_quietly() {
    let request = include_str!("../docs/bots.md").lines().find(|line| line.starts_with("{\"ask\"")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let url = format!("sqlite://{}", folder.path().join("whist.db").display());
    drop(common::Server::central(&url));
    for (args, input) in [
        ("--help", ""),
        ("bots", ""),
        ("bot pip", request),
        ("score -", record()),
        ("review - --hand 1 --seat S", include_str!("data/matches.jsonl").lines().last().unwrap()),
        ("solve -", DEAL),
        ("arena pip pip --deals 1", ""),
        ("arena pip pip --deals 50 --records -", ""),
        (&format!("admin sign-up --database {url}"), ""),
        (&format!("backup copy.db --database {url}"), ""),
        (&format!("move-database --to sqlite://new.db --database {url}"), ""),
    ] {
        let output = run(args, input, closed_pipe(), Stdio::piped());
        assert!(output.status.success() && output.stderr.is_empty(), "{args}: {output:?}");
    }
}

#[test]
fn a_failure_that_nobody_reads_is_still_only_a_failure() {
    for args in [
        "score -",
        "review -",
        "solve -",
        "bot pip",
        "score missing",
        "arena pip pip --rules classic --play low",
        "admin ban nobody --database sqlite://missing.db",
        "restore missing --database sqlite://new.db",
    ] {
        assert_eq!(run(args, "bad\nbad\n", closed_pipe(), closed_pipe()).status.code(), Some(1), "{args}");
    }
}

#[test]
fn the_results_still_come_when_nobody_reads_the_complaints() {
    for (args, good) in [("score - --json", record()), ("solve - --json", DEAL)] {
        let output = run(args, &format!("N:AK\n{good}\n"), Stdio::piped(), closed_pipe());
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stdout).contains("tricks"), "{args}: {output:?}");
    }
}

#[test]
fn a_server_whose_greeting_nobody_reads_serves_all_the_same() {
    for args in [&["--no-open"][..], &["serve", "--log", "error"]] {
        let (folder, address) = (tempfile::tempdir().unwrap(), format!("127.0.0.1:{}", free_port()));
        let mut command = whist();
        command.args(args).args(["--listen", &address, "--database", "sqlite://whist.db"]);
        let mut server = command.current_dir(&folder).stdout(closed_pipe()).spawn().unwrap();
        let (started, mut answers) = (Instant::now(), 0);
        // The first answer may come before the greeting does.
        while answers < 5 && server.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
            answers += usize::from(ureq::get(format!("http://{address}/healthz")).call().is_ok());
            thread::sleep(Duration::from_millis(40));
        }
        let _ = server.kill();
        server.wait().unwrap();
        assert_eq!(answers, 5, "{args:?}");
    }
}

/// Each input is 8 MB. Held whole as JSON values, it would take a gigabyte.
#[cfg(target_os = "linux")]
#[test]
fn a_flood_of_small_values_is_refused_in_little_memory() {
    let flood = record().replacen('{', &format!("{{\"notes\":[{}0],", "{\"a\":1},".repeat(1 << 20)), 1);
    let unprintable = format!("{{\"format\":1,\"hands\":\"{}\"}}", "\x7f".repeat(16 << 20));
    for (command, input, cause) in [
        ("score -", &unprintable, "line 1: hands: invalid type: string \"\\u{7f}"),
        ("score -", &flood, "line 1: it holds more than the limit of 250000 JSON values"),
        ("review -", &flood, "line 1: it holds more than the limit of 250000 JSON values"),
        ("bot pip", &flood, "a request is at most 64 KB"),
        ("solve -", &"N:.\n".repeat(1 << 21), "more than the limit of 250000 deals"),
    ] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, input).unwrap();
        let mut shell = std::process::Command::new("sh");
        shell.args([
            "-c",
            &format!("ulimit -d 200000 && exec \"$0\" {command}"),
            env!("CARGO_BIN_EXE_whist"),
        ]);
        let output = shell.stdin(file.reopen().unwrap()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command}: {output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{command}: {output:?}");
    }
}
