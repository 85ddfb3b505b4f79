//! A player's own page, and what its forms change.

use axum::response::{IntoResponse, Redirect, Response};
use serde::Deserialize;
use whist_pages::{
    Host,
    account::{self, Account, Done, NewProfile, Outcome},
};
use whist_store::{Store, password};
use whist_table::{Cause, Name, Player, PlayerId, Refusal, Relation};

use super::{
    form::{self, Fields},
    sign_in::wrong_password,
};
use crate::{
    http::{AT, Part, Refused, api, visitor::Visitor},
    limits::{Limit, Limits, Work},
};

#[derive(Deserialize)]
pub struct Report {
    done: Option<String>,
}

pub async fn page(
    store: Part<Store>,
    visitor: Visitor,
    Fields(report): Fields<Report>,
) -> Result<Response, Refused> {
    let done = report.done.as_deref().and_then(Done::from_id);
    show(&store, &visitor, Outcome { done, ..Outcome::default() }).await
}

async fn show(store: &Store, visitor: &Visitor, outcome: Outcome<'_>) -> Result<Response, Refused> {
    let (relations, has_other_devices) = match &visitor.player {
        Some(player) => (
            relations(store, player.id).await?,
            store.has_other_sessions(player.id, visitor.session()).await?,
        ),
        None => Default::default(),
    };
    let sign_up_open = visitor.host() == Host::Central && store.sign_up_open().await?;
    let account =
        Account { relations, has_other_devices, sign_up_open, shortest_password: password::SHORTEST };
    Ok(form::answer(outcome.refusal, account::page(visitor.visit(), &account, &outcome)))
}

async fn relations(store: &Store, player: PlayerId) -> Result<Vec<(Player, Relation)>, Refusal> {
    let relations = store.relations(player).await?;
    let others = store.players(&relations.iter().map(|&(id, _)| id).collect::<Vec<_>>()).await?;
    let related =
        |other: Player| relations.iter().find(|(id, _)| *id == other.id).map(|&(_, it)| (other, it));
    Ok(others.into_iter().filter_map(related).collect())
}

fn after(done: Done) -> Redirect {
    Redirect::to(&AT.account_after(done))
}

pub async fn set_profile(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Fields(form): Fields<NewProfile>,
) -> Result<Response, Refused> {
    match api::change_profile(&store, &limits, &visitor, form.change()).await {
        Ok((_, cookie)) => Ok((cookie, after(Done::Profile)).into_response()),
        Err(refusal) => {
            show(&store, &visitor, Outcome { refusal: Some(&refusal), typed: Some(&form), done: None }).await
        }
    }
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Passwords {
    password: String,
    new_password: String,
}

/// Counted apart from sign-ins, so that a stranger's guesses cannot keep the owner from a new password.
async fn check_password(store: &Store, limits: &Limits, player: &Player, given: &str) -> Result<(), Refusal> {
    limits.check_player(Limit::Password, player.id)?;
    let account = store.account(&Name::parse(&player.name)?).await?;
    let account = account.filter(|account| account.player.id == player.id);
    let account = account.ok_or_else(|| Cause::Illegal.because("A guest has no password."))?;
    password::verify(given, &account.password_hash).await.then_some(()).ok_or_else(wrong_password)
}

pub async fn set_password(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Fields(form): Fields<Passwords>,
) -> Result<Response, Refused> {
    let player = visitor.known()?;
    let change = async {
        let _turn = limits.turn(Work::Password, visitor.arrival.address).await;
        check_password(&store, &limits, player, &form.password).await?;
        store.reset_password(player.id, &password::hash(&form.new_password).await?).await?;
        visitor.sign_in(&store, player.id).await
    };
    match change.await {
        Ok(cookie) => Ok((cookie, after(Done::Password)).into_response()),
        Err(refusal) => {
            show(&store, &visitor, Outcome { refusal: Some(&refusal), ..Outcome::default() }).await
        }
    }
}

#[derive(Deserialize)]
pub struct Other {
    player: PlayerId,
}

pub async fn forgive(
    store: Part<Store>,
    visitor: Visitor,
    Fields(other): Fields<Other>,
) -> Result<Redirect, Refused> {
    store.set_relation(visitor.known()?.id, other.player, None).await?;
    Ok(after(Done::Forgiven))
}

pub async fn forget_devices(store: Part<Store>, visitor: Visitor) -> Result<Redirect, Refused> {
    store.end_other_sessions(visitor.known()?.id, visitor.session()).await?;
    Ok(after(Done::SignedOut))
}

/// A private game's own profile cannot be deleted on its computer, nor from a phone that it has moved to.
fn deletable(visitor: &Visitor) -> Result<&Player, Refusal> {
    let player = Some(visitor.known()?).filter(|player| player.id != PlayerId::LOCAL);
    player.ok_or_else(|| Cause::Forbidden.because("This profile belongs to the computer that runs the game."))
}

pub async fn ask_to_delete(visitor: Visitor) -> Result<Response, Refused> {
    deletable(&visitor)?;
    Ok(deletion_form(&visitor, None))
}

fn deletion_form(visitor: &Visitor, refusal: Option<&Refusal>) -> Response {
    form::answer(refusal, account::ask_to_delete(visitor.visit(), refusal))
}

pub async fn delete(
    store: Part<Store>,
    limits: Part<Limits>,
    visitor: Visitor,
    Fields(form): Fields<Passwords>,
) -> Result<Response, Refused> {
    let player = deletable(&visitor)?;
    let _turn = limits.turn(Work::Password, visitor.arrival.address).await;
    if player.account
        && let Err(refusal) = check_password(&store, &limits, player, &form.password).await
    {
        return Ok(deletion_form(&visitor, Some(&refusal)));
    }
    store.delete_player(player.id).await?;
    Ok((visitor.signed_out(), after(Done::Deleted)).into_response())
}
