//! Answers, in the shape of HTTP's, so that the page treats both hosts alike.

use maud::Markup;
use serde::Serialize;
use whist_pages::download::Download;

#[derive(Debug)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: Vec<u8>,
}

impl Response {
    pub(crate) fn of(media_type: &str, body: impl Into<Vec<u8>>) -> Response {
        Response { status: 200, headers: vec![("content-type", media_type.into())], body: body.into() }
    }

    pub(crate) fn json(value: &impl Serialize) -> Response {
        Response::of("application/json", serde_json::to_vec(value).expect("an answer is plain data"))
    }

    pub(crate) fn redirect(address: String) -> Response {
        Response { status: 303, headers: vec![("location", address)], body: Vec::new() }
    }

    /// `name` must need no escaping.
    pub(crate) fn named(mut self, name: &str) -> Response {
        self.headers.push(("content-disposition", format!("attachment; filename=\"{name}\"")));
        self
    }

    pub(crate) fn refusing(self) -> Response {
        Response { status: 400, ..self }
    }
}

impl From<Markup> for Response {
    fn from(page: Markup) -> Response {
        Response::of("text/html", page.into_string())
    }
}

impl From<Download> for Response {
    fn from(Download { name, media_type, text }: Download) -> Response {
        Response::of(media_type, text).named(&name)
    }
}
