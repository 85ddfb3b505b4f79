//! `whist arena`: measures one player against another.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    num::NonZeroUsize,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    time::Duration,
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use whist_arena::{Arena, Estimate, Length, Pair, Partnership, Report};
use whist_rules::{Play, Preset};

const MOST_PAIRS: i64 = 100_000_000;

static STOP: AtomicBool = AtomicBool::new(false);

#[derive(clap::Args)]
pub struct Args {
    /// The player to measure: a name from `whist bots`, random, baseline, champion, or exec:COMMAND.
    /// X+Y is a mixed partnership
    a: Partnership<'static>,
    /// Its opponent, named in the same way
    b: Partnership<'static>,
    /// minnesota, minnesota-traditional, norwegian, dakota, classic, rotating, short or robber
    #[arg(long, value_name = "PRESET", default_value_t)]
    rules: Preset,
    /// Skip the bidding, and play every hand high (the dealer grands) or low
    #[arg(long, value_enum)]
    play: Option<ForcedPlay>,
    /// Play this many deals, each twice with the sides swapped
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=MOST_PAIRS))]
    deals: u32,
    /// Play this many pairs of whole matches instead
    #[arg(long, value_name = "N", conflicts_with = "deals", value_parser = clap::value_parser!(u32).range(1..=MOST_PAIRS))]
    matches: Option<u32>,
    /// Settles the deals and the built-in players' choices
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Write a match record for each table, one a line (`-` is standard output)
    #[arg(long, value_name = "FILE")]
    records: Option<PathBuf>,
    /// How many pairs to play at once [default: the number of cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How long an outside bot may take over one reply
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ForcedPlay {
    High,
    Low,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0, such as 10 or 0.5")
}

impl Args {
    fn arena(&self) -> Arena {
        let length = self.matches.map_or(Length::Deals(self.deals), Length::Matches);
        let usual = Arena::new(self.rules.into(), length, self.seed);
        let play = self.play.map(|play| match play {
            ForcedPlay::High => Play::High,
            ForcedPlay::Low => Play::Low,
        });
        let threads = self.threads.and_then(|count| NonZeroUsize::new(count.into()));
        Arena { play, threads: threads.unwrap_or(usual.threads), patience: self.timeout, ..usual }
    }
}

pub fn run(args: &Args) -> Result<()> {
    let arena = args.arena();
    arena.check()?;
    let cannot_write = || format!("cannot write {}", args.records.clone().unwrap_or_default().display());
    let mut records = args.records.as_deref().map(create).transpose().with_context(cannot_write)?;
    stop_on_signal()?;
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} pairs, {eta} to go")?;
    let bar = ProgressBar::new(arena.length.pairs().into()).with_style(style);
    bar.tick();
    let mut written = Ok(());
    let report = arena.run_watched(
        &args.a,
        &args.b,
        &STOP,
        || bar.inc(1),
        |pair| {
            if let Some(Err(error)) = records.as_mut().map(|file| write_pair(file, pair)) {
                written = Err(error);
                STOP.store(true, Ordering::Relaxed);
            }
        },
    );
    bar.finish_and_clear();
    written.and_then(|()| records.as_mut().map_or(Ok(()), Write::flush)).with_context(cannot_write)?;
    let (report, mut out) = (report?, io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
    } else {
        print(&mut out, args, &arena, &report)?;
    }
    Ok(())
}

fn create(path: &Path) -> io::Result<BufWriter<Box<dyn Write>>> {
    Ok(BufWriter::new(if path == Path::new("-") {
        Box::new(io::stdout())
    } else {
        Box::new(File::create(path)?)
    }))
}

fn write_pair(file: &mut impl Write, pair: &Pair) -> io::Result<()> {
    pair.iter().try_for_each(|played| writeln!(file, "{}", serde_json::to_string(&played.record())?))
}

/// Outside bots are in process groups of their own, which a signal misses: the arena must live to end them.
fn stop_on_signal() -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let entered = runtime.enter();
    #[cfg(unix)]
    let signals = {
        use tokio::signal::unix::{SignalKind, signal};
        [SignalKind::interrupt(), SignalKind::terminate()].map(signal)
    };
    #[cfg(windows)]
    let signals = [tokio::signal::windows::ctrl_c()];
    for signal in signals {
        let mut signal = signal?;
        runtime.spawn(async move {
            signal.recv().await;
            STOP.store(true, Ordering::Relaxed);
        });
    }
    drop(entered);
    std::thread::spawn(move || runtime.block_on(std::future::pending::<()>()));
    Ok(())
}

fn print(out: &mut impl Write, args: &Args, arena: &Arena, report: &Report) -> io::Result<()> {
    let (a, b) = (args.a.name(), args.b.name());
    let (pairs, of) = match arena.length {
        Length::Deals(pairs) => (pairs, "deals"),
        Length::Matches(pairs) => (pairs, "matches"),
    };
    let pairs = if pairs == 1 { "1 pair".into() } else { format!("{pairs} pairs") };
    let play = arena.play.map_or("", |play| if play == Play::High { ", all high" } else { ", all low" });
    writeln!(out, "{a} against {b}\n{}{play}: {pairs} of {of}, seed {}\n", args.rules.title(), arena.seed)?;
    let signed: fn(f64) -> String = |value| format!("{value:+.2}");
    let percent: fn(f64) -> String = |share| format!("{:.1}%", 100.0 * share);
    writeln!(out, "{:<24}{:>7}   95% interval", "", "Mean")?;
    let rows = [
        ("Tricks better than 6.5", Some(report.tricks), signed),
        ("Points ahead per hand", Some(report.points), signed),
        ("Matches won", report.match_wins, percent),
    ];
    for (label, estimate, show) in rows {
        let Some(Estimate { mean, ci95 }) = estimate else { continue };
        let interval =
            ci95.map_or("unknown".into(), |[low, high]| format!("{} to {}", show(low), show(high)));
        writeln!(out, "{label:<24}{:>7}   {interval}", show(mean))?;
    }
    let (deciding, level) = report.match_wins.map_or((report.points, 0.0), |wins| (wins, 0.5));
    match deciding.ci95 {
        Some([low, _]) if low > level => writeln!(out, "\n{a} is the stronger.")?,
        Some([_, high]) if high < level => writeln!(out, "\n{b} is the stronger.")?,
        _ => writeln!(out, "\nThis run does not tell them apart.")?,
    }
    for (name, time) in [(a, report.move_ms.a), (b, report.move_ms.b)] {
        writeln!(
            out,
            "{name} takes {:.3} ms a move, and {:.3} ms at the 99th percentile.",
            time.mean, time.p99
        )?;
    }
    Ok(())
}
