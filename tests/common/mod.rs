//! Drives the real program over real sockets, for tests and benchmarks.
#![allow(dead_code, unused_imports, reason = "each test program uses its own part")]

mod night;
mod person;
mod server;
mod socket;

use std::time::Duration;

pub use night::Evening;
pub use person::{Answer, Person};
pub use server::{Server, fake_clock, free_port, megabytes, metric, whist, whist_under};
pub use socket::{Socket, next_action};

/// How long to wait before calling something a hang. Generous, since no test is about speed.
pub const PATIENCE: Duration = Duration::from_secs(120);
