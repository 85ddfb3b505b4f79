//! Tables, pages and sockets. Playing alone is this same server, on loopback.
//!
//! Every move takes one path: a command arrives, the rules check it, one row is committed, and each seat is
//! sent its own view.
//!
//! This crate is internal to `whist`: its interface may change in any release.

mod adapters;
mod app;
mod clock;
mod club;
mod frame;
mod home_network;
mod housekeeping;
mod http;
mod learning;
mod limits;
mod metrics;
mod node;
mod replay;
mod site;
mod table;
mod vitals;

pub use adapters::{Adapter, lan_adapters};
pub use app::{App, Config, Door};
pub use limits::sizes::Waits;

type SystemRng = rand::rand_core::UnwrapErr<rand::rngs::SysRng>;

/// Every shuffle and cut draws straight from the operating system.
fn system_rng() -> SystemRng {
    rand::rand_core::UnwrapErr(rand::rngs::SysRng)
}
