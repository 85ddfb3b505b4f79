//! One page's socket: commands in, messages out, and the limits on both.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
    time::Duration,
};

use axum::{
    Extension,
    extract::{
        Path, Query, State,
        ws::{CloseFrame, Message as Frame, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code},
    },
    response::Response,
};
use futures_util::SinkExt;
use governor::{DefaultDirectRateLimiter, RateLimiter};
use serde::Deserialize;
use tokio::{
    sync::{Semaphore, mpsc},
    time::{Instant, interval_at, timeout},
};
use tokio_util::sync::CancellationToken;
use whist_store::MatchId;

use super::{assets, table_page::table_id, visitor::Visitor};
use crate::{
    App,
    limits::{self, Limit},
    protocol::{Action, Cause, Command, Me, Message, Refusal},
    table::{Connection, Input, Link},
};

const LARGEST_MESSAGE: usize = 4 << 10;
/// Commands: this many at once, and one more in each of these milliseconds.
const COMMAND_RATE: (u32, u64) = (200, 20);
const UNANSWERED_COMMANDS: usize = 16;
/// A client that falls this many messages behind, or blocks a write for this long, is dropped.
const OUTBOX: usize = 128;
const LONGEST_WRITE: Duration = Duration::from_secs(10);
/// A client is pinged this often, and dropped if nothing came from it since the last time.
const PING_EVERY: Duration = Duration::from_secs(25);

#[derive(Deserialize)]
pub struct Params {
    tab: Option<String>,
    #[serde(default)]
    resume: bool,
}

impl Message {
    pub(crate) fn to_frame(&self) -> Utf8Bytes {
        let mut json = Vec::with_capacity(if matches!(self, Message::State { .. }) { 1024 } else { 64 });
        serde_json::to_writer(&mut json, self).expect("messages are plain data");
        String::from_utf8(json).expect("JSON is UTF-8").into()
    }
}

pub async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(closing): Extension<CancellationToken>,
    Path(id): Path<String>,
    Query(params): Query<Params>,
    visitor: Visitor,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refusal> {
    app.limits.check_address(Limit::OpenSocket, visitor.arrival.address)?;
    let id = table_id(&id)?;
    let upgrade = upgrade.read_buffer_size(512).write_buffer_size(8 << 10);
    Ok(upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(move |socket| {
        // A token of its own spares ten thousand sockets from sharing one lock.
        app.tasks.clone().track_future(serve(app, closing.child_token(), id, params, visitor, socket))
    }))
}

async fn serve(
    app: Arc<App>,
    closing: CancellationToken,
    id: MatchId,
    params: Params,
    mut visitor: Visitor,
    mut socket: WebSocket,
) {
    let player = visitor.player.as_ref().map(|player| player.id);
    let listed = app.sockets.list(player);
    let link =
        Link { node: app.node.id, socket: listed.number(), tab: params.tab.map_or_else(rand::random, hash) };
    let server = app.server_info(visitor.arrival.door, visitor.arrival.by_localhost());
    let hello = Message::Hello { build: &assets::BUILD, me: visitor.player.as_ref().map(Me::from), server };

    let (outbox, mut outgoing) = mpsc::channel(OUTBOX);
    let _ = outbox.try_send(hello.to_frame());
    let connection = Box::new(Connection::new(link, player, params.resume, outbox));
    let table = app.tables.send(&app, id, Input::Attach(connection));

    let rate = RateLimiter::direct(limits::quota(COMMAND_RATE.0, COMMAND_RATE.1));
    let unanswered = Arc::new(Semaphore::new(UNANSWERED_COMMANDS));
    let mut pings = interval_at(Instant::now() + PING_EVERY, PING_EVERY);
    let mut closed = std::pin::pin!(closing.cancelled());
    let mut heard = true;
    let (code, reason) = loop {
        let frame = tokio::select! {
            biased;
            text = outgoing.recv() => match text {
                Some(text) => Frame::Text(text),
                None => break (close_code::NORMAL, ""),
            },
            () = &mut closed => break (close_code::RESTART, "The server is stopping."),
            () = listed.recheck.notified() => {
                let refusal = Box::pin(visitor.identify(&app)).await.err();
                let banned = refusal.is_some_and(|refusal| refusal.cause == Cause::Forbidden);
                let Some(player) = visitor.player.as_ref().filter(|_| !banned) else {
                    break (close_code::POLICY, "You are signed out.");
                };
                let _ = table.send(Input::PlayerChanged(player.id));
                continue;
            }
            _ = pings.tick() => match std::mem::take(&mut heard) {
                true => Frame::Ping(Default::default()),
                false => break (close_code::AWAY, "Nothing was heard for too long."),
            },
            frame = socket.recv() => {
                heard = true;
                let answer = match frame {
                    None | Some(Ok(Frame::Close(_))) => break (close_code::NORMAL, ""),
                    Some(Err(_)) => break (close_code::SIZE, "A message must be a valid frame of at most 4 KiB."),
                    Some(Ok(frame)) => match read(&frame, &rate, &unanswered, link.socket) {
                        Ok(input) => {
                            input.map(|input| table.send(input));
                            continue;
                        }
                        Err(answer) => answer,
                    },
                };
                Frame::Text(answer)
            }
        };
        if !matches!(timeout(LONGEST_WRITE, write(&mut socket, frame, &mut outgoing)).await, Ok(Ok(()))) {
            break (close_code::AWAY, "");
        }
    };
    let _ = table.send(Input::Detach { socket: link.socket });
    let goodbye = Frame::Close(Some(CloseFrame { code, reason: reason.into() }));
    let _ = timeout(Duration::from_secs(1), socket.send(goodbye)).await;
}

fn hash(tab: String) -> u64 {
    let mut hasher = DefaultHasher::new();
    tab.hash(&mut hasher);
    hasher.finish()
}

/// Writes `first` and whatever else is waiting, with one system call.
async fn write(
    socket: &mut WebSocket,
    first: Frame,
    waiting: &mut mpsc::Receiver<Utf8Bytes>,
) -> Result<(), axum::Error> {
    socket.feed(first).await?;
    while let Ok(text) = waiting.try_recv() {
        socket.feed(Frame::Text(text)).await?;
    }
    socket.flush().await
}

/// What to pass to the table, or else the answer that needs no table. The rate limit comes before parsing.
fn read(
    frame: &Frame,
    rate: &DefaultDirectRateLimiter,
    unanswered: &Arc<Semaphore>,
    socket: u64,
) -> Result<Option<Input>, Utf8Bytes> {
    let refuse = |id, refusal| Message::Error { id, refusal }.to_frame();
    let too_many =
        |id| refuse(id, Cause::TooMany.because("Too many commands in a short time. Please slow down."));
    rate.check().map_err(|_| too_many(None))?;
    let text = match frame {
        Frame::Text(text) => text,
        Frame::Binary(_) => {
            return Err(refuse(None, Cause::Malformed.because("Commands are text, not binary.")));
        }
        _ => return Ok(None),
    };
    let command: Box<Command> = serde_json::from_str(text).map_err(|error| {
        #[derive(Deserialize)]
        struct Numbered {
            id: u32,
        }
        let id = serde_json::from_str::<Numbered>(text).ok().map(|command| command.id);
        refuse(id, Cause::Malformed.because(format!("That command cannot be read: {error}.")))
    })?;
    if matches!(command.action, Action::Ping) {
        return Err(Message::Ack { id: command.id }.to_frame());
    }
    let permit = unanswered.clone().try_acquire_owned().map_err(|_| too_many(Some(command.id)))?;
    Ok(Some(Input::Command { socket, command, permit }))
}
