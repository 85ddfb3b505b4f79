//! The `whist` command. Each subcommand has a file of its own, and none holds game logic.

// The print macros panic on a closed pipe: see `output`.
#![warn(clippy::print_stdout, clippy::print_stderr)]

mod admin;
mod alert;
mod arena;
mod backup;
mod bot;
mod bots;
mod database;
mod input;
mod instance;
mod log_writer;
mod manual;
mod output;
mod play;
mod review;
mod running;
mod schedule;
mod score;
mod serve;
mod solve;
mod standings;

use std::{io, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Minnesota Whist and trump Whist. With no command, opens a table in your browser.
#[derive(Parser)]
#[command(name = "whist", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Args,
}

#[derive(Subcommand)]
enum Command {
    /// Run a central server, where people play each other over the network
    Serve(serve::Args),
    /// Look after a server's players and ratings
    Admin(admin::Args),
    /// Copy the database to a new file, even while it is in use
    Backup(backup::Args),
    /// Fill a new or empty database from a backup
    Restore(backup::Args),
    /// Copy the whole database to another, as from SQLite to PostgreSQL
    MoveDatabase(backup::MoveArgs),
    /// Measure one player against another, in duplicate
    Arena(arena::Args),
    /// Run a computer player as a bot: requests on standard input, replies on standard output
    Bot(bot::Args),
    /// List the computer players
    Bots(bots::Args),
    /// Check match records and score them
    Score(score::Args),
    /// Review finished hands: what each bid and card cost, and why
    Review(review::Args),
    /// Find the result of best play with all cards seen
    Solve(solve::Args),
    /// Seat the rounds of a mixer or a pairs night
    Schedule(schedule::Args),
    /// Score a night from its result sheet
    Standings(standings::Args),
    #[command(hide = true)]
    Manual(manual::Args),
}

fn main() -> ExitCode {
    let matches = Cli::command().get_matches();
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    // SAFETY: there is no other thread yet.
    unsafe { database::trust_only_named_roots(&matches) };
    let alerts = cli.play.alerts;
    match cli.command.map_or_else(|| play::run(cli.play), run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_has_gone(&error) => ExitCode::SUCCESS,
        Err(error) => {
            output::complain(format_args!("{error:#}"));
            if alerts {
                alert::show(&format!("Whist could not start: {error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

fn run(command: Command) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => serve::run(args),
        Command::Admin(args) => admin::run(&args),
        Command::Backup(args) => backup::back_up(&args),
        Command::Restore(args) => backup::restore(&args),
        Command::MoveDatabase(args) => backup::move_database(&args),
        Command::Arena(args) => arena::run(&args),
        Command::Bot(args) => bot::run(&args),
        Command::Bots(args) => bots::run(&args),
        Command::Score(args) => score::run(&args),
        Command::Review(args) => review::run(&args),
        Command::Solve(args) => solve::run(&args),
        Command::Schedule(args) => schedule::run(&args),
        Command::Standings(args) => standings::run(&args),
        Command::Manual(args) => manual::run(&args),
    }
}

/// As in `whist score FILE | head`.
fn reader_has_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
