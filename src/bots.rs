//! `whist bots`: lists the computer players.

use std::io::{self, Write};

use anyhow::Result;
use serde::Serialize;
use whist_players::{CAST, Character};

#[derive(clap::Args)]
pub struct Args {
    /// Print a line of JSON for each player
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Line {
    name: &'static str,
    level: u8,
    style: &'static str,
    rating: f64,
}

pub fn run(args: &Args) -> Result<()> {
    let mut out = io::stdout().lock();
    if !args.json {
        writeln!(out, "Name    Level  Rating  Style")?;
    }
    for &Character { id, name, level, style, rating, .. } in &CAST {
        if args.json {
            writeln!(out, "{}", serde_json::to_string(&Line { name: id, level, style, rating })?)?;
        } else {
            writeln!(out, "{name:<7} {level:>5}  {rating:>6.0}  {style}")?;
        }
    }
    Ok(())
}
