//! A browser for tests: tabs on one map, with a clock that moves only when the game waits.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    pin::pin,
    rc::Rc,
    task::{Context, Poll, Waker},
};

use serde_json::{Value, json};
use whist_browser::{Batch, Device, Fault, Platform, Response};
use whist_table::{protocol::Message, session::Time};

pub type Rows = BTreeMap<String, String>;

#[derive(Default)]
pub struct Browser {
    pub rows: RefCell<Rows>,
    pub fault: RefCell<Option<Fault>>,
    pub bytes_read: Cell<usize>,
    pub clock: Cell<i64>,
}

impl Browser {
    pub fn with(rows: Rows) -> Rc<Browser> {
        Rc::new(Browser { rows: rows.into(), ..Browser::default() })
    }

    pub fn rows(&self) -> Rows {
        self.rows.borrow().clone()
    }
}

pub struct Worker {
    browser: Rc<Browser>,
    heard: Rc<RefCell<Vec<Value>>>,
}

impl Platform for Worker {
    fn time(&self) -> Time {
        Time { wall: 1_800_000_000_000 + self.browser.clock.get(), steady: self.browser.clock.get() }
    }

    fn today(&self) -> String {
        whist_table::Day::at(self.time().wall).to_string()
    }

    async fn read(&self, prefix: &str) -> Result<Vec<(String, String)>, Fault> {
        let rows = self.browser.rows.borrow();
        let found = rows.range(prefix.to_string()..).take_while(|(key, _)| key.starts_with(prefix));
        let count = |(_, value): &(_, &String)| self.browser.bytes_read.update(|bytes| bytes + value.len());
        Ok(found.inspect(count).map(|(key, value)| (key.clone(), value.clone())).collect())
    }

    async fn write(&self, batch: Batch) -> Result<(), Fault> {
        self.browser.fault.borrow().clone().map_or(Ok(()), Err)?;
        let mut rows = self.browser.rows.borrow_mut();
        if batch.expected.iter().any(|(key, value)| rows.get(key) != value.as_ref()) {
            return Err(Fault::Conflict);
        }
        for (key, value) in batch.changes {
            match value {
                Some(value) => rows.insert(key, value),
                None => rows.remove(&key),
            };
        }
        Ok(())
    }

    fn send(&self, _: u64, message: &Message) {
        self.heard.borrow_mut().push(serde_json::to_value(message).unwrap());
    }

    fn close(&self, _: u64) {
        self.heard.borrow_mut().push(json!({"type": "closed"}));
    }
}

pub fn run<T>(work: impl Future<Output = T>) -> T {
    let Poll::Ready(result) = pin!(work).poll(&mut Context::from_waker(Waker::noop())) else {
        panic!("nothing here waits")
    };
    result
}

pub struct Tab {
    pub device: Device<Worker>,
    pub browser: Rc<Browser>,
    pub heard: Rc<RefCell<Vec<Value>>>,
    number: u8,
    commands: u32,
}

impl Tab {
    /// Tabs with different numbers get different deals.
    pub fn new(browser: &Rc<Browser>, number: u8) -> Tab {
        let (browser, heard) = (browser.clone(), Rc::<RefCell<_>>::default());
        let device =
            Device::new(Worker { browser: browser.clone(), heard: heard.clone() }, "build", [number; 32]);
        Tab { device, browser, heard, number, commands: u32::from(number) << 16 }
    }

    pub fn on_new_device(number: u8) -> Tab {
        Tab::new(&Rc::default(), number)
    }

    pub fn get(&mut self, target: &str) -> Response {
        run(self.device.request(target, None))
    }

    pub fn text(&mut self, target: &str) -> String {
        String::from_utf8(self.get(target).body).unwrap()
    }

    pub fn post(&mut self, target: &str, body: impl AsRef<[u8]>) -> String {
        String::from_utf8(run(self.device.request(target, Some(body.as_ref()))).body).unwrap()
    }

    /// Opens a table with quick players, and gives its id.
    pub fn start(&mut self, rules: Value) -> String {
        self.browser.clock.update(|now| now + 1000);
        let computers = json!({"partner": "pip", "left": "otto", "right": "tilda"});
        let wish = json!({"kind": "computer", "rules": rules, "computers": computers});
        let created: Value = serde_json::from_str(&self.post("/api/tables", wish.to_string())).unwrap();
        let id = created["id"].as_str().unwrap_or_else(|| panic!("{created}"));
        self.sit(id);
        id.into()
    }

    pub fn sit(&mut self, table: &str) {
        run(self.device.connect(1, table, self.number.into(), false));
        self.settle();
    }

    /// Until the player is awaited.
    pub fn settle(&mut self) {
        while let Some(wait) = run(self.device.work()) {
            self.browser.clock.update(|now| now + wait);
        }
    }

    pub fn last(&self, kind: &str) -> Value {
        self.heard.borrow().iter().rfind(|message| message["type"] == kind).cloned().unwrap_or_default()
    }

    pub fn now(&self) -> Value {
        self.last("state")["now"].clone()
    }

    pub fn send(&mut self, action: Value) {
        self.commands += 1;
        let command = json!({"id": self.commands, "position": self.now()["position"], "action": action});
        self.device.command(1, &command.to_string());
    }

    /// `None` once the match is over.
    pub fn next_move(&self) -> Option<Value> {
        let now = self.now();
        let mine = &now["hand"]["mine"];
        now["awaiting"].get(0)?;
        Some(match mine["legal"].get(0) {
            _ if !mine["low"].is_null() => json!({"type": "bid", "bid": mine["low"]}),
            Some(card) => json!({"type": "play", "card": card}),
            None => json!({"type": "next_hand"}),
        })
    }

    /// Makes this many moves, or as many as the match has left.
    pub fn play(&mut self, moves: usize) {
        for _ in 0..moves {
            let Some(action) = self.next_move() else { return };
            self.send(action);
            self.settle();
            assert_eq!(self.last("ack")["id"], self.commands, "{}", self.last("error"));
        }
    }

    pub fn finish(&mut self) {
        self.play(usize::MAX);
    }

    pub fn backup(&mut self) -> Vec<u8> {
        self.get("/device/backup.jsonl.gz").body
    }

    /// Gives what the page then says.
    pub fn restore(&mut self, file: &[u8]) -> String {
        let page = self.post("/device/restore", file);
        words(
            page.split_once("<p class=\"notice")
                .unwrap()
                .1
                .split_once("</p>")
                .unwrap()
                .0
                .split_once('>')
                .unwrap()
                .1,
        )
    }

    /// The words of the page of results.
    pub fn results(&mut self) -> String {
        words(self.text("/players/1").split_once("<main>").unwrap().1.split_once("</main>").unwrap().0)
    }
}

fn words(markup: &str) -> String {
    let pieces = markup.split('<').map(|piece| piece.rsplit('>').next().unwrap());
    pieces.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

pub fn hands(count: u32) -> Value {
    json!({"preset": "classic", "hands": count})
}
