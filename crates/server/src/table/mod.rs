//! Running tables on a server: each loaded one is a task that drives a [`whist_table::session::Session`].

mod booked;
mod driver;
mod hub;
mod loaded;
mod matchmaking;
mod open;
pub mod read;
mod stakes;
mod thinking;
mod watchers;

pub use driver::Services;
pub use hub::Hub;
pub use loaded::{Inbox, Letter};
pub use stakes::{Attendance, Stakes};
pub use thinking::{Thinkers, stand_back};
