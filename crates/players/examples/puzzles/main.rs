//! Finds, chooses and checks the puzzles. `docs/puzzles.md` describes the method.
//!
//! Each step follows from its seed, whatever the number of cores.

mod choose;
mod search;

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use rayon::prelude::*;
use whist_players::puzzles::{
    Difficulty, Topic,
    fairness::{LONG, Lead},
    notation::{Entry, read_choice, read_position, write_choice, write_position},
};
use whist_rules::{Move, View};

#[derive(Parser)]
struct Args {
    /// The set
    #[arg(long, default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/src/puzzles/set.tsv"))]
    set: PathBuf,
    #[command(subcommand)]
    step: Step,
}

#[derive(Subcommand)]
enum Step {
    /// Print the fair positions of so many deals, with their answers
    Search {
        #[arg(long)]
        seed: u64,
        #[arg(long)]
        deals: u64,
    },
    /// Label the set afresh, and top it up from what a search printed
    Choose {
        found: Option<PathBuf>,
        #[arg(long, default_value_t = 400)]
        count: usize,
    },
    /// Search every puzzle again, and fail unless all are fair
    Check {
        #[arg(long)]
        seed: u64,
        /// Take those that fail out of the set instead
        #[arg(long)]
        drop: bool,
    },
    /// Print each puzzle with the reason for its answer, and count them by kind
    Show,
}

fn main() -> Result<()> {
    let Args { set, step } = Args::parse();
    match step {
        Step::Search { seed, deals } => {
            let found: Vec<_> =
                (0..deals).into_par_iter().filter_map(|deal| search::find(seed, deal)).collect();
            for (view, answer) in found {
                println!("{}\t{}", write_position(&view), write_choice(answer));
            }
        }
        Step::Choose { found, count } => {
            let found = found.map_or(Ok(Vec::new()), |found| read(&found, position))?;
            let chosen = choose::top_up(&read(&set, position)?, &found, count);
            write(&set, &chosen)?;
            count_by_kind(&chosen);
        }
        Step::Check { seed, drop } => {
            let (fair, unfair): (Vec<_>, Vec<_>) = read(&set, Entry::read)?
                .into_par_iter()
                .partition(|entry| Lead::measure(&entry.view, LONG, seed).proves(&entry.view, entry.answer));
            unfair.iter().for_each(|entry| println!("{}", entry.write()));
            println!("{} of {} are fair", fair.len(), fair.len() + unfair.len());
            ensure!(drop || unfair.is_empty(), "some puzzles are not fair");
            if drop {
                write(&set, &fair)?;
            }
        }
        Step::Show => {
            let entries = read(&set, Entry::read)?;
            for entry in &entries {
                let judgement = entry.puzzle().judge(entry.answer).context("an answer is not legal")?;
                println!("{}\n  {}", entry.write(), judgement.reason);
            }
            count_by_kind(&entries);
        }
    }
    Ok(())
}

/// The start of a line of the set, or a whole one of a search.
fn position(line: &str) -> Option<(View, Move)> {
    let fields = &mut line.split('\t');
    let view = read_position(fields)?;
    Some((view, read_choice(&view, fields.next()?)?))
}

fn read<T>(path: &Path, read_line: impl Fn(&str) -> Option<T>) -> Result<Vec<T>> {
    let text = fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))?;
    let numbered = text.lines().zip(1..);
    numbered
        .map(|(line, number)| {
            read_line(line).with_context(|| format!("{}, line {number}: not a puzzle", path.display()))
        })
        .collect()
}

fn write(path: &Path, entries: &[Entry]) -> Result<()> {
    let text: String = entries.iter().map(|entry| entry.write() + "\n").collect();
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

fn count_by_kind(entries: &[Entry]) {
    let print = |entries: &[&Entry], kind: fn(&Entry) -> String| {
        let mut counts = BTreeMap::<_, u32>::new();
        entries.iter().for_each(|entry| *counts.entry(kind(entry)).or_default() += 1);
        println!("  {counts:?}");
    };
    for topic in Topic::ALL {
        let entries: Vec<_> = entries.iter().filter(|entry| Topic::of(&entry.view) == topic).collect();
        println!("{}: {}", topic.name(), entries.len());
        print(&entries, |entry| Difficulty::of(entry.misses).name().into());
        print(&entries, |entry| choose::stage(&entry.view).into());
        print(&entries, |entry| entry.principle.id().into());
    }
}
