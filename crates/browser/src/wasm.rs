//! The border with JavaScript: `web/offline/worker.js` is on the other side.

use js_sys::{Array, Date, Reflect, Uint8Array};
use wasm_bindgen::prelude::*;
use whist_pages::{Addresses, head};
use whist_table::{protocol::Message, session::Time};

use crate::{Batch, Device, Fault, Platform, Response, store::encode};

#[wasm_bindgen]
extern "C" {
    pub type Browser;

    #[wasm_bindgen(method)]
    fn steady(this: &Browser) -> f64;
    #[wasm_bindgen(method, catch, js_name = read)]
    async fn read_rows(this: &Browser, prefix: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = write)]
    async fn write_rows(this: &Browser, expected: Array, changes: Array) -> Result<JsValue, JsValue>;
    /// Without a message, the line is lost.
    #[wasm_bindgen(method)]
    fn deliver(this: &Browser, socket: u32, message: Option<String>);

    #[wasm_bindgen(js_namespace = console, js_name = error)]
    fn log_error(text: &str);
}

fn fault(error: JsValue) -> Fault {
    let name =
        Reflect::get(&error, &"name".into()).ok().and_then(|name| name.as_string()).unwrap_or_default();
    match name.as_str() {
        "Conflict" => Fault::Conflict,
        "QuotaExceededError" => Fault::Full,
        "Refused" => Fault::Refused,
        _ => Fault::Failed(name),
    }
}

fn pairs(rows: Vec<(String, Option<String>)>) -> Array {
    rows.into_iter().map(|(key, value)| Array::of2(&key.into(), &value.into())).collect()
}

impl Platform for Browser {
    fn time(&self) -> Time {
        Time { wall: Date::now() as i64, steady: self.steady() as i64 }
    }

    fn today(&self) -> String {
        let now = Date::new_0();
        format!("{}-{:02}-{:02}", now.get_full_year(), now.get_month() + 1, now.get_date())
    }

    async fn read(&self, prefix: &str) -> Result<Vec<(String, String)>, Fault> {
        let rows: Array = self.read_rows(prefix).await.map_err(fault)?.unchecked_into();
        let pair = |row: Array| row.get(0).as_string().zip(row.get(1).as_string()).ok_or(Fault::Damaged);
        rows.iter().map(|row| pair(row.unchecked_into())).collect()
    }

    async fn write(&self, batch: Batch) -> Result<(), Fault> {
        self.write_rows(pairs(batch.expected), pairs(batch.changes)).await.map(drop).map_err(fault)
    }

    fn send(&self, socket: u64, message: &Message) {
        self.deliver(socket as u32, Some(encode(message)));
    }

    fn close(&self, socket: u64) {
        self.deliver(socket as u32, None);
    }
}

#[wasm_bindgen]
pub struct Game(Device<Browser>);

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser, build: String, seed: &[u8], wary: bool) -> Game {
        std::panic::set_hook(Box::new(|panic| log_error(&panic.to_string())));
        let mut device = Device::new(browser, build.leak(), seed.try_into().expect("a seed is 32 bytes"));
        if wary {
            device.be_wary();
        }
        Game(device)
    }

    /// Gives the status, the headers and the body.
    pub async fn request(&mut self, target: String, body: Option<Vec<u8>>) -> Array {
        let Response { status, headers, body } = self.0.request(&target, body.as_deref()).await;
        let headers = pairs(headers.into_iter().map(|(name, value)| (name.into(), Some(value))).collect());
        Array::of3(&status.into(), &headers, &Uint8Array::from(&body[..]))
    }

    pub async fn connect(&mut self, socket: u32, table: String, tab: u32, resume: bool) {
        self.0.connect(socket.into(), &table, tab.into(), resume).await;
    }

    pub fn command(&mut self, socket: u32, json: &str) {
        self.0.command(socket.into(), json);
    }

    pub fn disconnect(&mut self, socket: u32) {
        self.0.disconnect(socket.into());
    }

    pub fn refresh(&mut self) {
        self.0.refresh();
    }

    pub async fn work(&mut self) -> Option<f64> {
        self.0.work().await.map(|wait| wait as f64)
    }
}

/// For `packaging/web.js`, which writes the files at the top of the folder.
#[wasm_bindgen]
pub fn fill(template: &str, build: &str) -> String {
    head::fill(template, &Addresses::in_folder(build), build)
}

#[wasm_bindgen]
pub fn manifest(build: &str) -> String {
    head::manifest(&Addresses::in_folder(build))
}
