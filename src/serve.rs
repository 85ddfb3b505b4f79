//! `whist serve`: the central server.

use std::{
    net::{IpAddr, SocketAddr},
    num::NonZero,
};

use anyhow::Result;
use ipnet::IpNet;
use whist_server::{App, Config, Door, lan_adapters};

use crate::{
    database, output,
    running::{self, LogFormat},
};

#[derive(clap::Args)]
pub struct Args {
    /// Where to listen. 0.0.0.0:8080 lets other computers in
    #[arg(long, env = "WHIST_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = running::parse_address)]
    listen: SocketAddr,
    #[command(flatten)]
    database: database::Args,
    /// The address by which players reach the server, such as https://whist.example.org
    #[arg(long, env = "WHIST_PUBLIC_URL", value_name = "URL", value_parser = parse_origin)]
    public_url: Option<String>,
    /// A proxy, or a network of them, whose X-Forwarded-For and X-Forwarded-Proto are believed
    #[arg(long, env = "WHIST_TRUSTED_PROXY", value_name = "ADDRESS", value_delimiter = ',', value_parser = parse_network)]
    trusted_proxy: Vec<IpNet>,
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "WHIST_METRICS_LISTEN", value_name = "ADDRESS", value_parser = running::parse_address)]
    metrics_listen: Option<SocketAddr>,
    /// Threads for the computer players that search [default: one for each core but one]
    #[arg(long, env = "WHIST_SEARCH_THREADS", value_name = "COUNT")]
    search_threads: Option<NonZero<u8>>,
    /// How much to log: error, warn, info or debug
    #[arg(long, env = "WHIST_LOG", value_name = "LEVEL", default_value = "info", value_parser = ["error", "warn", "info", "debug"])]
    log: String,
    #[arg(
        long,
        env = "WHIST_LOG_FORMAT",
        value_name = "FORMAT",
        default_value = "text",
        help = "How to write the log"
    )]
    log_format: LogFormat,
}

/// As a browser would write it in an `Origin` header.
fn parse_origin(text: &str) -> Result<String, String> {
    let origin = text.trim_end_matches('/').to_ascii_lowercase();
    let default_port = match origin.split_once("://") {
        Some((_, host)) if host.is_empty() || host.contains(['/', '?', '#', '@', ' ']) => None,
        Some(("http", _)) => Some(":80"),
        Some(("https", _)) => Some(":443"),
        _ => None,
    };
    let default_port =
        default_port.ok_or("expected an address without a path, such as https://whist.example.org")?;
    Ok(origin.strip_suffix(default_port).unwrap_or(&origin).into())
}

fn parse_network(text: &str) -> Result<IpNet, String> {
    let network = text.trim().parse().or_else(|_| text.trim().parse::<IpAddr>().map(IpNet::from));
    network.map_err(|_| "expected an address such as 127.0.0.1, or a network such as 10.0.0.0/8".into())
}

#[tokio::main]
pub async fn run(args: Args) -> Result<()> {
    let _logs = running::start_logs(&args.log, args.log_format)?;
    // Each player takes a file descriptor, and the usual soft limit is 1,024.
    let _ = rlimit::increase_nofile_limit(1 << 20);
    let listener = running::bind(args.listen, "--listen")?;
    let metrics =
        args.metrics_listen.map(|address| running::bind(address, "--metrics-listen")).transpose()?;
    let mut address = listener.local_addr()?;
    let everywhere = address.ip().is_unspecified();
    let (adapters, port) = (if everywhere { lan_adapters() } else { Vec::new() }, address.port());
    let lan_url = adapters.first().map(|adapter| format!("http://{}:{port}", adapter.address));
    if everywhere {
        address.set_ip([127, 0, 0, 1].into());
    }

    let config = Config {
        public_url: args.public_url,
        lan_url,
        trusted_proxies: args.trusted_proxy,
        search_threads: args.search_threads.map(Into::into),
        ..Config::default()
    };
    let app = App::start(args.database.open().await?, config.clone()).await;
    app.listen(listener, Door::Central);
    if let Some(metrics) = metrics {
        app.listen_for_metrics(metrics);
    }
    output::announce(format_args!("Whist is serving at http://{address}/"));
    match config.public_url.as_ref().or(config.lan_url.as_ref()) {
        Some(url) => output::announce(format_args!("The address to share: {url}/")),
        None if address.ip().is_loopback() && !everywhere => {
            output::announce(format_args!(
                "Only this computer can reach it. To share it, add --listen 0.0.0.0:{}",
                address.port()
            ));
        }
        None => {}
    }
    for other in adapters.iter().skip(1).filter(|_| config.public_url.is_none()) {
        output::announce(format_args!("Or, through {}: http://{}:{port}/", other.name, other.address));
    }
    tracing::info!(%address, version = env!("CARGO_PKG_VERSION"), "started");
    running::until_stopped(&app).await?;
    tracing::info!("stopped");
    Ok(())
}
