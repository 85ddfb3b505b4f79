//! `whist review`: what each bid and card of a finished hand cost, by what its player could know.

use std::{
    fmt::Display,
    io::{self, Write},
    num::NonZeroUsize,
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde::Serialize;
use whist_players::review::{BidReview, MomentKind, Review, Reviewer, Verdict};
use whist_rules::{Call, Hand, Record, Seat, record};

use crate::{input, output, score};

/// The progress bar's steps for one review.
const STEPS: u64 = 100;

#[derive(clap::Args)]
pub struct Args {
    /// One record, or one record a line, up to 64 MB (`-` is standard input)
    record: PathBuf,
    /// Only this hand, counted from 1 [default: every finished hand]
    #[arg(long, value_name = "N")]
    hand: Option<NonZeroUsize>,
    /// Only this seat: N, E, S or W [default: every seat that the record does not list as a computer's]
    #[arg(long)]
    seat: Option<Seat>,
    /// Print a line of JSON for each hand and seat
    #[arg(long)]
    json: bool,
}

struct Job {
    number: usize,
    hand: Hand,
    seat: Seat,
}

#[derive(Serialize)]
struct Report {
    /// Where the record starts in the file.
    line: usize,
    hand: usize,
    /// The seat's call, if the record has it.
    call: Option<Call>,
    #[serde(flatten)]
    review: Review,
}

pub fn run(args: &Args) -> Result<()> {
    let (text, file) = (input::read_text(&args.record, score::MOST_MEGABYTES)?, input::name(&args.record));
    let (mut records, mut refused) = (0, 0);
    for (line, record) in record::read(&text) {
        records += 1;
        match record.map_err(Into::into).and_then(|record| jobs(args, &record)) {
            Ok(jobs) => review_all(args, line, &jobs)?,
            Err(error) => {
                refused += 1;
                output::complain(format_args!("{file}, line {line}: {error}"));
            }
        }
    }
    ensure!(records > 0, "{file} holds no match record");
    ensure!(refused == 0, "refused {refused} of {records} in {file}");
    Ok(())
}

fn jobs(args: &Args, record: &Record) -> Result<Vec<Job>> {
    let game = record.replay()?;
    let (finished, dealt) = (game.finished_hands().len(), game.hands().len());
    let numbers = match args.hand.map(NonZeroUsize::get) {
        Some(number) if number > dealt => bail!("there is no hand {number}: the record has {dealt}"),
        Some(number) if number > finished => bail!("hand {number} is not finished"),
        Some(number) => number..=number,
        None if finished == 0 => bail!("the record has no finished hand"),
        None => 1..=finished,
    };
    let computers =
        record.extra.get("computers").and_then(|seats| serde_json::from_value(seats.clone()).ok());
    let computers: Vec<Seat> = computers.unwrap_or_default();
    let people: Vec<_> = Seat::ALL.into_iter().filter(|seat| !computers.contains(seat)).collect();
    let seats =
        args.seat.map_or(if people.is_empty() { Seat::ALL.into() } else { people }, |seat| vec![seat]);
    let each = numbers.flat_map(|number| seats.iter().map(move |&seat| (number, seat)));
    Ok(each.map(|(number, seat)| Job { number, hand: game.hands()[number - 1], seat }).collect())
}

fn review_all(args: &Args, line: usize, jobs: &[Job]) -> Result<()> {
    let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?;
    let progress = ProgressBar::new(STEPS * jobs.len() as u64).with_style(style);
    let printed = jobs.chunks(rayon::current_num_threads()).try_for_each(|jobs| {
        let reviews: Vec<_> = jobs.par_iter().map(|job| review(job, &progress)).collect();
        jobs.iter().zip(reviews).try_for_each(|(job, review)| {
            let bid = job.hand.rules().minnesota().zip(job.hand.bids()[job.seat]);
            let report =
                Report { line, hand: job.number, call: bid.map(|(rules, bid)| rules.call_of(bid)), review };
            progress.suspend(|| match args.json {
                true => writeln!(io::stdout(), "{}", serde_json::to_string(&report)?),
                false => print(&mut io::stdout().lock(), &job.hand, &report),
            })
        })
    });
    progress.finish_and_clear();
    Ok(printed?)
}

fn review(job: &Job, progress: &ProgressBar) -> Review {
    let mut reviewer = Reviewer::new(&job.hand, job.seat).expect("the hand is finished");
    let mut shown = 0;
    while !reviewer.is_done() {
        reviewer.step();
        let reached = shown.max((reviewer.progress() * STEPS as f32) as u64);
        progress.inc(reached - shown);
        shown = reached;
    }
    reviewer.review().clone()
}

fn print(out: &mut impl Write, hand: &Hand, report: &Report) -> io::Result<()> {
    let (review, outcome) = (&report.review, hand.outcome().expect("the hand is finished"));
    let (seat, side) = (review.seat, review.seat.side());
    let (played, tricks) = (score::describe(outcome.contract), outcome.tricks[side]);
    writeln!(out, "Hand {}, {}: {played}. Tricks for {}: {tricks}.", report.hand, seat.name(), side.name())?;
    writeln!(
        out,
        "\n       By what {} could know{:>w$}",
        seat.name(),
        "With all cards seen",
        w = 50 - seat.name().len()
    )?;
    row(out, "Trick", "Played", "Champion", "Verdict", "Cost", "Side's tricks")?;
    if let Some(bid) = &review.bid {
        print_bid(out, bid, report.call, hand.public().shown[seat].is_some())?;
    }
    for card in &review.cards {
        let [before, after] = [0, 1].map(|cards| known(review.all_seen[card.index + cards]));
        let all_seen = match review.swings.iter().find(|swing| swing.index == card.index) {
            Some(swing) => {
                let best: Vec<_> = swing.best.iter().map(ToString::to_string).collect();
                format!(
                    "{after}, but {before} with {}",
                    if best.is_empty() { "another".into() } else { best.join(" ") }
                )
            }
            None => after,
        };
        let cost = cost(card.verdict, card.cost, card.error);
        row(out, card.index / 4 + 1, card.card, card.champion, verdict(card.verdict), cost, all_seen)?;
    }
    writeln!(out)?;
    for moment in &review.moments {
        let when = moment.index.map_or("The bid".into(), |index| format!("Trick {}", index / 4 + 1));
        let what = match moment.kind {
            MomentKind::Mistake => "a mistake".into(),
            MomentKind::WellPlayed => "well played".into(),
            MomentKind::Unlucky => "unlucky".into(),
            MomentKind::Swing => format!("{}'s card", moment.seat.name()),
        };
        writeln!(out, "{when}, {what}. {}", moment.reason)?;
    }
    if let Some(shares) = review.shares {
        let (points, cards) = (shares.points, (shares.cards * 10.0).round() / 10.0);
        let play = points as f32 - cards;
        writeln!(
            out,
            "Points for {}: {points:+}, of which the cards {cards:+.1} and the play {play:+.1}.",
            side.name()
        )?;
    }
    writeln!(out)
}

fn print_bid(out: &mut impl Write, bid: &BidReview, call: Option<Call>, counted: bool) -> io::Result<()> {
    let name = |call| if call == Call::Grand { "grand" } else { "low" };
    let judged = call.map(|call| if call == bid.champion { Verdict::Best } else { bid.other_call });
    let played = call.map_or("unknown", name);
    let word = judged.map_or("", |judged| if counted { verdict(judged) } else { "unturned" });
    let cost = judged.map(|judged| cost(judged, bid.cost, bid.error)).unwrap_or_default();
    let all_seen = format!("{} granding, {} low", known(bid.all_seen_grand), known(bid.all_seen_low));
    row(out, "Bid", played, name(bid.champion), word, cost, all_seen)
}

fn row(
    out: &mut impl Write,
    trick: impl Display,
    played: impl ToString,
    champion: impl ToString,
    verdict: &str,
    cost: impl Display,
    all_seen: impl Display,
) -> io::Result<()> {
    let (played, champion) = (played.to_string(), champion.to_string());
    writeln!(out, "{trick:>5}  {played:<8} {champion:<9} {verdict:<9} {cost:<20} {all_seen}")
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Forced => "forced",
        Verdict::Best => "best",
        Verdict::Fine => "fine",
        Verdict::Mistake => "MISTAKE",
    }
}

fn cost(verdict: Verdict, points: f32, error: f32) -> String {
    match verdict {
        Verdict::Forced | Verdict::Best => String::new(),
        Verdict::Fine | Verdict::Mistake => format!("{points:.2} +/- {error:.2} points"),
    }
}

fn known(tricks: Option<u8>) -> String {
    tricks.map_or("unknown".into(), |tricks| tricks.to_string())
}
