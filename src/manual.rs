//! `whist manual`, which the packages are built with. It is hidden, and not a public interface.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use clap::{Command, CommandFactory};
use clap_complete::Shell;

use crate::Cli;

#[derive(clap::Args)]
pub struct Args {
    /// The `share` folder to write the manual pages and shell completions under
    share: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    write(&args.share).with_context(|| format!("cannot write under {}", args.share.display()))
}

fn write(share: &Path) -> Result<()> {
    let pages = share.join("man/man1");
    fs::create_dir_all(&pages)?;
    clap_mangen::generate_to(public_command(), pages)?;

    for (shell, folder, file) in [
        (Shell::Bash, "bash-completion/completions", "whist"),
        (Shell::Fish, "fish/vendor_completions.d", "whist.fish"),
        (Shell::Zsh, "zsh/site-functions", "_whist"),
    ] {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut public_command(), "whist", &mut script);
        fs::create_dir_all(share.join(folder))?;
        fs::write(share.join(folder).join(file), script)?;
    }
    Ok(())
}

/// Completions would offer a hidden subcommand too, and clap cannot take one away.
fn public_command() -> Command {
    let whole = Cli::command();
    Command::new("whist")
        .version(env!("CARGO_PKG_VERSION"))
        .about(whole.get_about().cloned().unwrap_or_default())
        .args_conflicts_with_subcommands(true)
        .args(whole.get_arguments())
        .subcommands(whole.get_subcommands().filter(|command| !command.is_hide_set()))
}
