//! Refusals as HTTP answers.

use axum::{
    Json,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use whist_table::{Cause, Refusal};

use crate::limits::sizes::LARGEST_BODY;

/// A refusal as a handler's error.
pub struct Refused(pub Refusal);

impl<E: Into<Refusal>> From<E> for Refused {
    fn from(error: E) -> Refused {
        Refused(error.into())
    }
}

impl Refused {
    /// The answer to a body that an extractor rejected.
    pub fn unreadable(status: StatusCode, cause: String) -> Response {
        let sentence = match status {
            StatusCode::PAYLOAD_TOO_LARGE => {
                format!("That is too much to send at once: the limit is {} KiB.", LARGEST_BODY >> 10)
            }
            _ => cause,
        };
        (status, Refused(Cause::Malformed.because(sentence))).into_response()
    }

    pub fn status(refusal: &Refusal) -> StatusCode {
        match refusal.cause {
            Cause::Malformed => StatusCode::BAD_REQUEST,
            Cause::Illegal => StatusCode::UNPROCESSABLE_ENTITY,
            Cause::Late | Cause::Repeated => StatusCode::CONFLICT,
            Cause::Forbidden | Cause::SignIn => StatusCode::FORBIDDEN,
            Cause::NotFound => StatusCode::NOT_FOUND,
            Cause::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Cause::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl IntoResponse for Refused {
    /// JSON, with the refusal attached so that a browser can be given a page instead.
    fn into_response(self) -> Response {
        (Refused::status(&self.0), axum::Extension(self.0.clone()), Json(self.0)).into_response()
    }
}

/// A JSON body, refused in the same form as everything else.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Body<T>, Response> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Body(body)),
            Err(rejection) => Err(Refused::unreadable(rejection.status(), rejection.body_text())),
        }
    }
}
