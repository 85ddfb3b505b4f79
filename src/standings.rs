//! `whist standings`: the places and prizes of a night, from its result sheet.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;
use whist_club::{
    Count, Scoring, Sheet,
    sheet::{self, SheetError},
    standings::{self, Standing},
};

use crate::input;

#[derive(clap::Args)]
pub struct Args {
    /// A result sheet as CSV, up to 8 MB (`-` is standard input)
    file: PathBuf,
    /// What the sheet's figures are. Count points in games that have low hands
    #[arg(long, default_value = "tricks", ignore_case = true, value_parser = count_parser())]
    count: Count,
    /// Compare each side with all who held the same cards. The sheet needs a column `deal`
    #[arg(long)]
    duplicate: bool,
    /// Print a line of JSON for each player
    #[arg(long)]
    json: bool,
}

fn count_parser() -> impl TypedValueParser<Value = Count> {
    let count =
        |word: String| if word.eq_ignore_ascii_case("points") { Count::Points } else { Count::Tricks };
    PossibleValuesParser::new(["tricks", "points"]).map(count)
}

#[derive(Serialize)]
struct Line<'a> {
    place: usize,
    name: &'a str,
    score: serde_json::Value,
}

pub fn run(args: &Args) -> Result<()> {
    let (text, file) = (input::read_text(&args.file, sheet::MOST_MEGABYTES)?, input::name(&args.file));
    let scoring = Scoring { count: args.count, duplicate: args.duplicate };
    let sheet = Sheet::read(&text, scoring).map_err(|error| match error {
        SheetError::Line { .. } => anyhow!("{file}, {error}"),
        _ => anyhow!("cannot read {file}: {error}"),
    })?;
    let (standings, mut out) = (standings::of(&sheet.results, scoring), io::stdout().lock());
    if !args.json {
        return Ok(print_for_people(&mut out, &sheet, &standings, scoring)?);
    }
    for Standing { place, entrant, score } in standings {
        let score = if score.fract() == 0.0 { (score as i64).into() } else { score.into() };
        writeln!(out, "{}", serde_json::to_string(&Line { place, name: sheet.name(entrant), score })?)?;
    }
    Ok(())
}

fn print_for_people(
    out: &mut impl Write,
    sheet: &Sheet,
    standings: &[Standing],
    scoring: Scoring,
) -> io::Result<()> {
    let decimals = if standings.iter().all(|standing| standing.score.fract() == 0.0) { 0 } else { 2 };
    // Adding zero takes the sign from a negative zero.
    let rounded = |standing: &Standing| (standing.score * 100.0).round() / 100.0 + 0.0;
    writeln!(out, "Place     Score  Name")?;
    for standing in standings {
        writeln!(
            out,
            "{:5}  {:8.decimals$}  {}",
            standing.place,
            rounded(standing),
            sheet.name(standing.entrant)
        )?;
    }

    let prizes = standings::prizes(&sheet.results, scoring);
    let [first, second] = prizes.halves.unwrap_or_default();
    writeln!(out)?;
    for (prize, winners) in
        [("Top", prizes.top), ("First half", first), ("Second half", second), ("Lowest", prizes.lowest)]
    {
        if let Some(winner) = winners.first() {
            let names: Vec<_> = winners.iter().map(|winner| sheet.name(winner.entrant)).collect();
            writeln!(out, "{prize}: {} ({})", names.join(", "), rounded(winner))?;
        }
    }
    Ok(())
}
