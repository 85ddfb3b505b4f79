//! `whist score`: replays match records and prints their scores.

use std::{
    io::{self, BufWriter, Write},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use serde::Serialize;
use whist_rules::{BySide, Contract, Match, Play, Record, Seal, Side, Winner, record};

use crate::{input, output};

pub const MOST_MEGABYTES: u64 = 64;

#[derive(clap::Args)]
pub struct Args {
    /// One record, or one record a line, up to 64 MB (`-` is standard input)
    file: PathBuf,
    /// Print a line of JSON for each record
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    hands: Vec<HandReport>,
    total: BySide<i32>,
    winner: Option<Winner>,
}

#[derive(Serialize)]
struct HandReport {
    #[serde(flatten)]
    contract: Contract,
    tricks: BySide<u8>,
    points: BySide<i32>,
    /// Worked out from the deal and its salt.
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<Seal>,
}

pub fn run(args: &Args) -> Result<()> {
    let (text, file) = (input::read_text(&args.file, MOST_MEGABYTES)?, input::name(&args.file));
    let mut out = BufWriter::new(io::stdout().lock());
    let (mut records, mut refused) = (0, 0);
    for (line, record) in record::read(&text) {
        records += 1;
        match record.and_then(|record| record.replay().map(|game| (report(&record, &game), game))) {
            Ok((report, _)) if args.json => writeln!(out, "{}", serde_json::to_string(&report)?)?,
            Ok((report, game)) => print_sheet(&mut out, &report, &game)?,
            Err(error) => {
                refused += 1;
                out.flush()?;
                output::complain(format_args!("{file}, line {line}: {error}"));
            }
        }
    }
    out.flush()?;
    ensure!(records > 0, "{file} holds no match record");
    ensure!(refused == 0, "refused {refused} of {records} in {file}");
    Ok(())
}

fn report(record: &Record, game: &Match) -> Report {
    let hands = game.hands().iter().zip(&record.hands).filter_map(|(hand, written)| {
        let (outcome, points) = (hand.outcome()?, hand.score()?.points);
        Some(HandReport { contract: outcome.contract, tricks: outcome.tricks, points, hash: written.seal() })
    });
    Report { hands: hands.collect(), total: game.score().total, winner: game.score().winner }
}

fn print_sheet(out: &mut impl Write, report: &Report, game: &Match) -> io::Result<()> {
    writeln!(out, "{}", game.rules().preset().title())?;
    writeln!(out, "Hand  {:<22}  Tricks NS  EW  Points NS   EW", "Played")?;
    for (number, hand) in (1..).zip(&report.hands) {
        let ([ns_tricks, ew_tricks], [ns_points, ew_points]) = (hand.tricks.0, hand.points.0);
        let played = describe(hand.contract);
        writeln!(
            out,
            "{number:>4}  {played:<22}  {ns_tricks:>9} {ew_tricks:>3}  {ns_points:>9} {ew_points:>4}"
        )?;
        if let Some(hash) = hand.hash {
            writeln!(out, "      deal checked: {hash}")?;
        }
    }
    let result = match report.winner.map(Winner::side) {
        Some(Some(side)) => format!("{} win.", side.name()),
        Some(None) => "The match is drawn.".into(),
        None => "The match is not over.".into(),
    };
    let total = Side::ALL.map(|side| format!("{} {}", side.name(), report.total[side])).join(", ");
    writeln!(out, "Total: {total}. {result}\n")
}

pub fn describe(contract: Contract) -> String {
    match (contract.play, contract.grander, contract.trump) {
        (Play::Low, ..) => "low".into(),
        (_, Some(grander), _) => format!("high, {} granded", grander.name()),
        (.., Some(trump)) => format!("{} trumps", trump.name()),
        _ => "no trumps".into(),
    }
}
