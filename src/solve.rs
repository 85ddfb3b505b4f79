//! `whist solve`: the result of best play with all cards seen, for each deal in a file.

use std::{
    collections::BTreeMap,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
    sync::atomic::{AtomicBool, AtomicUsize, Ordering},
    sync::mpsc,
    thread,
};

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use whist_rules::{
    Card, Play, Seat, Suit,
    written::{self, Board, Fault, ReadError, Reading},
};
use whist_solver::{CardValues, Limit, Position, Solver};

use crate::{input, output};

#[derive(clap::Args)]
pub struct Args {
    /// Deals as PBN, LIN, diagrams or deal strings, up to 32 MB (`-` is standard input)
    file: PathBuf,
    /// Whether each side wants tricks or avoids them
    #[arg(long, value_name = "high|low", default_value = "high", value_parser = parse_play)]
    play: Play,
    /// The trump suit
    #[arg(long, value_name = "S|H|D|C|none", default_value = "none", value_parser = parse_trump)]
    trump: Trump,
    /// Who leads to the first trick: N, E, S or W
    #[arg(long, value_name = "SEAT", default_value = "N")]
    leader: Seat,
    /// Also give the result after each possible lead
    #[arg(long)]
    cards: bool,
    /// How many deals to solve at once, each in under 64 MB [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Give up on a deal after playing out this many tricks (some millions a second)
    #[arg(long, value_name = "N", default_value_t = 1_000_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    max_nodes: u64,
    /// Print a line of JSON for each deal
    #[arg(long)]
    json: bool,
}

/// Under its own name, so that clap does not take it for an optional argument.
type Trump = Option<Suit>;

fn parse_play(text: &str) -> Result<Play, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "high" => Ok(Play::High),
        "low" => Ok(Play::Low),
        _ => Err("expected high or low"),
    }
}

fn parse_trump(text: &str) -> Result<Trump, &'static str> {
    if text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|_| "expected S, H, D, C or none")
}

struct Solved<'a> {
    board: &'a Board,
    ns_tricks: u8,
    /// In the order of a PBN hand. Empty without `--cards`.
    leads: CardValues,
}

type Answer<'a> = Result<Solved<'a>, Fault>;

pub fn run(args: &Args) -> Result<()> {
    let (text, file) = (input::read_text(&args.file, written::MOST_MEGABYTES)?, input::name(&args.file));
    let Reading { boards, warnings } =
        written::read(&text).with_context(|| format!("cannot solve {file}"))?;
    for warning in warnings {
        output::complain(format_args!("warning: {file}, {warning}"));
    }
    ensure!(!boards.is_empty(), "cannot solve {file}: {}", ReadError::NoDeals);
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} deals, {eta} left")?;
    let progress = ProgressBar::new(boards.len() as u64).with_style(style);
    progress.tick();
    let mut failed = 0;
    let printed = solve_in_order(args, &boards, &progress, |answer| {
        failed += usize::from(answer.is_err());
        progress.suspend(|| print(args, &file, &answer))
    });
    progress.finish_and_clear();
    printed?;
    ensure!(failed == 0, "could not solve {failed} of the {} deals in {file}", boards.len());
    Ok(())
}

/// Hands over each answer as soon as those before it are in. If that fails, the searches are cancelled.
fn solve_in_order<'a>(
    args: &Args,
    boards: &'a [Result<Board, Fault>],
    progress: &ProgressBar,
    mut deliver: impl FnMut(Answer<'a>) -> Result<()>,
) -> Result<()> {
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = args.threads.map_or_else(cores, usize::from).min(boards.len());
    let (next, cancel) = (&AtomicUsize::new(0), &AtomicBool::new(false));
    let limit = Limit::nodes(args.max_nodes).or_cancelled(cancel);
    thread::scope(|scope| {
        let (sender, answers) = mpsc::channel();
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                let mut solver = Solver::new(Solver::FULL_DEAL_BYTES);
                while !cancel.load(Ordering::Relaxed) {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    let Some(board) = boards.get(index) else { break };
                    let board = board.as_ref().map_err(Fault::clone);
                    let _ =
                        sender.send((index, board.and_then(|board| solve(&mut solver, args, board, limit))));
                    progress.inc(1);
                }
            });
        }
        let (mut waiting, mut due) = (BTreeMap::new(), 0);
        for (index, answer) in answers {
            waiting.insert(index, answer);
            while let Some(answer) = waiting.remove(&due) {
                deliver(answer).inspect_err(|_| cancel.store(true, Ordering::Relaxed))?;
                due += 1;
            }
        }
        Ok(())
    })
}

fn solve<'a>(solver: &mut Solver, args: &Args, board: &'a Board, limit: Limit) -> Answer<'a> {
    let bad = |cause: String| board.fault(cause);
    let gave_up = |_| bad(format!("not solved within {} nodes: raise --max-nodes", args.max_nodes));
    let position = Position::new(board.hands, args.leader, &[], args.play, args.trump)
        .map_err(|error| bad(error.to_string()))?;
    // So that whether a deal fits its budget does not depend on which thread gets it.
    solver.clear();
    if !args.cards {
        let ns_tricks = solver.ns_tricks(&position, limit).map_err(gave_up)?;
        return Ok(Solved { board, ns_tricks, leads: CardValues::new() });
    }
    let mut leads = solver.card_values(&position, limit).map_err(gave_up)?;
    leads.sort_by_key(|(card, _)| (card.suit(), std::cmp::Reverse(card.rank())));
    let values = leads.iter().map(|lead| lead.1);
    let best = if position.wants_ns_tricks() { values.max() } else { values.min() };
    Ok(Solved { board, ns_tricks: best.unwrap_or(0), leads })
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Solved {
        deal: String,
        ns_tricks: u8,
        #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "as_object")]
        cards: &'a [(Card, u8)],
    },
    Failed {
        line: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        board: Option<&'a str>,
        error: &'a str,
    },
}

fn as_object<S: serde::Serializer>(cards: &&[(Card, u8)], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(cards.iter().copied())
}

fn print(args: &Args, file: &str, answer: &Answer) -> Result<()> {
    let mut out = io::stdout().lock();
    let line = match answer {
        Ok(solved) if !args.json => return Ok(print_for_people(&mut out, solved)?),
        Ok(Solved { board, ns_tricks, leads }) => {
            Line::Solved { deal: board.deal_string(), ns_tricks: *ns_tricks, cards: leads }
        }
        Err(error) => {
            output::complain(format_args!("{file}, {error}"));
            Line::Failed { line: error.line, board: error.label.as_deref(), error: &error.cause }
        }
    };
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&line)?)?;
    }
    Ok(())
}

fn print_for_people(out: &mut impl Write, Solved { board, ns_tricks, leads }: &Solved) -> io::Result<()> {
    let title =
        board.facts.label.as_ref().map_or(format!("Line {}", board.line), |label| format!("Board {label}"));
    let tricks = board.hands[Seat::North].len() as u8;
    writeln!(out, "{title}: {}", board.deal_string())?;
    writeln!(out, "  Tricks: North-South {ns_tricks}, East-West {}", tricks - ns_tricks)?;
    let mut by_tricks = BTreeMap::<_, Vec<String>>::new();
    for (card, value) in leads {
        by_tricks.entry((value.abs_diff(*ns_tricks), value)).or_default().push(card.to_string());
    }
    for ((_, value), cards) in by_tricks {
        writeln!(out, "  North-South take {value} after a lead of {}", cards.join(" "))?;
    }
    Ok(())
}
