//! Inviting the other devices in the house to a private game.

use std::{
    net::{IpAddr, Ipv4Addr},
    sync::{Arc, Mutex, MutexGuard},
};

use tokio::net::TcpListener;
use tokio_util::sync::DropGuard;
use whist_table::{Cause, Refusal};

use crate::{App, Door};

/// This computer's private IPv4 addresses, the likeliest home network first.
pub fn lan_addresses() -> Vec<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let private =
        interfaces.filter(|interface| interface.is_oper_up()).filter_map(|interface| match interface.ip() {
            IpAddr::V4(address) if address.is_private() => Some(address),
            _ => None,
        });
    let mut addresses: Vec<_> = private.collect();
    // Routers mostly hand out 192.168; 172.16 is mostly containers and virtual machines.
    addresses.sort_by_key(|address| [192, 10, 172].iter().position(|&first| first == address.octets()[0]));
    addresses
}

/// Closed at each start, since a laptop may wake on someone else's network.
#[derive(Default)]
pub struct HomeNetwork(Mutex<Option<Opened>>);

struct Opened {
    origin: String,
    _closes_when_dropped: DropGuard,
}

impl HomeNetwork {
    fn opened(&self) -> MutexGuard<'_, Option<Opened>> {
        self.0.lock().expect("nothing panics under this lock")
    }

    pub fn origin(&self) -> Option<String> {
        self.opened().as_ref().map(|opened| opened.origin.clone())
    }

    /// Listens on the home network too, at the owner's own port where that is free.
    pub async fn open(&self, app: &Arc<App>, port: u16) -> Result<(), Refusal> {
        if self.origin().is_some() {
            return Ok(());
        }
        let address = lan_addresses().into_iter().next().ok_or_else(|| {
            Cause::Unavailable
                .because("This computer is not on a home network. Connect it to your Wi-Fi and try again.")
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
        *self.opened() =
            Some(Opened { origin: format!("http://{address}"), _closes_when_dropped: closing.drop_guard() });
        Ok(())
    }

    pub fn close(&self) {
        *self.opened() = None;
    }
}
