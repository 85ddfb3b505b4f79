//! The `--database` flag, and the data folder behind its default.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};
use whist_store::Store;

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

    pub async fn open(&self) -> Result<Store> {
        Ok(Store::open(&self.url()?).await?)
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
