//! The rules of Minnesota Whist and trump Whist: no I/O, no clock and no global randomness.
//!
//! A [`Match`] knows every card. Players get a [`View`], which holds only what one seat may know.
//!
//! ```
//! use rand::SeedableRng;
//! use whist_rules::{Match, Preset, Seat};
//!
//! let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(1);
//! let mut game = Match::new(Preset::Classic.into(), Seat::North);
//! while game.score().winner.is_none() {
//!     game.deal(game.shuffle(&mut rng))?;
//!     while let Some(seat) = game.to_play() {
//!         let view = game.view(seat).unwrap();
//!         game.play(seat, view.legal_cards().lowest().unwrap())?;
//!     }
//! }
//! assert!(game.hands().len() >= 4);
//! # Ok::<(), whist_rules::Illegal>(())
//! ```
//!
//! This crate is internal to `whist`: its interface may change in any release.

mod bid;
mod card;
mod card_set;
mod contract;
mod cut;
mod deal;
mod game;
mod hand;
mod illegal;
mod json_size;
mod r#move;
mod notation;
pub mod pbn;
mod plays;
pub mod record;
mod rules;
mod score;
mod seal;
mod seat;
mod spec;
pub mod text;
mod trump_order;
mod view;
pub mod written;

pub use bid::{Bid, Call};
pub use card::{Card, Colour, Rank, Suit};
pub use card_set::CardSet;
pub use contract::{Contract, Play};
pub use cut::{Cut, Draw};
pub use deal::{Deal, Dealing};
pub use game::Match;
pub use hand::{Hand, PublicHand};
pub use illegal::Illegal;
pub use r#move::Move;
pub use notation::NotationError;
pub use plays::{Plays, Trick};
pub use record::{HandRecord, Record};
pub use rules::{
    Game, GrandLead, Length, LowScoring, MinnesotaRules, Preset, Redeal, RevealFrom, Rules, SetScoring, Ties,
};
pub use score::{Award, HandScore, Outcome, Reason, Score, Winner};
pub use seal::{Salt, Seal};
pub use seat::{BySeat, BySide, Seat, Side};
pub use spec::{RulesError, RulesSpec};
pub use trump_order::TrumpOrder;
pub use view::View;
