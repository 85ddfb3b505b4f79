use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    MaybeTlsStream, WebSocketStream, connect_async_with_config,
    tungstenite::{Error, Message, client::IntoClientRequest, protocol::WebSocketConfig},
};

use super::{PATIENCE, Person};

/// A page's socket, with what it has been told.
pub struct Socket {
    pub stream: WebSocketStream<MaybeTlsStream<TcpStream>>,
    pub hello: Value,
    pub table: Value,
    pub history: Value,
    pub now: Value,
    /// Every message that is not a state.
    pub heard: Vec<Value>,
}

/// A legal move for `seat`, if one is wanted.
pub fn next_action(now: &Value, seat: &Value) -> Option<Value> {
    let mine = &now["hand"]["mine"];
    now["awaiting"].as_array()?.contains(seat).then(|| match mine["legal"].as_array().unwrap().as_slice() {
        _ if !mine["low"].is_null() => {
            json!({"type": "bid", "bid": mine[if rand::random_ratio(1, 4) { "grand" } else { "low" }]})
        }
        [] => json!({"type": "next_hand"}),
        legal => json!({"type": "play", "card": legal[rand::random_range(0..legal.len())]}),
    })
}

impl Socket {
    pub async fn open(person: &Person, table: &str, query: &str) -> Result<Socket, Error> {
        let mut request =
            format!("{}/t/{table}/socket?{query}", person.url.replace("http", "ws")).into_client_request()?;
        for (name, value) in person.all_headers() {
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        let config = WebSocketConfig::default().read_buffer_size(2048);
        let (stream, _) = connect_async_with_config(request, Some(config), true).await?;
        Ok(Socket {
            stream,
            hello: Value::Null,
            table: Value::Null,
            history: Value::Null,
            now: Value::Null,
            heard: Vec::new(),
        })
    }

    /// The next message, or `None` once the socket has closed.
    pub async fn receive(&mut self) -> Option<Value> {
        let next_text = async {
            loop {
                match self.stream.next().await?.ok()? {
                    Message::Text(text) => return Some(text),
                    Message::Close(_) => return None,
                    _ => {}
                }
            }
        };
        let text = timeout(PATIENCE, next_text).await;
        let text = text.unwrap_or_else(|_| panic!("nothing came after {} at {}", self.now, self.table))?;
        let message: Value = serde_json::from_str(&text).unwrap();
        match message["type"].as_str().unwrap() {
            "hello" => self.hello = message.clone(),
            "state" => {
                for (part, kept) in
                    [("table", &mut self.table), ("history", &mut self.history), ("now", &mut self.now)]
                {
                    if let Some(value) = message.get(part) {
                        *kept = value.clone();
                    }
                }
            }
            _ => self.heard.push(message.clone()),
        }
        Some(message)
    }

    pub async fn until(&mut self, done: impl Fn(&Socket) -> bool) {
        while !done(self) {
            assert!(self.receive().await.is_some(), "the socket closed after {:?}", self.heard.last());
        }
    }

    pub async fn until_closed(&mut self) {
        while self.receive().await.is_some() {}
    }

    /// Takes the first message of this type that was heard, and waits for one if need be.
    pub async fn hear(&mut self, kind: &str) -> Value {
        let find = |socket: &Socket| socket.heard.iter().position(|message| message["type"] == kind);
        self.until(|socket| find(socket).is_some()).await;
        self.heard.remove(find(self).unwrap())
    }

    pub fn command(&self, action: Value) -> Value {
        json!({"id": rand::random::<u32>(), "position": self.now["position"], "action": action})
    }

    pub async fn send(&mut self, text: impl ToString) -> Option<()> {
        self.stream.send(Message::text(text.to_string())).await.ok()
    }

    /// The `ack` or `error` for `command`, or `None` if the socket closes first.
    pub async fn answer(&mut self, command: &Value) -> Option<Value> {
        loop {
            if let Some(index) = self.heard.iter().position(|message| message["id"] == command["id"]) {
                return Some(self.heard.remove(index));
            }
            self.receive().await?;
        }
    }

    pub async fn ask(&mut self, command: &Value) -> Option<Value> {
        self.send(command).await?;
        self.answer(command).await
    }

    /// Must be taken.
    pub async fn act(&mut self, action: Value) {
        let answer = self.ask(&self.command(action.clone())).await.expect("an answer");
        assert_eq!(answer["type"], "ack", "{action} got {answer}");
    }

    /// Must be refused, for this cause. Gives the message.
    pub async fn refused(&mut self, action: Value, cause: &str) -> String {
        let answer = self.ask(&self.command(action.clone())).await.expect("an answer");
        assert_eq!(answer["cause"], cause, "{action} got {answer}");
        answer["message"].as_str().unwrap().into()
    }

    pub fn seat(&self) -> &str {
        self.table["you"].as_str().expect("a seat")
    }

    pub fn next_action(&self) -> Option<Value> {
        next_action(&self.now, &self.table["you"])
    }

    pub fn cards_played(&self) -> usize {
        self.now["hand"]["plays"].as_array().map_or(0, Vec::len)
    }

    pub fn is_over(&self) -> bool {
        self.table["stage"] == "over"
    }

    /// Plays at random until `done`.
    pub async fn play_until(&mut self, done: impl Fn(&Socket) -> bool) {
        while !done(self) {
            match self.next_action() {
                Some(action) => self.act(action).await,
                None => drop(self.receive().await.expect("the socket stays open")),
            }
        }
    }
}
