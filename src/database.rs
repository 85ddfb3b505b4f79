//! The `--database` flag, and the data folder behind its default.

use std::{env, fs, iter, path::PathBuf};

use anyhow::{Context, Result};
use clap::ArgMatches;
use whist_store::{
    Store,
    url::{self, Trust},
};

use crate::output;

#[derive(clap::Args, Clone)]
#[group(id = "DatabaseArgs")]
pub struct Args {
    /// `sqlite://PATH` or `postgres://…` [default: whist.db in your data folder]
    #[arg(long, env = "WHIST_DATABASE", value_name = "URL", hide_env_values = true)]
    pub database: Option<String>,
}

impl Args {
    /// Makes the data folder, if that is where the database goes.
    pub fn url(&self) -> Result<String> {
        match &self.database {
            Some(url) => Ok(url.clone()),
            None => Ok(format!("sqlite://{}", data_folder()?.join("whist.db").display())),
        }
    }

    /// The URL, for the one time that a command connects to it.
    pub fn checked_url(&self) -> Result<String> {
        self.url().inspect(|url| warn_about(url))
    }

    pub async fn open(&self) -> Result<Store> {
        Ok(Store::open(&self.checked_url()?).await?)
    }
}

/// In the log where there is one, and never silently.
pub fn warn_about(url: &str) {
    for warning in url::warnings(url) {
        if tracing::enabled!(tracing::Level::WARN) {
            tracing::warn!("{warning}");
        } else {
            output::complain(format_args!("warning: {warning}"));
        }
    }
}

/// sqlx trusts the system's roots beside those in `sslrootcert`, so under `verify-ca` any web site's certificate
/// would pass for the database's. Only the environment can turn the system's roots off.
///
/// # Safety
/// No other thread may be running.
pub unsafe fn trust_only_named_roots(matches: &ArgMatches) {
    let commands = iter::successors(Some(matches), |command| command.subcommand().map(|(_, inner)| inner));
    let urls = commands
        .last()
        .into_iter()
        .flat_map(|command| ["database", "to"].map(|flag| command.try_get_one::<String>(flag)));
    let trusts: Vec<Trust> = urls.flatten().flatten().map(|url| Trust::of(url)).collect();
    if trusts.contains(&Trust::NamedRoots) && !trusts.contains(&Trust::SystemRoots) {
        // SAFETY: as the caller has promised.
        unsafe {
            env::set_var("SSL_CERT_FILE", if cfg!(windows) { "NUL" } else { "/dev/null" });
            env::remove_var("SSL_CERT_DIR");
        }
    }
}

pub const ELSEWHERE: &str = "choose another place with --database sqlite://PATH";

pub fn data_folder() -> Result<PathBuf> {
    let folders =
        directories::BaseDirs::new().with_context(|| format!("you have no home folder; {ELSEWHERE}"))?;
    let folder = folders.data_local_dir().join("whist");
    fs::create_dir_all(&folder).with_context(|| {
        format!("cannot make the data folder {}. Make it writable, or {ELSEWHERE}", folder.display())
    })?;
    Ok(folder)
}
