//! The session's cookie.

use std::time::Duration;

use axum::http::{HeaderMap, header};
use axum_extra::extract::cookie::{Cookie, CookieJar, SameSite};

const NAME: &str = "whist_session";
/// The longest that browsers keep a cookie.
const LIFE: Duration = Duration::from_secs(400 * 24 * 60 * 60);

/// Not by `CookieJar`, which drops the whole header if another program on this host has set a cookie that is
/// not ASCII. A guest's cookie is their only key.
pub fn token(headers: &HeaderMap) -> Option<String> {
    let lists = headers.get_all(header::COOKIE).iter().map(|list| String::from_utf8_lossy(list.as_bytes()));
    let ours = lists.flat_map(Cookie::split_parse).flatten().find(|cookie| cookie.name() == NAME)?;
    Some(ours.value().into())
}

pub fn keep(token: &str, https: bool) -> CookieJar {
    set(token, LIFE, https)
}

pub fn forget(https: bool) -> CookieJar {
    set("", Duration::ZERO, https)
}

/// Lax, not Strict, so that a link in a text message finds the player signed in.
fn set(token: &str, life: Duration, https: bool) -> CookieJar {
    let cookie = Cookie::build((NAME, token.to_owned()))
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
