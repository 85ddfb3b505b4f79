use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};
use ureq::http::{HeaderMap, Request};
use whist_store::Store;
use whist_table::{Name, PlayerId, Settings, Speed};

use super::{PATIENCE, Socket};

/// One browser: it keeps its cookie, and follows no redirect.
#[derive(Clone)]
pub struct Person {
    pub url: String,
    pub cookie: Option<String>,
    /// Sent with every request.
    pub headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub bytes: Vec<u8>,
}

impl Answer {
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes).into()
    }

    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.bytes).unwrap_or_else(|_| panic!("not JSON: {}", self.text()))
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }
}

impl Person {
    pub fn visitor(url: &str) -> Person {
        Person { url: url.into(), cookie: None, headers: Vec::new() }
    }

    /// A guest who wants no pauses.
    pub async fn guest(url: &str, name: &str) -> Person {
        let mut person = Person::visitor(url);
        assert_eq!(person.post("/api/profile", json!({"name": name})).await.status, 200);
        assert_eq!(person.post("/api/settings", json!({"speed": "instant"})).await.status, 200);
        person
    }

    /// The holder of an account who wants no pauses, put straight into the store.
    pub async fn member(url: &str, store: &Store, name: &str) -> (Person, PlayerId) {
        let name = Name::parse(name).unwrap();
        let id = store.create_guest(&name, "pine").await.unwrap().id;
        store.create_account(id, &name, "no password").await.unwrap();
        store.set_settings(id, &Settings { speed: Speed::Instant, ..Settings::default() }).await.unwrap();
        let cookie = Some(format!("whist_session={}", store.create_session(id).await.unwrap()));
        (Person { cookie, ..Person::visitor(url) }, id)
    }

    pub fn with(&self, header: &'static str, value: &str) -> Person {
        let mut person = self.clone();
        person.headers.push((header, value.into()));
        person
    }

    /// The same browser at another node.
    pub fn at(&self, url: &str) -> Person {
        Person { url: url.into(), ..self.clone() }
    }

    pub fn all_headers(&self) -> impl Iterator<Item = (&'static str, String)> {
        self.headers.iter().cloned().chain(self.cookie.clone().map(|cookie| ("cookie", cookie)))
    }

    /// `None` if the server cannot be reached.
    pub async fn send(
        &mut self,
        method: &str,
        path: &str,
        content_type: &str,
        body: Vec<u8>,
    ) -> Option<Answer> {
        let request = Request::builder().method(method).uri(format!("{}{path}", self.url));
        let request = self.all_headers().fold(request, |request, (name, value)| request.header(name, value));
        let request = request.header("content-type", content_type).body(body).unwrap();
        let exchange = move || {
            let config =
                ureq::config::Config::builder().http_status_as_error(false).max_redirects(0).proxy(None);
            let (head, mut body) =
                config.timeout_global(Some(PATIENCE)).build().new_agent().run(request).ok()?.into_parts();
            Some(Answer {
                status: head.status.as_u16(),
                headers: head.headers,
                bytes: body.read_to_vec().ok()?,
            })
        };
        let answer = tokio::task::spawn_blocking(exchange).await.unwrap()?;
        if let Some((cookie, _)) = answer.header("set-cookie").split_once(';') {
            let name = cookie.split('=').next();
            let others = self.cookie.iter().flat_map(|list| list.split("; "));
            let others = others.filter(|other| other.split('=').next() != name);
            self.cookie = Some(others.chain([cookie]).collect::<Vec<_>>().join("; "));
        }
        Some(answer)
    }

    pub async fn get(&mut self, path: &str) -> Answer {
        self.send("GET", path, "text/plain", Vec::new()).await.expect("the server answers")
    }

    pub async fn try_post(&mut self, path: &str, body: &Value) -> Option<Answer> {
        self.send("POST", path, "application/json", body.to_string().into()).await
    }

    pub async fn post(&mut self, path: &str, body: Value) -> Answer {
        self.try_post(path, &body).await.expect("the server answers")
    }

    pub async fn submit(&mut self, path: &str, fields: &[(&str, &str)]) -> Answer {
        let pair =
            |(name, value): &(&str, &str)| format!("{name}={}", utf8_percent_encode(value, NON_ALPHANUMERIC));
        let body = fields.iter().map(pair).collect::<Vec<_>>().join("&");
        self.send("POST", path, "application/x-www-form-urlencoded", body.into()).await.expect("an answer")
    }

    /// Gives the new table's id.
    pub async fn open_table(&mut self, request: Value) -> String {
        let answer = self.post("/api/tables", request).await;
        answer.json()["id"].as_str().unwrap_or_else(|| panic!("no table: {}", answer.text())).into()
    }

    /// Opens the table's page in a new tab, and waits for its first state.
    pub async fn connect(&self, table: &str) -> Socket {
        let mut socket =
            Socket::open(self, table, &format!("tab={}", rand::random::<u32>())).await.expect("a socket");
        socket.until(|socket| !socket.table.is_null()).await;
        socket
    }
}
