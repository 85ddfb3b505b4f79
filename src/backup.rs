//! `whist backup`, `whist restore` and `whist move-database`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, bail};
use whist_store::{
    StoreError,
    backup::{self, Contents},
};

use crate::{database, running};

#[derive(clap::Args)]
pub struct Args {
    /// The backup: a SQLite file, whichever kind of database it is of
    file: PathBuf,
    #[command(flatten)]
    database: database::Args,
}

#[derive(clap::Args)]
pub struct MoveArgs {
    /// The new or empty database to fill: `postgres://…` or `sqlite://PATH`
    #[arg(long, value_name = "URL")]
    to: String,
    #[command(flatten)]
    database: database::Args,
}

#[tokio::main(flavor = "current_thread")]
pub async fn back_up(args: &Args) -> Result<()> {
    let contents = copy(backup::back_up(&args.database.checked_url()?, &args.file)).await?;
    Ok(writeln!(io::stdout(), "Backed up {contents} to {}.", args.file.display())?)
}

#[tokio::main(flavor = "current_thread")]
pub async fn restore(args: &Args) -> Result<()> {
    let contents = copy(backup::restore(&args.file, &args.database.checked_url()?)).await?;
    Ok(writeln!(io::stdout(), "Restored {contents}.")?)
}

#[tokio::main(flavor = "current_thread")]
pub async fn move_database(args: &MoveArgs) -> Result<()> {
    database::warn_about(&args.to);
    let contents = copy(backup::move_database(&args.database.checked_url()?, &args.to)).await?;
    Ok(writeln!(
        io::stdout(),
        "Copied {contents}. The old database is unchanged; serve the new one from now on."
    )?)
}

/// A signal drops the work, which removes its files and rolls its transaction back.
async fn copy(work: impl Future<Output = Result<Contents, StoreError>>) -> Result<String> {
    tokio::select! {
        biased;
        () = running::signal() => bail!("interrupted. Nothing is left half done"),
        contents = work => Ok(describe(contents?)),
    }
}

fn describe(Contents { players, matches }: Contents) -> String {
    let (s, es) = (if players == 1 { "" } else { "s" }, if matches == 1 { "" } else { "es" });
    format!("{players} player{s} and {matches} match{es}")
}
