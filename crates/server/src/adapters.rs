//! Which of this computer's addresses the other devices in the house can reach. Nothing is sent to find out.

use std::net::Ipv4Addr;

use if_addrs::IfAddr;
use route_manager::{Route, RouteManager};
use serde::Serialize;

/// How the names of tunnels begin. Not all of them say that they are point-to-point.
const TUNNELS: [&str; 8] = ["tun", "tap", "utun", "wg", "wireguard", "tailscale", "zt", "zerotier"];

#[derive(Clone, Debug, Serialize)]
pub struct Adapter {
    /// As the system calls it, such as "Wi-Fi" or "wlan0".
    pub name: String,
    pub address: Ipv4Addr,
    /// It leads to one other machine, not to a network.
    #[serde(skip)]
    point_to_point: bool,
    /// The metric of its default route, if it has one. The system uses the lowest.
    #[serde(skip)]
    default_route: Option<u32>,
}

impl Adapter {
    fn is_tunnel(&self) -> bool {
        let name = self.name.to_lowercase();
        self.point_to_point || name.contains("vpn") || TUNNELS.iter().any(|start| name.starts_with(start))
    }
}

/// Those with a private IPv4 address, the likeliest home network first.
pub fn lan_adapters() -> Vec<Adapter> {
    let routes = RouteManager::new().and_then(|mut manager| manager.list()).unwrap_or_default();
    let defaults = routes.iter().filter(|route| route.prefix() == 0 && route.destination().is_ipv4());
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let adapters = interfaces.filter(|interface| interface.is_oper_up()).filter_map(|interface| {
        let IfAddr::V4(address) = &interface.addr else { return None };
        let own = defaults.clone().filter(|route| route.if_index() == interface.index);
        Some(Adapter {
            address: address.ip,
            point_to_point: interface.is_p2p() || address.prefixlen == 32,
            default_route: own.map(metric).min(),
            name: interface.name,
        })
    });
    ranked(adapters.collect())
}

#[cfg(any(target_os = "linux", windows))]
fn metric(route: &Route) -> u32 {
    route.metric().unwrap_or(0)
}

#[cfg(not(any(target_os = "linux", windows)))]
fn metric(_: &Route) -> u32 {
    0
}

fn ranked(mut adapters: Vec<Adapter>) -> Vec<Adapter> {
    adapters.retain(|adapter| adapter.address.is_private());
    adapters.sort_by_key(|adapter| {
        // Routers mostly hand out 192.168; 172.16 is mostly containers and virtual machines.
        let range = [192, 10, 172].iter().position(|&first| first == adapter.address.octets()[0]);
        // A computer that makes up a network for its virtual machines takes the first address in it.
        let made_up = adapter.address.octets()[3] == 1;
        // A VPN takes the default route, but the phones in the house are not in it.
        (adapter.is_tunnel(), adapter.default_route.is_none(), made_up, adapter.default_route, range)
    });
    adapters
}

#[cfg(test)]
mod tests {
    use super::*;

    fn adapter(name: &str, address: &str, default_route: Option<u32>) -> Adapter {
        Adapter { name: name.into(), address: address.parse().unwrap(), point_to_point: false, default_route }
    }

    #[test]
    fn the_network_that_the_house_shares_comes_first() {
        let wifi = |route| adapter("Wi-Fi", "10.0.0.23", route);
        let virtual_box = adapter("Ethernet 2", "192.168.56.1", None);
        let unnamed_vpn = Adapter { point_to_point: true, ..adapter("Work", "192.168.200.7", Some(0)) };
        for (case, best, other) in [
            ("a virtual adapter", wifi(Some(50)), virtual_box.clone()),
            ("a second card", wifi(Some(50)), adapter("Ethernet", "192.168.7.20", None)),
            ("a dearer route", wifi(Some(50)), adapter("Mobile", "192.168.8.100", Some(700))),
            ("a VPN", wifi(Some(50)), unnamed_vpn.clone()),
            ("a VPN that poses as a card", wifi(Some(50)), adapter("OpenVPN TAP", "10.8.0.6", Some(0))),
            ("a VPN that took the only route", wifi(None), unnamed_vpn),
            ("no internet", wifi(None), virtual_box),
            ("containers", wifi(None), adapter("eth0", "172.17.0.2", None)),
        ] {
            for found in [vec![best.clone(), other.clone()], vec![other.clone(), best.clone()]] {
                let order: Vec<_> = ranked(found).iter().map(|adapter| adapter.address).collect();
                assert_eq!(order, [best.address, other.address], "{case}");
            }
        }
    }

    #[test]
    fn only_private_addresses_are_offered() {
        let found = ["203.0.113.9", "127.0.0.1", "169.254.3.4"].map(|ip| adapter("eth0", ip, Some(0)));
        assert!(ranked(found.into()).is_empty());
    }
}
