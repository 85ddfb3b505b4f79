//! The pages of clubs and their nights, which only a server has.

mod addresses;
pub mod arrange;
mod frame;
pub mod front;
pub mod game;
pub mod hall;
pub mod manage;
pub mod member;
pub mod names;
pub mod new_night;
pub mod night;
mod online;
pub mod pick;
pub mod results;
mod typed;

use frame::{back, back_to_club, frame, player_name, share, sheet_form};
pub use typed::{Reply, Typed};
