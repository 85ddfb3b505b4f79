//! Refusals as pages, for a browser that was on its way to one.

use axum::{
    extract::Request,
    http::{StatusCode, header},
    middleware::Next,
    response::Response,
};
use maud::html;
use whist_table::Refusal;

use super::{Page, parts::avatar};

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
    let title = match status {
        StatusCode::NOT_FOUND => "Nothing here",
        StatusCode::TOO_MANY_REQUESTS => "One moment, please",
        StatusCode::SERVICE_UNAVAILABLE | StatusCode::REQUEST_TIMEOUT => "Please try again shortly",
        _ => "That did not work",
    };
    let message = parts.extensions.get::<Refusal>().map_or_else(
        || format!("The server could not take this request ({status})."),
        |refusal| refusal.message.clone(),
    );
    let page = Page::bare(title).banner(html! { .sign { (avatar("loon")) h1 { (title) } } }).show(html! {
        .centred {
            p { (message) }
            a.button.primary href="/home" { "Go to the first page" }
        }
    });
    let (page, body) = page.into_parts();
    parts.headers.remove(header::CONTENT_LENGTH);
    parts.headers.extend(page.headers);
    Response::from_parts(parts, body)
}
