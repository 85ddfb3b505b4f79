//! Inviting the other devices in the house to a private game.

use std::{
    net::{IpAddr, Ipv4Addr, SocketAddr},
    sync::{Arc, Mutex, MutexGuard},
};

use tokio::net::TcpListener;
use tokio_util::sync::DropGuard;
use whist_table::{Cause, Refusal};

use crate::{App, Door, lan_adapters};

/// Closed at each start, since a laptop may wake on someone else's network.
#[derive(Default)]
pub struct HomeNetwork(Mutex<Option<Opened>>);

struct Opened {
    address: SocketAddr,
    _closes_when_dropped: DropGuard,
}

impl HomeNetwork {
    fn opened(&self) -> MutexGuard<'_, Option<Opened>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn origin(&self) -> Option<String> {
        self.opened().as_ref().map(|opened| format!("http://{}", opened.address))
    }

    /// Listens on the home network too, at the owner's own port where that is free. Without a `wanted` address,
    /// it takes the likeliest.
    pub async fn open(&self, app: &Arc<App>, port: u16, wanted: Option<Ipv4Addr>) -> Result<(), Refusal> {
        let will_do = |address: IpAddr| wanted.is_none_or(|wanted| address == wanted);
        if self.opened().as_ref().is_some_and(|opened| will_do(opened.address.ip())) {
            return Ok(());
        }
        let mut addresses = lan_adapters().into_iter().map(|adapter| adapter.address);
        let address = addresses.find(|&address| will_do(address.into())).ok_or_else(|| {
            Cause::Unavailable.because(match wanted {
                Some(wanted) => format!("This computer is not on a home network as {wanted}."),
                None => {
                    "This computer is not on a home network. Connect it to your Wi-Fi and try again.".into()
                }
            })
        })?;
        let failed = |error| {
            Cause::Unavailable.because(format!("The game could not be opened to the network: {error}."))
        };
        let listener = match TcpListener::bind((address, port)).await {
            Ok(listener) => listener,
            Err(_) => TcpListener::bind((address, 0)).await.map_err(failed)?,
        };
        let address = listener.local_addr().map_err(failed)?;
        let closing = app.stopping.child_token();
        app.listen_until(listener, Door::HomeNetwork(address), closing.clone());
        *self.opened() = Some(Opened { address, _closes_when_dropped: closing.drop_guard() });
        Ok(())
    }

    pub fn close(&self) {
        *self.opened() = None;
    }
}
