//! Creating an account, and signing in and out.

use std::sync::Arc;

use axum::{
    extract::State,
    http::{HeaderMap, header},
    response::{IntoResponse, Redirect, Response},
};
use maud::{Markup, html};
use serde::Deserialize;
use whist_store::{StoreError, password};
use whist_table::{Cause, Name, PlayerId, Refusal, player, protocol::Me};

use super::{
    Page,
    form::{Fields, current_password_field, name_field, new_password_field, reveal_switch},
};
use crate::{
    App,
    http::{Refused, visitor::Visitor},
    limits::Limit,
    system_rng,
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

    fn next(&self) -> &str {
        own_path(&self.next).unwrap_or("/home")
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
async fn enter(app: &App, visitor: &Visitor, player: PlayerId, next: &str) -> Result<Response, Refused> {
    let cookie = visitor.sign_in(app, player).await?;
    if let Some(token) = &visitor.token {
        app.store.end_session(token).await?;
    }
    Ok((cookie, Redirect::to(next)).into_response())
}

async fn is_guest_with_matches(app: &App, visitor: &Visitor) -> Result<bool, Refusal> {
    let Some(guest) = visitor.player.as_ref().filter(|player| !player.account) else { return Ok(false) };
    Ok(app.store.latest_match(guest.id).await?.is_some())
}

pub async fn sign_in_page(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    headers: HeaderMap,
    Fields(link): Fields<Credentials>,
) -> Result<Response, Refused> {
    let form = link.blank(&visitor, &headers);
    if visitor.has_account() {
        return Ok(Redirect::to(form.next()).into_response());
    }
    sign_in_form(&app, &visitor, &form, None).await
}

pub async fn sign_in(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(form): Fields<Credentials>,
) -> Result<Response, Refused> {
    match identify(&app, &visitor, &form).await {
        Ok(player) => enter(&app, &visitor, player, form.next()).await,
        Err(refusal) => sign_in_form(&app, &visitor, &form, Some(&refusal)).await,
    }
}

/// Names are public, so it gives nothing away to say which of the two was wrong.
async fn identify(app: &App, visitor: &Visitor, form: &Credentials) -> Result<PlayerId, Refusal> {
    app.limits.check_address(Limit::SignIn, visitor.arrival.address)?;
    let name = Name::parse(&form.name)?;
    app.limits.check(Limit::Password, name.key())?;
    let unknown = || Cause::Forbidden.because("There is no account with that name. Check the spelling.");
    let account = app.store.account(&name).await?.ok_or_else(unknown)?;
    if !password::verify(&form.password, &account.password_hash).await {
        return Err(wrong_password());
    }
    if account.player.banned {
        return Err(Cause::Forbidden
            .because("This account has been banned. Only whoever runs this server can let it back in."));
    }
    if !form.leave_guest && is_guest_with_matches(app, visitor).await? {
        return Err(Cause::Late.because("Please read the note about your matches as a guest first."));
    }
    Ok(account.player.id)
}

pub fn wrong_password() -> Refusal {
    Cause::Forbidden.because("That is not the right password. Please try again.")
}

async fn sign_in_form(
    app: &App,
    visitor: &Visitor,
    form: &Credentials,
    refusal: Option<&Refusal>,
) -> Result<Response, Refused> {
    let sign_up = app.store.sign_up_open().await?.then(|| format!("/sign-up?next={}", form.next()));
    let has_matches = is_guest_with_matches(app, visitor).await?;
    Ok(Page::new(visitor, "Sign in").refused(refusal).show(html! {
        form.box.narrow.stack method="post" action="/sign-in" {
            input type="hidden" name="next" value=(form.next());
            (name_field(&form.name))
            (current_password_field("Password"))
            (reveal_switch())
            @if has_matches { (guest_warning(sign_up.as_deref(), form.leave_guest)) }
            button.button.primary { "Sign in" }
            @if let Some(address) = &sign_up { p { "New here? " a href=(address) { "Create an account" } "." } }
            p.aside { "If you have forgotten your password, whoever runs this server can give you a new one." }
        }
    }))
}

fn guest_warning(sign_up: Option<&str>, accepted: bool) -> Markup {
    html! {
        .notice.stack {
            p {
                strong { "You have played here as a guest. " }
                "Those matches do not move to an account that you already have, and you cannot get back to them. "
                "You can " a href="/account/data.json" { "download them" } " first"
                @if let Some(address) = sign_up { ", or " a href=(address) { "keep them in a new account" } }
                "."
            }
            label.tick {
                input type="checkbox" name="leave_guest" value="true" required checked[accepted];
                "Leave my guest matches behind"
            }
        }
    }
}

pub async fn sign_up_page(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    headers: HeaderMap,
    Fields(link): Fields<Credentials>,
) -> Result<Response, Refused> {
    let mut form = link.blank(&visitor, &headers);
    if visitor.has_account() {
        return Ok(Redirect::to("/account").into_response());
    }
    let me = visitor.player.as_ref().map(Me::from);
    form.name = me.filter(|me| me.named).map(|me| me.name).unwrap_or_default();
    sign_up_form(&app, &visitor, &form, None).await
}

pub async fn sign_up(
    State(app): State<Arc<App>>,
    visitor: Visitor,
    Fields(form): Fields<Credentials>,
) -> Result<Response, Refused> {
    if visitor.has_account() {
        return Ok(Redirect::to("/account").into_response());
    }
    match create_account(&app, &visitor, &form).await {
        Ok(player) => enter(&app, &visitor, player, form.next()).await,
        Err(refusal) => sign_up_form(&app, &visitor, &form, Some(&refusal)).await,
    }
}

async fn create_account(app: &App, visitor: &Visitor, form: &Credentials) -> Result<PlayerId, Refusal> {
    app.limits.check_address(Limit::SignUp, visitor.arrival.address)?;
    let name = Name::parse(&form.name)?;
    // The store checks both again; here they save a hash and a guest that nobody would use.
    if !app.store.sign_up_open().await? {
        return Err(StoreError::SignUpClosed.into());
    }
    if app.store.account(&name).await?.is_some() {
        return Err(StoreError::NameTaken.into());
    }
    let hash = password::hash(&form.password).await?;
    let guest = match &visitor.player {
        Some(guest) => guest.id,
        None => app.store.create_guest(&name, player::random_avatar(&mut system_rng())).await?.id,
    };
    Ok(app.store.create_account(guest, &name, &hash).await?.id)
}

async fn sign_up_form(
    app: &App,
    visitor: &Visitor,
    form: &Credentials,
    refusal: Option<&Refusal>,
) -> Result<Response, Refused> {
    let page = Page::new(visitor, "Create an account");
    let sign_in =
        html! { p { "Already have one? " a href={ "/sign-in?next=" (form.next()) } { "Sign in" } "." } };
    if !app.store.sign_up_open().await? {
        return Ok(page
            .refused(Some(&StoreError::SignUpClosed.into()))
            .show(html! { .box.narrow { (sign_in) } }));
    }
    let has_matches = is_guest_with_matches(app, visitor).await?;
    Ok(page.refused(refusal).show(html! {
        form.box.narrow.stack method="post" action="/sign-up" {
            p {
                "With an account you can play on any device and earn a rating. "
                @if has_matches { "The matches that you have played so far stay yours." }
            }
            input type="hidden" name="next" value=(form.next());
            (name_field(&form.name))
            (new_password_field("password", "Password"))
            (reveal_switch())
            button.button.primary { "Create account" }
            (sign_in)
        }
    }))
}

pub fn signed_out(visitor: &Visitor, next: &str) -> Response {
    (visitor.cookie("", 0), Redirect::to(next)).into_response()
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

pub async fn sign_out(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Response, Refused> {
    check_can_return(&visitor)?;
    if let Some(token) = &visitor.token {
        app.store.end_session(token).await?;
    }
    Ok(signed_out(&visitor, "/home"))
}

pub async fn sign_out_everywhere(State(app): State<Arc<App>>, visitor: Visitor) -> Result<Response, Refused> {
    check_can_return(&visitor)?;
    app.store.end_all_sessions(visitor.known()?.id).await?;
    Ok(signed_out(&visitor, "/home"))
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
