//! Refusals as HTTP answers.

use axum::{
    Json,
    extract::{FromRequest, Request},
    http::StatusCode,
    response::{IntoResponse, Response},
};
use serde::de::DeserializeOwned;
use whist_store::{AppendError, NameError, StoreError, password::PasswordError};

use crate::protocol::{Cause, Refusal};

impl From<StoreError> for Refusal {
    fn from(error: StoreError) -> Refusal {
        match error {
            StoreError::NameTaken => Cause::Illegal
                .because("Another account already has that name. Please choose a different one."),
            StoreError::SignUpClosed => Cause::Forbidden
                .because("This server is not taking new accounts just now. You can still play as a guest."),
            StoreError::NotFound(what) => Cause::NotFound.because(format!("There is no such {what}.")),
            error => {
                tracing::error!(%error, "the database failed");
                Cause::Unavailable.because(
                    "The game cannot be saved just now. Nothing is lost, and play goes on as soon as it can.",
                )
            }
        }
    }
}

impl From<NameError> for Refusal {
    fn from(error: NameError) -> Refusal {
        Cause::Malformed.because(error.to_string())
    }
}

impl From<PasswordError> for Refusal {
    fn from(error: PasswordError) -> Refusal {
        Cause::Malformed.because(error.to_string())
    }
}

impl From<AppendError> for Refusal {
    fn from(error: AppendError) -> Refusal {
        match error {
            AppendError::Conflict => Cause::Late.because("Someone else got there first. Please try again."),
            AppendError::Store(error) => error.into(),
        }
    }
}

impl Refusal {
    pub(crate) fn status(&self) -> StatusCode {
        match self.cause {
            Cause::Malformed => StatusCode::BAD_REQUEST,
            Cause::Illegal => StatusCode::UNPROCESSABLE_ENTITY,
            Cause::Late | Cause::Repeated => StatusCode::CONFLICT,
            Cause::Forbidden => StatusCode::FORBIDDEN,
            Cause::NotFound => StatusCode::NOT_FOUND,
            Cause::TooMany => StatusCode::TOO_MANY_REQUESTS,
            Cause::Unavailable => StatusCode::SERVICE_UNAVAILABLE,
        }
    }
}

impl IntoResponse for Refusal {
    /// JSON, with the refusal attached so that a browser can be given a page instead.
    fn into_response(self) -> Response {
        (self.status(), axum::Extension(self.clone()), Json(self)).into_response()
    }
}

/// A JSON body, refused in the same form as everything else.
pub struct Body<T>(pub T);

impl<T: DeserializeOwned, S: Send + Sync> FromRequest<S> for Body<T> {
    type Rejection = Response;

    async fn from_request(request: Request, state: &S) -> Result<Body<T>, Response> {
        match Json::from_request(request, state).await {
            Ok(Json(body)) => Ok(Body(body)),
            Err(rejection) => {
                Err((rejection.status(), Cause::Malformed.because(rejection.body_text())).into_response())
            }
        }
    }
}
