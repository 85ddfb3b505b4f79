//! Running tables on a server.

mod actor;
mod effects;
mod hub;
mod matchmaking;
pub mod open;
pub mod read;
mod thinking;

pub use actor::{Connection, Input};
pub use hub::Hub;
pub use thinking::Thinkers;
