//! Reading forms, and answering with one again.

use axum::{
    Form,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use maud::Markup;
use serde::de::DeserializeOwned;
use whist_table::Refusal;

use crate::http::Refused;

/// A form's fields (from the query, for GET), refused in the same way as everything else.
pub struct Fields<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Fields<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Fields<T>, Response> {
        let form = Form::from_request(request, state)
            .await
            .map_err(|rejection| Refused::unreadable(rejection.status(), rejection.body_text()))?;
        Ok(Fields(form.0))
    }
}

/// A page with a form, under the status of the refusal that it shows, if any.
pub fn answer(refusal: Option<&Refusal>, page: Markup) -> Response {
    (refusal.map_or(StatusCode::OK, Refused::status), page).into_response()
}
