//! What the private game and the central server both need: a port, logs, and a clean stop.

use std::{
    io::{self, IsTerminal},
    net::{SocketAddr, ToSocketAddrs},
};

use anyhow::{Result, anyhow};
use tokio::net::{TcpListener, TcpSocket};
use tracing_subscriber::EnvFilter;
use whist_server::App;

use crate::log_writer::{LastLines, LogWriter};

/// After a restart, every player reconnects at once.
const BACKLOG: u32 = 4096;

pub fn parse_address(text: &str) -> Result<SocketAddr, String> {
    let found = text.to_socket_addrs().ok().and_then(|found| found.min_by_key(SocketAddr::is_ipv6));
    found.ok_or_else(|| "expected an address and a port, such as 127.0.0.1:8080".into())
}

/// `flag` is the one that chooses another address.
pub fn bind(address: SocketAddr, flag: &str) -> Result<TcpListener> {
    let listen = || {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        // On Windows this option would let two programs share the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.bind(address)?;
        socket.listen(BACKLOG)
    };
    let another = SocketAddr::new(address.ip(), address.port().checked_add(1).unwrap_or(8080).max(1024));
    listen().map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => anyhow!(
            "port {} is already in use by another program. Stop that program, or choose another port, as in {flag} {another}",
            address.port()
        ),
        _ => anyhow!("cannot listen on {address}: {error}. Choose another address with {flag}"),
    })
}

#[derive(Clone, Copy, clap::ValueEnum)]
pub enum LogFormat {
    Text,
    Json,
}

pub fn start_logs(filter: &str, format: LogFormat) -> Result<LastLines> {
    let filter = EnvFilter::try_new(filter).map_err(|error| anyhow!("--log {filter}: {error}"))?;
    // These two write whole queries and messages when asked for detail, cards and all.
    let filter = filter.add_directive("sqlx=error".parse()?).add_directive("tungstenite=error".parse()?);
    let logs = tracing_subscriber::fmt()
        .with_env_filter(filter)
        .with_writer(|| LogWriter)
        .with_ansi(io::stderr().is_terminal());
    match format {
        LogFormat::Text => logs.init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| tracing::error!(%panic, "a bug in Whist")));
    Ok(LastLines)
}

/// Returns when the app has stopped, by a signal or by its own choice. An error if it could not go on.
pub async fn until_stopped(app: &App) -> Result<()> {
    let on_signal = async {
        signal().await;
        app.stop();
        std::future::pending().await
    };
    tokio::select! {
        outcome = app.stopped() => Ok(outcome?),
        never = on_signal => never,
    }
}

pub async fn signal() {
    #[cfg(unix)]
    if let Ok(mut terminate) = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate()) {
        return tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        };
    }
    if tokio::signal::ctrl_c().await.is_err() {
        std::future::pending().await
    }
}
