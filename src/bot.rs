//! `whist bot`: a built-in player that speaks the bot protocol.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, Result, ensure};
use whist_players::{
    Strategy, UnknownPlayer,
    protocol::{self, LONGEST_LINE},
};
use whist_rules::{Move, text};

#[derive(clap::Args)]
pub struct Args {
    /// A name from `whist bots`, or random, baseline or champion
    name: String,
    /// With one seed, the same request gets the same reply
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let strategy = whist_players::builtin(&args.name).ok_or_else(|| UnknownPlayer(args.name.clone()))?;
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    for number in 1_u64.. {
        let mut line = Vec::new();
        let read = input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line);
        if read.context("cannot read standard input")? == 0 {
            break;
        }
        if let Some(choice) = answer(strategy, &line, args.seed).with_context(|| format!("line {number}"))? {
            writeln!(out, "{}", protocol::write_reply(choice))?;
            out.flush()?;
        }
    }
    Ok(())
}

/// `None` for a blank line.
fn answer(strategy: &dyn Strategy, line: &[u8], seed: u64) -> Result<Option<Move>> {
    ensure!(line.len() <= LONGEST_LINE, "a request is at most {} KB", LONGEST_LINE / 1024);
    // Lines are cut at a byte, which would split a character of UTF-16.
    ensure!(!line.contains(&0), "requests must be in UTF-8");
    match text::decode(line).trim() {
        "" => Ok(None),
        request => Ok(Some(protocol::answer(strategy, &protocol::read_request(request)?, seed))),
    }
}
