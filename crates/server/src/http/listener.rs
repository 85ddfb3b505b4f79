//! Taking connections, and the limits on one that has not yet made a whole request.

use std::{io::ErrorKind, net::SocketAddr, sync::Arc, time::Duration};

use axum::{
    Router,
    extract::{ConnectInfo, Request},
    http::StatusCode,
};
use hyper::{
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncWriteExt, copy, sink},
    net::{TcpListener, TcpStream},
    time::{sleep, timeout},
};
use tokio_util::sync::CancellationToken;

use super::wire::Wire;
use crate::{
    App,
    limits::{
        Share, Who,
        sizes::{LARGEST_HEAD, MOST_HEADERS},
    },
};

/// Closing on a client that is still sending would reset the connection, and lose it the answer.
const LAST_WORDS: Duration = Duration::from_secs(1);

/// Returns once `closing` is cancelled, and only then.
pub async fn listen(app: Arc<App>, listener: TcpListener, routes: Router, closing: CancellationToken) {
    while let Some(accepted) = closing.run_until_cancelled(listener.accept()).await {
        match accepted {
            Ok((stream, peer)) => {
                app.tasks.spawn(converse(app.clone(), stream, peer, routes.clone(), closing.clone()));
            }
            Err(error)
                if matches!(error.kind(), ErrorKind::ConnectionAborted | ErrorKind::ConnectionReset) => {}
            Err(error) => {
                // Most likely there is no descriptor left, until a connection ends.
                tracing::error!(%error, "a connection could not be taken");
                sleep(Duration::from_secs(1)).await;
            }
        }
    }
}

async fn converse(
    app: Arc<App>,
    stream: TcpStream,
    peer: SocketAddr,
    routes: Router,
    closing: CancellationToken,
) {
    let _ = stream.set_nodelay(true);
    let (address, patience) = (peer.ip().to_canonical(), app.config.waits.connection);
    let is_proxy = app.config.trusted_proxies.iter().any(|proxies| proxies.contains(&address));
    let who = Who { player: None, address: address.into() };
    let held = match (!is_proxy).then(|| app.limits.hold(Share::Connection, who)).transpose() {
        Ok(held) => held,
        Err(refusal) => return part(stream, Some((StatusCode::TOO_MANY_REQUESTS, refusal.message))).await,
    };

    let routes = TowerToHyperService::new(routes);
    let service = service_fn(move |mut request: Request<Incoming>| {
        request.extensions_mut().insert(ConnectInfo(peer));
        routes.call(request)
    });
    let mut connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(patience)
        .max_header_size(LARGEST_HEAD)
        .max_headers(MOST_HEADERS)
        .serve_connection(TokioIo::new(Wire::new(stream, patience, held)), service)
        .with_upgrades();
    let outcome = match closing.run_until_cancelled(&mut connection).await {
        Some(outcome) => outcome,
        None => {
            std::pin::Pin::new(&mut connection).graceful_shutdown();
            return drop(connection.await);
        }
    };
    // There are none if it has become a socket.
    let Some(parts) = connection.into_parts() else { return };
    let refusal = match outcome {
        Err(error) if error.is_parse_too_large() => Some((
            StatusCode::REQUEST_HEADER_FIELDS_TOO_LARGE,
            format!(
                "A request can have at most {MOST_HEADERS} headers, and {} KiB of address and headers. Clearing this site's cookies may help.",
                LARGEST_HEAD >> 10
            ),
        )),
        // One that is merely idle has asked nothing, and gets no answer.
        Err(error) if error.is_timeout() && !parts.read_buf.is_empty() => Some((
            StatusCode::REQUEST_TIMEOUT,
            format!("A request's headers must arrive within {} seconds.", patience.as_secs_f64()),
        )),
        _ => None,
    };
    part(parts.io.into_inner().stream, refusal).await;
}

/// Closes a connection, with a refusal that no route could give.
async fn part(mut stream: TcpStream, refusal: Option<(StatusCode, String)>) {
    let _ = timeout(LAST_WORDS, async {
        if let Some((status, sentence)) = refusal {
            let length = sentence.len() + 1;
            let answer = format!(
                "HTTP/1.1 {status}\r\ncontent-type: text/plain\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{sentence}\n"
            );
            stream.write_all(answer.as_bytes()).await?;
        }
        stream.shutdown().await?;
        copy(&mut stream, &mut sink()).await
    })
    .await;
}
