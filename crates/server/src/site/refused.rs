//! Refusals as pages, for a browser that was on its way to one.

use axum::{
    extract::Request,
    http::header,
    middleware::Next,
    response::{IntoResponse, Response},
};
use whist_pages::trouble;
use whist_table::{Cause, Refusal};

use crate::http::AT;

pub async fn as_page(request: Request, next: Next) -> Response {
    let is_html = |value: &header::HeaderValue| value.to_str().is_ok_and(|types| types.contains("text/html"));
    let wants_page = request.headers().get(header::ACCEPT).is_some_and(is_html);
    let response = next.run(request).await;
    let status = response.status();
    if !wants_page
        || status.as_u16() < 400
        || response.headers().get(header::CONTENT_TYPE).is_some_and(is_html)
    {
        return response;
    }
    let (mut parts, _) = response.into_parts();
    let refusal = parts.extensions.get::<Refusal>().cloned().unwrap_or_else(|| {
        Cause::Malformed.because(format!("The server could not take this request ({status})."))
    });
    let (page, body) = trouble::refused(&AT, &refusal).into_response().into_parts();
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.extend(page.headers);
    Response::from_parts(parts, body)
}
