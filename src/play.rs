//! `whist` by itself: the private game, on loopback.

use std::{
    net::{Ipv4Addr, SocketAddr},
    time::Duration,
};

use anyhow::{Result, ensure};
use whist_server::{App, Config, Door};

use crate::{
    alert, database,
    instance::{self, Instance},
    output,
    running::{self, LogFormat},
};

const USUAL_PORT: u16 = 7413;

#[derive(clap::Args)]
pub struct Args {
    /// Print the address, and leave the browser alone
    #[arg(long, env = "WHIST_NO_OPEN", value_parser = clap::builder::FalseyValueParser::new())]
    no_open: bool,
    /// A loopback address to listen on [default: 127.0.0.1:7413, or a free port]
    #[arg(long, env = "WHIST_LISTEN", value_name = "ADDRESS", value_parser = running::parse_address)]
    listen: Option<SocketAddr>,
    #[command(flatten)]
    database: database::Args,
    /// Quit after this many seconds with no table open and no page asked for
    #[arg(long, env = "WHIST_QUIT_WHEN_IDLE", value_name = "SECONDS")]
    quit_when_idle: Option<u64>,
    /// Show errors in a window too, for a start from a menu or a shortcut
    #[arg(long, env = "WHIST_ALERTS", value_parser = clap::builder::FalseyValueParser::new())]
    pub alerts: bool,
}

#[tokio::main(worker_threads = 2)]
pub async fn run(args: Args) -> Result<()> {
    let _logs = running::start_logs("warn", LogFormat::Text)?;
    ensure!(
        args.listen.is_none_or(|address| address.ip().is_loopback()),
        "the private game listens only on loopback, such as 127.0.0.1:{USUAL_PORT}. To play over a network, invite it from the game's menu, or use `whist serve`"
    );
    let first = match instance::claim(&args.database.url()?)? {
        Instance::First(first) => first,
        Instance::Running(url) => {
            output::announce(format_args!("Whist is already running at {url}"));
            show(&url, &args);
            return Ok(());
        }
    };
    let on_port = |port| running::bind((Ipv4Addr::LOCALHOST, port).into(), "--listen");
    let listener = match args.listen {
        Some(address) => running::bind(address, "--listen")?,
        None => on_port(USUAL_PORT).or_else(|_| on_port(0))?,
    };
    let address = listener.local_addr()?;
    let config = Config { quit_when_idle: args.quit_when_idle.map(Duration::from_secs), ..Config::default() };
    let app = App::start(args.database.open().await?, config).await;
    app.listen(listener, Door::Owner(address.port()));

    let url = format!("http://{address}/");
    first.announce(&url)?;
    output::announce(format_args!(
        "Whist is ready at {url}\nYour match is saved as you play. To stop, choose Quit in the menu, or press Ctrl+C here."
    ));
    // A text browser would keep this call from returning.
    std::thread::spawn(move || show(&url, &args));
    running::until_stopped(&app).await?;
    Ok(())
}

fn show(url: &str, args: &Args) {
    if !args.no_open && webbrowser::open(url).is_err() {
        let advice = format!("No browser could be opened. Open one yourself, and go to {url}");
        output::complain(&advice);
        if args.alerts {
            alert::show(&advice);
        }
    }
}
