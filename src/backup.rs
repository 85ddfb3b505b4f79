//! `whist backup`, `whist restore` and `whist move-database`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::Result;
use whist_store::backup::{self, Contents};

use crate::database;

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
    let contents = describe(backup::back_up(&args.database.url()?, &args.file).await?);
    Ok(writeln!(io::stdout(), "Backed up {contents} to {}.", args.file.display())?)
}

#[tokio::main(flavor = "current_thread")]
pub async fn restore(args: &Args) -> Result<()> {
    let contents = describe(backup::restore(&args.file, &args.database.url()?).await?);
    Ok(writeln!(io::stdout(), "Restored {contents}.")?)
}

#[tokio::main(flavor = "current_thread")]
pub async fn move_database(args: &MoveArgs) -> Result<()> {
    let contents = describe(backup::move_database(&args.database.url()?, &args.to).await?);
    Ok(writeln!(
        io::stdout(),
        "Copied {contents}. The old database is unchanged; serve the new one from now on."
    )?)
}

fn describe(Contents { players, matches }: Contents) -> String {
    let (s, es) = (if players == 1 { "" } else { "s" }, if matches == 1 { "" } else { "es" });
    format!("{players} player{s} and {matches} match{es}")
}
