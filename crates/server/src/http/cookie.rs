//! The session's cookie, and that of a device which has asked to be moved to.

use std::time::Duration;

use axum::http::{HeaderMap, header};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

const NAME: &str = "whist_session";
/// The longest that browsers keep a cookie.
const LIFE: Duration = Duration::from_secs(400 * 24 * 60 * 60);
const REQUEST_NAME: &str = "whist_move";
const REQUEST_LIFE: Duration = Duration::from_secs(24 * 60 * 60);

pub fn token(headers: &HeaderMap) -> Option<String> {
    find(NAME, headers)
}

pub fn request_token(headers: &HeaderMap) -> Option<String> {
    find(REQUEST_NAME, headers)
}

/// Not by `CookieJar`, which drops the whole header if another program on this host has set a cookie that is
/// not ASCII. A guest's cookie is their only key.
fn find(name: &str, headers: &HeaderMap) -> Option<String> {
    let lists = headers.get_all(header::COOKIE).iter().map(|list| String::from_utf8_lossy(list.as_bytes()));
    let ours = lists.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == name)?;
    Some(ours.value().into())
}

pub fn keep(token: &str, https: bool) -> CookieJar {
    set(NAME, token, LIFE, https)
}

pub fn keep_request(token: &str, https: bool) -> CookieJar {
    set(REQUEST_NAME, token, REQUEST_LIFE, https)
}

pub fn forget(https: bool) -> CookieJar {
    set(NAME, "", Duration::ZERO, https)
}

/// Lax, not Strict, so that a link in a text message finds the player signed in.
fn set(name: &'static str, token: &str, life: Duration, https: bool) -> CookieJar {
    let cookie = Cookie::build((name, token.to_owned()))
        .path("/")
        .max_age(life.try_into().expect("a cookie's life is short enough"))
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(https);
    CookieJar::new().add(cookie)
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    #[test]
    fn the_token_is_found_among_other_programs_cookies() {
        let list = HeaderValue::from_bytes("by=Åse; bare; whist_session_old=1; whist_session=abc".as_bytes());
        assert_eq!(token(&HeaderMap::from_iter([(header::COOKIE, list.unwrap())])).as_deref(), Some("abc"));
    }
}
