use axum::extract::ws::Message as Frame;
use whist_table::protocol::Message;

pub fn frame_of(message: &Message) -> Frame {
    let mut json = Vec::with_capacity(if matches!(message, Message::State { .. }) { 1024 } else { 64 });
    serde_json::to_writer(&mut json, message).expect("messages are plain data");
    Frame::text(String::from_utf8(json).expect("JSON is UTF-8"))
}
