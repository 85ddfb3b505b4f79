//! The page's files, embedded in the program and served under a path that holds their hash, so that
//! browsers keep them for good and versions never mix.

use std::{borrow::Cow, path::PathBuf, sync::LazyLock};

use axum::{
    extract::Path,
    http::header,
    response::{Html, IntoResponse},
};
use rust_embed::Embed;
use sha2::{Digest, Sha256};
use whist_pages::{Addresses, head};
use whist_table::{Cause, Refusal};

use super::Refused;

#[derive(Embed)]
#[folder = "../../web"]
struct Web;

/// Changes with any file of the page, the protocol's declarations among them.
pub static BUILD: LazyLock<String> = LazyLock::new(|| {
    let mut names: Vec<_> = Web::iter().collect();
    names.sort();
    let files = names.iter().filter_map(|name| Web::get(name));
    let hash = files.fold(Sha256::new(), |hash, file| hash.chain_update(file.metadata.sha256_hash()));
    hex::encode(&hash.finalize()[..6])
});

/// This server's addresses.
pub static AT: LazyLock<Addresses> = LazyLock::new(|| Addresses::on_server(&BUILD));

/// A debug build can serve the page from a folder, uncached, for work on it without a restart.
static WORKING_FOLDER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| std::env::var_os("WHIST_WEB_DIR").filter(|_| cfg!(debug_assertions)).map(PathBuf::from));

pub fn read(path: &str) -> Result<Cow<'static, [u8]>, Refusal> {
    let file = match WORKING_FOLDER.as_ref().filter(|_| !path.contains("..")) {
        Some(folder) => std::fs::read(folder.join(path.trim_start_matches('/'))).ok().map(Cow::Owned),
        None => Web::get(path).map(|file| file.data),
    };
    file.ok_or_else(|| Cause::NotFound.because("There is no such file."))
}

/// A text file of `web/`, with its blanks filled in.
pub fn template(path: &str) -> Result<String, Refusal> {
    Ok(head::fill(&String::from_utf8_lossy(&read(path)?), &AT, &BUILD))
}

pub fn page(path: &str) -> Result<Html<String>, Refusal> {
    template(path).map(Html)
}

pub async fn serve(Path((build, path)): Path<(String, String)>) -> Result<impl IntoResponse, Refused> {
    if build != *BUILD {
        return Err(Cause::NotFound.because("That file belongs to another version. Reload the page.").into());
    }
    let kind = mime_guess::from_path(&path).first_or_octet_stream().to_string();
    let keep = if WORKING_FOLDER.is_some() { "no-cache" } else { "public, max-age=31536000, immutable" };
    Ok(([(header::CONTENT_TYPE, kind), (header::CACHE_CONTROL, keep.into())], read(&path)?))
}
