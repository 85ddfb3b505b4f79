//! One page's socket: commands in, messages out, and the limits on both.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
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
    sync::{Notify, Semaphore, mpsc},
    time::{Instant, sleep_until, timeout},
};
use tokio_util::{sync::CancellationToken, task::AbortOnDropHandle};
use whist_table::{
    Cause, MatchId, Refusal,
    protocol::{Action, Command, Me, Message},
    session::{Caller, Input},
};

use super::{Refused, assets, table_page::table_id, visitor::Visitor};
use crate::{
    App,
    frame::frame_of,
    limits::{
        self, Limit, Share,
        sizes::{LARGEST_MESSAGE, LONGEST_WRITE, MOST_COMMANDS, MOST_UNANSWERED, MOST_UNSENT, PING_EVERY},
    },
    table::{Inbox, Letter},
};

#[derive(Deserialize)]
pub struct Params {
    tab: Option<String>,
    invitation: Option<String>,
    #[serde(default)]
    resume: bool,
}

pub async fn upgrade(
    State(app): State<Arc<App>>,
    Extension(closing): Extension<CancellationToken>,
    Path(id): Path<String>,
    Query(params): Query<Params>,
    visitor: Visitor,
    upgrade: WebSocketUpgrade,
) -> Result<Response, Refused> {
    app.limits.check_address(Limit::OpenSocket, visitor.arrival.address)?;
    let id = table_id(&id)?;
    let upgrade = upgrade.read_buffer_size(512).write_buffer_size(8 << 10);
    Ok(upgrade.max_message_size(LARGEST_MESSAGE).max_frame_size(LARGEST_MESSAGE).on_upgrade(move |socket| {
        app.tasks.clone().track_future(serve(app, closing, id, params, visitor, socket))
    }))
}

async fn serve(
    app: Arc<App>,
    closing: CancellationToken,
    id: MatchId,
    params: Params,
    visitor: Visitor,
    mut socket: WebSocket,
) {
    let who = visitor.who();
    let _share = match app.limits.hold(Share::Socket, who) {
        Ok(share) => share,
        // A page cannot read the answer to a refused upgrade.
        Err(refusal) => return Box::pin(turn_away(socket, refusal)).await,
    };
    let player = who.player;
    let listed = app.sockets.list(player);
    let number = listed.number();
    let caller = Caller {
        socket: number,
        tab: params.tab.map_or_else(rand::random, hash),
        player,
        key: params.invitation.and_then(|key| key.parse().ok()),
        resume: params.resume,
    };
    let server = app.server_info(visitor.arrival.door, visitor.arrival.by_localhost());
    let hello = Message::Hello { build: &assets::BUILD, me: visitor.player.as_ref().map(Me::from), server };

    let (outbox, mut outgoing) = mpsc::channel(MOST_UNSENT);
    let _ = outbox.try_send(frame_of(&hello));
    let minders_outbox = outbox.downgrade();
    let table = app.tables.send(id, Letter::Connect { caller, address: who.address, outbox });
    let heard = Arc::new(AtomicBool::new(true));
    let minder = Minder {
        app: app.clone(),
        closing,
        visitor,
        recheck: listed.recheck.clone(),
        heard: heard.clone(),
        table: table.clone(),
        outbox: minders_outbox,
    };
    let _minding = AbortOnDropHandle::new(tokio::spawn(minder.run()));

    let rate = RateLimiter::direct(limits::quota(MOST_COMMANDS.0, MOST_COMMANDS.1));
    let unanswered = Arc::new(Semaphore::new(MOST_UNANSWERED));
    let mut open = true;
    while open {
        let frame = tokio::select! {
            biased;
            frame = outgoing.recv() => frame.unwrap_or(Frame::Close(None)),
            frame = socket.recv() => {
                heard.store(true, Relaxed);
                match frame {
                    None | Some(Ok(Frame::Close(_))) => Frame::Close(None),
                    Some(Err(_)) => unreadable(),
                    Some(Ok(frame)) => match read(&frame, &rate, &unanswered, number, || app.limits.check_both([Limit::Hint, Limit::HintAtAddress], who)) {
                        Ok(input) => {
                            input.map(|input| table.send(input));
                            continue;
                        }
                        Err(answer) => answer,
                    },
                }
            }
        };
        open = matches!(timeout(LONGEST_WRITE, write(&mut socket, frame, &mut outgoing)).await, Ok(Ok(true)));
    }
    let _ = table.send(Input::Disconnect { socket: number }.into());
}

async fn turn_away(mut socket: WebSocket, refusal: Refusal) {
    let _ = socket.send(frame_of(&Message::Error { id: None, refusal })).await;
    let _ = socket.send(Frame::Close(None)).await;
}

fn close(code: u16, reason: impl Into<Utf8Bytes>) -> Frame {
    Frame::Close(Some(CloseFrame { code, reason: reason.into() }))
}

fn unreadable() -> Frame {
    close(
        close_code::SIZE,
        format!("A message must be a valid frame of at most {} KiB.", LARGEST_MESSAGE >> 10),
    )
}

/// Watches for the rare things that end a socket. It is a task of its own, so that a move need not poll them.
struct Minder {
    app: Arc<App>,
    closing: CancellationToken,
    visitor: Visitor,
    recheck: Arc<Notify>,
    heard: Arc<AtomicBool>,
    table: Inbox,
    /// Weak, since the table closes a socket by dropping its sender.
    outbox: mpsc::WeakSender<Frame>,
}

impl Minder {
    async fn run(mut self) {
        loop {
            let frame = self.next_frame().await;
            let is_last = matches!(frame, Frame::Close(_));
            let Some(outbox) = self.outbox.upgrade() else { return };
            if outbox.send(frame).await.is_err() || is_last {
                return;
            }
        }
    }

    async fn next_frame(&mut self) -> Frame {
        let ping_at = Instant::now() + PING_EVERY;
        loop {
            tokio::select! {
                () = self.closing.cancelled() => return close(close_code::RESTART, "The server is stopping."),
                () = sleep_until(ping_at) => return match self.heard.swap(false, Relaxed) {
                    true => Frame::Ping(Default::default()),
                    false => close(close_code::AWAY, format!("A ping must be answered within {} seconds.", PING_EVERY.as_secs())),
                },
                () = self.recheck.notified() => {}
            }
            let refusal = Box::pin(self.visitor.identify(&self.app)).await.err();
            let banned = refusal.is_some_and(|refusal| refusal.cause == Cause::Forbidden);
            match self.visitor.player.as_ref().filter(|_| !banned) {
                Some(player) => drop(self.table.send(Input::PlayerChanged(player.id).into())),
                None => return close(close_code::POLICY, "You are signed out."),
            }
        }
    }
}

fn hash(tab: String) -> u64 {
    let mut hasher = DefaultHasher::new();
    tab.hash(&mut hasher);
    hasher.finish()
}

/// Writes `first` and whatever else is waiting, with one system call. Says whether the socket stays open.
async fn write(
    socket: &mut WebSocket,
    first: Frame,
    waiting: &mut mpsc::Receiver<Frame>,
) -> Result<bool, axum::Error> {
    let (mut next, mut open) = (Some(first), true);
    while let Some(frame) = next {
        open = !matches!(frame, Frame::Close(_));
        socket.feed(frame).await?;
        next = waiting.try_recv().ok().filter(|_| open);
    }
    socket.flush().await?;
    Ok(open)
}

/// What to pass to the table, or else the answer that needs no table. The rate limit comes before parsing.
fn read(
    frame: &Frame,
    rate: &DefaultDirectRateLimiter,
    unanswered: &Arc<Semaphore>,
    socket: u64,
    check_hint: impl Fn() -> Result<(), Refusal>,
) -> Result<Option<Letter>, Frame> {
    let refuse = |id, refusal| frame_of(&Message::Error { id, refusal });
    let too_many = |id, limit: String| {
        refuse(
            id,
            Cause::TooMany.because(format!("Too many commands: the limit is {limit}. Please slow down.")),
        )
    };
    rate.check().map_err(|_| too_many(None, format!("{} a second", 1000 / MOST_COMMANDS.1)))?;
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
        return Err(frame_of(&Message::Ack { id: command.id }));
    }
    if matches!(command.action, Action::Hint) {
        check_hint().map_err(|refusal| refuse(Some(command.id), refusal))?;
    }
    let permit = unanswered.clone().try_acquire_owned();
    let permit =
        permit.map_err(|_| too_many(Some(command.id), format!("{MOST_UNANSWERED} without an answer")))?;
    Ok(Some(Letter::Command { socket, command, permit }))
}
