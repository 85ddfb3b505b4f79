//! Creating an account, and signing in and out.

use axum::{
    http::{HeaderMap, header},
    response::{IntoResponse, Redirect, Response},
};
use maud::Markup;
use serde::Deserialize;
use whist_pages::{
    Visit,
    sign_in::{self as view, Entry},
};
use whist_store::{Store, StoreError, password};
use whist_table::{Cause, Name, PlayerId, Refusal, player, protocol::Me};

use super::form::{Fields, answer};
use crate::{
    http::{AT, Part, Refused, visitor::Visitor},
    limits::{Limit, Limits, Work},
    system_rng,
    table::Hub,
};

/// Both forms' fields. Before they are filled in, a link may give `next`.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Credentials {
    name: String,
    password: String,
    next: String,
    /// The guest has read that their matches stay behind.
    leave_guest: bool,
}

impl Credentials {
    /// An empty form that leads back to where the visitor was.
    fn blank(self, visitor: &Visitor, headers: &HeaderMap) -> Credentials {
        let referer = headers.get(header::REFERER).and_then(|value| value.to_str().ok());
        let came_from = referer.and_then(|address| address.strip_prefix(&visitor.arrival.origin()));
        let next = if self.next.is_empty() { came_from.unwrap_or_default().into() } else { self.next };
        Credentials { next, ..Credentials::default() }
    }

    fn next(&self) -> String {
        own_path(&self.next).map_or_else(|| AT.home(), String::from)
    }
}

/// A path on this site, in characters that need no escaping in a header or a query. Any query is dropped.
fn own_path(address: &str) -> Option<&str> {
    let path = address.split(['?', '#']).next()?;
    let plain = path.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/-_".contains(&byte));
    let elsewhere = !path.starts_with('/') || path.starts_with("//");
    (plain && !elsewhere && path.len() <= 200 && !path.starts_with("/sign-")).then_some(path)
}

/// Always a new token, so that one which someone else has seen or planted is worth nothing.
async fn enter(store: &Store, visitor: &Visitor, player: PlayerId, next: &str) -> Result<Response, Refused> {
    crate::learning::bring_along(store, visitor, player).await?;
    if let Some(guest) = visitor.player.as_ref().filter(|it| !it.account && it.id != player) {
        store.hand_over_clubs(guest.id, player).await?;
    }
    let cookie = visitor.sign_in(store, player).await?;
    if let Some(token) = &visitor.token {
        store.end_session(token).await?;
    }
    Ok((cookie, Redirect::to(next)).into_response())
}

pub async fn is_guest_with_matches(store: &Store, visitor: &Visitor) -> Result<bool, Refusal> {
    let Some(guest) = visitor.player.as_ref().filter(|player| !player.account) else { return Ok(false) };
    Ok(store.latest_match(guest.id).await?.is_some())
}

pub async fn sign_in_page(
    store: Part<Store>,
    visitor: Visitor,
    headers: HeaderMap,
    Fields(link): Fields<Credentials>,
) -> Result<Response, Refused> {
    let form = link.blank(&visitor, &headers);
    if visitor.has_account() {
        return Ok(Redirect::to(&form.next()).into_response());
    }
    show(view::sign_in, &store, &visitor, &form, None).await
}

pub async fn sign_in(
    store: Part<Store>,
    tables: Part<Hub>,
    limits: Part<Limits>,
    visitor: Visitor,
    Fields(form): Fields<Credentials>,
) -> Result<Response, Refused> {
    match identify(&store, &limits, &visitor, &form).await {
        Ok(player) => {
            super::daily::take_along(&store, &tables, &visitor, player).await?;
            enter(&store, &visitor, player, &form.next()).await
        }
        Err(refusal) => show(view::sign_in, &store, &visitor, &form, Some(&refusal)).await,
    }
}

/// Names are public, so it gives nothing away to say which of the two was wrong.
async fn identify(
    store: &Store,
    limits: &Limits,
    visitor: &Visitor,
    form: &Credentials,
) -> Result<PlayerId, Refusal> {
    limits.check_address(Limit::SignIn, visitor.arrival.address)?;
    let name = Name::parse(&form.name)?;
    limits.check(Limit::Password, name.key())?;
    let unknown = || Cause::Forbidden.because("There is no account with that name. Check the spelling.");
    let account = store.account(&name).await?.ok_or_else(unknown)?;
    let _turn = limits.turn(Work::Password, visitor.arrival.address).await;
    if !password::verify(&form.password, &account.password_hash).await {
        return Err(wrong_password());
    }
    if account.player.banned {
        return Err(Cause::Forbidden
            .because("This account has been banned. Only whoever runs this server can let it back in."));
    }
    if !form.leave_guest && is_guest_with_matches(store, visitor).await? {
        return Err(Cause::Late.because("Please read the note about your matches as a guest first."));
    }
    Ok(account.player.id)
}

pub fn wrong_password() -> Refusal {
    Cause::Forbidden.because("That is not the right password. Please try again.")
}

async fn show(
    view: fn(Visit, &Entry) -> Markup,
    store: &Store,
    visitor: &Visitor,
    form: &Credentials,
    refusal: Option<&Refusal>,
) -> Result<Response, Refused> {
    let entry = Entry {
        name: &form.name,
        next: &form.next(),
        has_matches: is_guest_with_matches(store, visitor).await?,
        leave_guest: form.leave_guest,
        sign_up_open: store.sign_up_open().await?,
        shortest_password: password::SHORTEST,
        refusal,
    };
    Ok(answer(refusal, view(visitor.visit(), &entry)))
}

pub async fn sign_up_page(
    store: Part<Store>,
    visitor: Visitor,
    headers: HeaderMap,
    Fields(link): Fields<Credentials>,
) -> Result<Response, Refused> {
    let mut form = link.blank(&visitor, &headers);
    if visitor.has_account() {
        return Ok(Redirect::to(&AT.account()).into_response());
    }
    let me = visitor.player.as_ref().map(Me::from);
    form.name = me.filter(|me| me.named).map(|me| me.name).unwrap_or_default();
    sign_up_form(&store, &visitor, &form, None).await
}

pub async fn sign_up(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Fields(form): Fields<Credentials>,
) -> Result<Response, Refused> {
    if visitor.has_account() {
        return Ok(Redirect::to(&AT.account()).into_response());
    }
    match create_account(&store, &limits, &visitor, &form).await {
        Ok(player) => enter(&store, &visitor, player, &form.next()).await,
        Err(refusal) => sign_up_form(&store, &visitor, &form, Some(&refusal)).await,
    }
}

async fn create_account(
    store: &Store,
    limits: &Limits,
    visitor: &Visitor,
    form: &Credentials,
) -> Result<PlayerId, Refusal> {
    limits.check_address(Limit::SignUp, visitor.arrival.address)?;
    let name = Name::parse(&form.name)?;
    // The store checks both again; here they save a hash and a guest that nobody would use.
    if !store.sign_up_open().await? {
        return Err(StoreError::SignUpClosed.into());
    }
    if store.account(&name).await?.is_some() {
        return Err(StoreError::NameTaken.into());
    }
    let _turn = limits.turn(Work::Password, visitor.arrival.address).await;
    let hash = password::hash(&form.password).await?;
    let guest = match &visitor.player {
        Some(guest) => guest.id,
        None => store.create_guest(&name, player::random_avatar(&mut system_rng())).await?.id,
    };
    Ok(store.create_account(guest, &name, &hash).await?.id)
}

async fn sign_up_form(
    store: &Store,
    visitor: &Visitor,
    form: &Credentials,
    refusal: Option<&Refusal>,
) -> Result<Response, Refused> {
    let closed = (!store.sign_up_open().await?).then(|| StoreError::SignUpClosed.into());
    show(view::sign_up, store, visitor, form, closed.as_ref().or(refusal)).await
}

fn signed_out(visitor: &Visitor) -> Response {
    (visitor.signed_out(), Redirect::to(&AT.home())).into_response()
}

/// A guest's cookie is their only key, so they cannot sign out.
fn check_can_return(visitor: &Visitor) -> Result<(), Refusal> {
    if visitor.player.is_some() && !visitor.has_account() {
        return Err(
            Cause::Illegal.because("A guest who signed out could not get back in. Create an account first.")
        );
    }
    Ok(())
}

pub async fn sign_out(store: Part<Store>, visitor: Visitor) -> Result<Response, Refused> {
    check_can_return(&visitor)?;
    if let Some(token) = &visitor.token {
        store.end_session(token).await?;
    }
    Ok(signed_out(&visitor))
}

pub async fn sign_out_everywhere(store: Part<Store>, visitor: Visitor) -> Result<Response, Refused> {
    check_can_return(&visitor)?;
    store.end_all_sessions(visitor.known()?.id).await?;
    Ok(signed_out(&visitor))
}

#[cfg(test)]
mod tests {
    use super::own_path;

    #[test]
    fn only_paths_on_this_site_are_returned_to() {
        assert_eq!(own_path("/t/0123456789ab"), Some("/t/0123456789ab"));
        assert_eq!(own_path("/leaderboard?page=2"), Some("/leaderboard"));
        for address in [
            "",
            "https://example.org/",
            "//example",
            "/\\example",
            "/\t/example",
            "/a\r\nb",
            ".example/",
            "/sign-in",
        ] {
            assert_eq!(own_path(address), None, "{address:?}");
        }
    }
}
