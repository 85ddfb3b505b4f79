//! The running server: what its parts share, and how it starts and stops.

use std::{
    io,
    net::SocketAddr,
    num::NonZero,
    sync::{Arc, OnceLock},
    time::Duration,
};

use ipnet::IpNet;
use tokio::{net::TcpListener, time::timeout};
use tokio_util::{sync::CancellationToken, task::TaskTracker};
use whist_store::Store;
use whist_table::protocol::ServerInfo;

use crate::{
    home_network::HomeNetwork,
    housekeeping, http,
    learning::Docket,
    limits::{Limits, sizes::Waits},
    metrics::{self, Metrics},
    node::Node,
    replay::Reviews,
    site::daily::CastPoints,
    table::{Hub, Services, Stakes, Thinkers},
};

/// How long requests in progress may take to finish at shutdown.
const FAREWELL: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, Default)]
pub struct Config {
    /// The origin by which players reach the server, if the operator has given it.
    pub public_url: Option<String>,
    /// An origin on the home network, for links made on a page that was opened as localhost.
    pub lan_url: Option<String>,
    /// Only these may say who a client is and whether it used HTTPS.
    pub trusted_proxies: Vec<IpNet>,
    /// For computer players that search. By default, one for each core but one.
    pub search_threads: Option<NonZero<usize>>,
    /// Stops the program after this long with no socket and no request.
    pub quit_when_idle: Option<Duration>,
    pub waits: Waits,
}

/// Whom a listener is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Door {
    /// The private game on loopback, at this port: every request is the local profile's.
    Owner(u16),
    /// The private game as the home network sees it: everyone is a guest.
    HomeNetwork(SocketAddr),
    Central,
}

pub struct App {
    pub(crate) config: Config,
    pub(crate) store: Store,
    pub(crate) node: Arc<Node>,
    pub(crate) tables: Hub,
    pub(crate) thinkers: Arc<Thinkers>,
    pub(crate) stakes: Arc<Stakes>,
    pub(crate) reviews: Reviews,
    pub(crate) docket: Docket,
    pub(crate) cast_points: CastPoints,
    pub(crate) limits: Arc<Limits>,
    pub(crate) metrics: Arc<Metrics>,
    pub(crate) sockets: http::Sockets,
    pub(crate) home_network: HomeNetwork,
    /// Listeners and sockets, which shutdown waits for.
    pub(crate) tasks: TaskTracker,
    pub(crate) stopping: CancellationToken,
    /// Why the server stops, if not by choice.
    pub(crate) failure: OnceLock<String>,
}

impl App {
    pub async fn start(store: Store, config: Config) -> Arc<App> {
        let (thinkers, limits) = (Arc::new(Thinkers::new(config.search_threads)), Arc::<Limits>::default());
        let services = Services {
            node: Arc::new(Node::join(&store).await),
            store,
            stakes: Arc::new(Stakes::new(limits.clone(), thinkers.search_threads())),
            thinkers,
            limits,
            metrics: Arc::default(),
            stopping: CancellationToken::new(),
            linger: config.waits.linger,
        };
        let Services { store, node, thinkers, stakes, limits, metrics, stopping, .. } = services.clone();
        let app = Arc::new(App {
            config,
            store,
            node,
            tables: Hub::new(services),
            thinkers,
            stakes,
            reviews: Reviews::default(),
            cast_points: CastPoints::default(),
            docket: Docket::default(),
            limits,
            metrics,
            sockets: http::Sockets::default(),
            home_network: HomeNetwork::default(),
            tasks: TaskTracker::new(),
            stopping,
            failure: OnceLock::new(),
        });
        app.watch_store();
        housekeeping::start(&app);
        app
    }

    /// Serves on `listener` until the app stops.
    pub fn listen(self: &Arc<App>, listener: TcpListener, door: Door) {
        self.listen_until(listener, door, self.stopping.child_token());
    }

    pub(crate) fn listen_until(
        self: &Arc<App>,
        listener: TcpListener,
        door: Door,
        closing: CancellationToken,
    ) {
        let routes = http::router(self.clone(), door, closing.clone());
        self.spawn_vital("takes connections", http::listen(self.clone(), listener, routes, closing));
    }

    /// Serves `/metrics` on a listener of its own, so that it is public only by choice.
    pub fn listen_for_metrics(self: &Arc<App>, listener: TcpListener) {
        let routes = metrics::router(self.clone());
        self.spawn_vital(
            "serves metrics",
            http::listen(self.clone(), listener, routes, self.stopping.clone()),
        );
    }

    pub fn stop(&self) {
        self.stopping.cancel();
    }

    /// Returns once the app has been told to stop and has let everyone go. An error names the vital task that died.
    pub async fn stopped(&self) -> io::Result<()> {
        self.stopping.cancelled().await;
        self.tasks.close();
        let _ = timeout(FAREWELL, self.tasks.wait()).await;
        let _ = timeout(FAREWELL, async {
            self.node.leave(&self.store).await;
            self.store.close().await;
        })
        .await;
        self.failure.get().map_or(Ok(()), |cause| Err(io::Error::other(cause.clone())))
    }

    /// What goes before an address that this visitor passes on.
    pub(crate) fn origin_for_others(&self, visitor: &http::visitor::Visitor) -> String {
        let arrival = &visitor.arrival;
        self.server_info(arrival.door, arrival.by_localhost())
            .share_origin
            .unwrap_or_else(|| arrival.origin())
    }

    /// `by_localhost` says that the page's own address would be of no use to anyone else.
    pub(crate) fn server_info(&self, door: Door, by_localhost: bool) -> ServerInfo {
        let share_origin = match door {
            Door::Owner(_) => self.home_network.origin(),
            Door::HomeNetwork(_) => None,
            Door::Central => {
                self.config.public_url.clone().or(self.config.lan_url.clone().filter(|_| by_localhost))
            }
        };
        let (owner, central) = (matches!(door, Door::Owner(_)), door == Door::Central);
        ServerInfo { alone: false, owner, central, share_origin }
    }
}
