//! `whist schedule`: who sits where in each round of a mixer or a pairs night.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde::Serialize;
use whist_club::{
    Entrant,
    limits::MOST_PLAYERS,
    schedule::{self, MOST_ROUNDS, Round},
};
use whist_rules::{BySide, Side};

use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// How many people play, from 4 to 200. They are numbered from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(4..=MOST_PLAYERS as i64))]
    players: u32,
    #[arg(long, ignore_case = true)]
    format: Format,
    /// How many rounds, up to 200 [default: the full schedule, where there is one]
    #[arg(long, value_name = "R", value_parser = clap::value_parser!(u16).range(1..=MOST_ROUNDS as i64))]
    rounds: Option<u16>,
    /// Settles the draw
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print a line of JSON for each round
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// A new partner each round
    Mixer,
    /// Fixed partners: 1 with 2, 3 with 4, and so on
    Pairs,
}

#[derive(Serialize)]
struct Line {
    round: usize,
    tables: Vec<BySide<[u32; 2]>>,
    out: Vec<u32>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut out = io::stdout().lock();
    for (round, number) in plan(args)?.into_iter().zip(1..) {
        let sides =
            round.tables.iter().map(|table| BySide::from_fn(|side| side.seats().map(|seat| table[seat].0)));
        let line =
            Line { round: number, tables: sides.collect(), out: round.out.iter().map(|who| who.0).collect() };
        if args.json {
            writeln!(out, "{}", serde_json::to_string(&line)?)?;
        } else {
            print_for_people(&mut out, &line)?;
        }
    }
    Ok(())
}

fn plan(args: &Args) -> Result<Vec<Round>> {
    let company: Vec<_> = (1..=args.players).map(Entrant).collect();
    let (players, asked) = (company.len(), args.rounds.map(usize::from));
    let rng = &mut ChaCha8Rng::seed_from_u64(args.seed);
    Ok(match args.format {
        Format::Mixer => {
            let rounds = asked.or(schedule::full_mixer(players)).unwrap_or_else(|| {
                let rounds = schedule::fair_mixer(players);
                output::complain(format_args!(
                    "there is no full schedule for {players} players, so this one has {rounds} rounds: choose with --rounds"
                ));
                rounds
            });
            schedule::mixer(&[], &company, rounds, rng)?
        }
        Format::Pairs => {
            let (pairs, left_over) = company.as_chunks();
            ensure!(left_over.is_empty(), "pairs need an even number of players, not {players}");
            schedule::pairs(&[], pairs, asked.unwrap_or(schedule::full_pairs(pairs.len())), rng)?
        }
    })
}

fn print_for_people(out: &mut impl Write, line: &Line) -> io::Result<()> {
    writeln!(out, "{}Round {}", if line.round > 1 { "\n" } else { "" }, line.round)?;
    writeln!(out, "  Table  North-South   East-West")?;
    for (table, number) in line.tables.iter().zip(1..) {
        let ([north, south], [east, west]) = (table[Side::NorthSouth], table[Side::EastWest]);
        writeln!(out, "  {number:5}  {:14}{east} and {west}", format!("{north} and {south}"))?;
    }
    if !line.out.is_empty() {
        let numbers: Vec<_> = line.out.iter().map(u32::to_string).collect();
        writeln!(out, "  Sitting out: {}", numbers.join(", "))?;
    }
    Ok(())
}
