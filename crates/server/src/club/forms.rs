//! What the handlers of a club's forms share.

use std::sync::Arc;

use axum::{
    Form,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Redirect, Response},
};
use whist_club::{Club, ClubId, MemberId, club::enrol, log::Fold};
use whist_pages::club::Typed;
use whist_store::Store;
use whist_table::{Cause, MatchId, Name, PlayerId, Refusal};

use crate::{
    App,
    http::{Refused, visitor::Visitor},
    limits::sizes::LARGEST_CLUB_BODY,
    system_rng,
};

/// A form's fields, or for GET the query's.
pub struct Sent(pub Typed);

impl<S: Send + Sync> FromRequest<S> for Sent {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Sent, Response> {
        let form = Form::from_request(request, state).await;
        form.map(|form| Sent(form.0)).map_err(|it| unreadable(it.status(), it.body_text()))
    }
}

pub fn unreadable(status: StatusCode, cause: String) -> Response {
    let sentence = match status {
        StatusCode::PAYLOAD_TOO_LARGE => {
            format!("That is too much to send at once: the limit is {} MiB.", LARGEST_CLUB_BODY >> 20)
        }
        _ => cause,
    };
    (status, Refused(Cause::Malformed.because(sentence))).into_response()
}

pub fn unknown_action() -> Refusal {
    Cause::Malformed.because("That form did not say what to do.")
}

/// `done` is one of the words that `Reply` knows.
pub fn after(done: &str, address: &str) -> Response {
    Redirect::to(&format!("{address}?done={done}")).into_response()
}

pub fn new_key() -> MatchId {
    MatchId::random(&mut system_rng())
}

/// The id of what a form makes, which is the same however often it is sent.
pub fn requested(player: PlayerId, what: &str, typed: &Typed) -> Result<MatchId, Refusal> {
    let key = format!("{what} {}", typed.given::<MatchId>("key")?);
    Ok(MatchId::requested(player, Some(&key), &mut system_rng()))
}

/// What goes before an address that is given to others.
pub fn origin(app: &App, Visitor { arrival, .. }: &Visitor) -> String {
    app.server_info(arrival.door, arrival.by_localhost()).share_origin.unwrap_or_else(|| arrival.origin())
}

/// Makes members of those who are new, but only if `trial` would then succeed, so that a refused form adds nobody.
pub async fn enrolled<T>(
    store: &Store,
    club: ClubId,
    names: &[Name],
    trial: impl Fn(&Club, Vec<MemberId>) -> Result<T, Refusal>,
) -> Result<(Arc<Club>, Vec<MemberId>), Refusal> {
    let add = |club: &Club| {
        let ((members, events), mut enlarged) = (enrol(club, names)?, club.clone());
        enlarged.step(events.clone(), 0).expect("what was decided can follow");
        trial(&enlarged, members).map(|_| events)
    };
    let club = store.change_club(club, add).await?;
    let members = enrol(&club, names)?.0;
    Ok((club, members))
}
