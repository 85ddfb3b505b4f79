//! The offline app, which the packages carry. It is built apart, so a plain `cargo build` has none.

use std::{borrow::Cow, env, fs, path::PathBuf, sync::Arc};

use axum::{
    Router,
    extract::Path,
    http::header,
    response::{IntoResponse, Redirect},
    routing::get,
};
use whist_table::Cause;

use super::Refused;
use crate::App;

pub const ADDRESS: &str = "/app/";
const PAGE: &str = "index.html";
const POLICY: &str =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'; frame-ancestors 'none'";

pub fn routes() -> Router<Arc<App>> {
    Router::new()
        .route("/app", get(async || Redirect::to(ADDRESS)))
        .route(ADDRESS, get(async || serve(PAGE)))
        .route("/app/{*path}", get(async |Path(path): Path<String>| serve(&path)))
}

pub fn is_carried() -> bool {
    read(PAGE).is_some()
}

fn read(path: &str) -> Option<Cow<'static, [u8]>> {
    // A debug build can serve it from a folder, for tests.
    match env::var_os("WHIST_APP_DIR").filter(|_| cfg!(debug_assertions) && !path.contains("..")) {
        Some(folder) => {
            fs::read(PathBuf::from(folder).join(path.trim_start_matches('/'))).ok().map(Cow::Owned)
        }
        None => embedded(path),
    }
}

#[cfg(feature = "offline-app")]
fn embedded(path: &str) -> Option<Cow<'static, [u8]>> {
    #[derive(rust_embed::Embed)]
    #[folder = "../../dist/web"]
    #[allow_missing = true]
    struct Files;

    Files::get(path).map(|file| file.data)
}

#[cfg(not(feature = "offline-app"))]
fn embedded(_: &str) -> Option<Cow<'static, [u8]>> {
    None
}

fn serve(path: &str) -> Result<impl IntoResponse + use<>, Refused> {
    let file = read(path).ok_or_else(|| Cause::NotFound.because("There is no such file."))?;
    let kind = mime_guess::from_path(path).first_or_octet_stream().to_string();
    let keep = if path.starts_with("static/") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let headers = [(header::CACHE_CONTROL, keep), (header::CONTENT_SECURITY_POLICY, POLICY)];
    Ok(([(header::CONTENT_TYPE, kind)], headers, file))
}
