//! What every request passes: where it comes from, whether it may come from there, and the headers of its answer.

use std::{
    net::{IpAddr, SocketAddr},
    sync::Arc,
};

use axum::{
    extract::{ConnectInfo, Request, State},
    http::{HeaderMap, HeaderValue, StatusCode, header, uri::Authority},
    middleware::Next,
    response::{IntoResponse, Response},
};
use ipnet::IpNet;
use tokio::time::timeout;
use whist_table::{Cause, Refusal};

use super::Refused;
use crate::{App, Door, limits::Limit};

/// How a request reached the server.
#[derive(Clone, Debug)]
pub struct Arrival {
    pub door: Door,
    pub address: IpAddr,
    pub https: bool,
    pub host: Authority,
}

impl Arrival {
    pub fn by_localhost(&self) -> bool {
        let host = self.host.host().trim_matches(['[', ']']);
        host.eq_ignore_ascii_case("localhost")
            || host.parse::<IpAddr>().is_ok_and(|address| address.is_loopback())
    }

    pub fn origin(&self) -> String {
        format!("{}://{}", if self.https { "https" } else { "http" }, self.host)
    }
}

pub async fn guard(
    State((app, door)): State<(Arc<App>, Door)>,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Response {
    let arrival = match admit(&app, door, peer.ip().to_canonical(), &request) {
        Ok(arrival) => arrival,
        Err(refusal) => return Refused(refusal).into_response(),
    };
    // Older Safari does not count sockets as 'self'.
    let sockets = arrival.origin().replacen("http", "ws", 1);
    let sockets = if sockets.contains(['[', ';', ',', '\'', '@']) { "" } else { &sockets };
    let policy = format!(
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' {sockets}; \
         manifest-src 'self'; worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    );
    if request.uri().path() != "/healthz" {
        app.sockets.note_activity();
    }
    request.extensions_mut().insert(arrival);

    let patience = app.config.waits.request;
    let mut response = timeout(patience, next.run(request)).await.unwrap_or_else(|_| {
        let sentence = format!(
            "That took longer than the limit of {} seconds. Please try again.",
            patience.as_secs_f64()
        );
        (StatusCode::REQUEST_TIMEOUT, Refused(Cause::Unavailable.because(sentence))).into_response()
    });
    let headers = response.headers_mut();
    headers
        .entry(header::CONTENT_SECURITY_POLICY)
        .or_insert(policy.parse().expect("an authority is valid in a header"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    headers.insert(header::REFERRER_POLICY, HeaderValue::from_static("same-origin"));
    headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
    response
}

fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

fn admit(app: &App, door: Door, peer: IpAddr, request: &Request) -> Result<Arrival, Refusal> {
    let (headers, config) = (request.headers(), &app.config);
    // Some load balancers check health without a Host.
    let host = text(headers, "host").or((request.uri().path() == "/healthz").then_some("localhost"));
    let host = host.and_then(|host| host.parse().ok());
    let host = host.ok_or_else(|| Cause::Malformed.because("The request has no valid Host header."))?;
    let origin = text(headers, "origin");
    let by_proxy = config.trusted_proxies.iter().any(|proxies| proxies.contains(&peer));
    let https = (by_proxy && text(headers, "x-forwarded-proto") == Some("https"))
        || origin.or(config.public_url.as_deref()).is_some_and(|origin| origin.starts_with("https://"));
    let arrival =
        Arrival { door, address: client_address(peer, headers, &config.trusted_proxies), https, host };

    // A foreign name here means that another site has pointed its own name at this computer.
    let own_host = match door {
        Door::Owner(_) => arrival.by_localhost(),
        Door::HomeNetwork(address) => arrival.host.host().parse() == Ok(address.ip()),
        Door::Central => true,
    };
    if !own_host {
        return Err(Cause::Forbidden
            .because("This private game answers only at its own address (foreign Host header)."));
    }

    let changes = !request.method().is_safe();
    let foreign = match origin {
        Some(origin) => {
            !origin.eq_ignore_ascii_case(&arrival.origin()) && Some(origin) != config.public_url.as_deref()
        }
        None => {
            changes
                && text(headers, "sec-fetch-site")
                    .is_some_and(|site| !["same-origin", "none"].contains(&site))
        }
    };
    if foreign && (changes || headers.contains_key(header::UPGRADE) || door != Door::Central) {
        return Err(Cause::Forbidden.because("This request comes from another site (foreign Origin header)."));
    }
    if changes {
        app.limits.check_address(Limit::Change, arrival.address)?;
    }
    Ok(arrival)
}

/// Follows `X-Forwarded-For` back for as long as each hop is a trusted proxy. Anything further back is the
/// client's own word.
fn client_address(peer: IpAddr, headers: &HeaderMap, trusted: &[IpNet]) -> IpAddr {
    let lists = headers.get_all("x-forwarded-for").iter().rev().map(|list| list.to_str().unwrap_or_default());
    let mut hops = lists.flat_map(|list| list.rsplit(',')).map(|hop| parse_hop(hop.trim()));
    let mut address = peer;
    while trusted.iter().any(|proxies| proxies.contains(&address))
        && let Some(Some(hop)) = hops.next()
    {
        address = hop.to_canonical();
    }
    address
}

/// Some proxies add the client's port, and some put brackets round an IPv6 address that has none.
fn parse_hop(hop: &str) -> Option<IpAddr> {
    hop.parse::<SocketAddr>().map(|hop| hop.ip()).or_else(|_| hop.trim_matches(['[', ']']).parse()).ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_trusted_proxies_name_the_client() {
        let trusted = ["127.0.0.1/32".parse().unwrap(), "192.0.2.0/24".parse().unwrap()];
        for (peer, forwarded, client) in [
            ("203.0.113.9", "198.51.100.1", "203.0.113.9"),
            ("127.0.0.1", "198.51.100.1", "198.51.100.1"),
            ("127.0.0.1", "198.51.100.7, 198.51.100.1", "198.51.100.1"),
            ("127.0.0.1", "198.51.100.7, 198.51.100.1, 192.0.2.4", "198.51.100.1"),
            ("127.0.0.1", "198.51.100.7, nonsense", "127.0.0.1"),
            ("127.0.0.1", "198.51.100.7, 198.51.100.1:50123, 192.0.2.4:443", "198.51.100.1"),
            ("127.0.0.1", "[2001:db8::1]:50123", "2001:db8::1"),
            ("127.0.0.1", "[2001:db8::1]", "2001:db8::1"),
            ("127.0.0.1", "2001:db8::1:80", "2001:db8::1:80"),
            ("127.0.0.1", "[::ffff:198.51.100.1]:80", "198.51.100.1"),
        ] {
            let headers =
                HeaderMap::from_iter([("x-forwarded-for".parse().unwrap(), forwarded.parse().unwrap())]);
            assert_eq!(
                client_address(peer.parse().unwrap(), &headers, &trusted).to_string(),
                client,
                "{forwarded}"
            );
        }
    }
}
