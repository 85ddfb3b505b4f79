//! The named computer players.

mod learned;
mod simple;

use crate::{Baseline, Budget, Champion, Instinct, Random, Strategy};

/// A computer player as people meet it.
pub struct Character {
    /// In commands, records and the names of pictures.
    pub id: &'static str,
    pub name: &'static str,
    /// From 1, the gentlest.
    pub level: u8,
    /// A line that tells a person what to expect.
    pub style: &'static str,
    /// Goes up whenever the player's choices change. `tests/pins.rs` sees to that.
    pub version: u32,
    /// On the displayed scale, where a newcomer and `baseline` are 1500.
    pub rating: f64,
    method: Method,
}

enum Method {
    Instant(&'static dyn Strategy),
    Search(&'static dyn Strategy),
}

impl Character {
    /// At full strength.
    pub fn strategy(&self) -> &'static dyn Strategy {
        match self.method {
            Method::Instant(strategy) | Method::Search(strategy) => strategy,
        }
    }

    /// Takes under a millisecond: the same strategy, or the learned policy alone for one that searches.
    pub fn quick_strategy(&self) -> &'static dyn Strategy {
        if self.searches() { &Instinct } else { self.strategy() }
    }

    /// Whether a move at full strength takes long enough to need a thread of its own.
    pub fn searches(&self) -> bool {
        matches!(self.method, Method::Search(_))
    }
}

/// Weakest first.
pub static CAST: [Character; 8] = [
    Character {
        id: "pip",
        name: "Pip",
        level: 1,
        style: "A gentle beginner who leads her small cards and forgets what has gone.",
        version: 1,
        rating: 985.0,
        method: Method::Instant(&simple::Forgetful),
    },
    Character {
        id: "bruno",
        name: "Bruno",
        level: 1,
        style: "Grabs every trick he can, and worries about the rest later.",
        version: 1,
        rating: 1140.0,
        method: Method::Instant(&simple::Grabber),
    },
    Character {
        id: "magnus",
        name: "Magnus",
        level: 2,
        style: "Grands at the drop of a hat, leads trumps early and takes every finesse.",
        version: 1,
        rating: 1370.0,
        method: Method::Instant(&simple::Bold),
    },
    Character {
        id: "tilda",
        name: "Tilda",
        level: 2,
        style: "Plays by the book: returns your suit, second hand low, third hand high.",
        version: 1,
        rating: 1604.0,
        method: Method::Instant(&simple::Book),
    },
    Character {
        id: "lumi",
        name: "Lumi",
        level: 3,
        style: "Slow to grand, quick to cash a winner, and hard to catch in a low hand.",
        version: 2,
        rating: 1812.0,
        method: Method::Instant(&learned::Cautious),
    },
    Character {
        id: "otto",
        name: "Otto",
        level: 3,
        style: "Plays in a flash, likes to draw trumps, and throws his short suits away.",
        version: 3,
        rating: 1855.0,
        method: Method::Instant(&learned::Intuitive),
    },
    Character {
        id: "saga",
        name: "Saga",
        level: 4,
        style: "Counts every card, and is at her best in the last tricks.",
        version: 3,
        rating: 1922.0,
        method: Method::Search(&learned::Counter),
    },
    Character {
        id: "aurora",
        name: "Aurora",
        level: 5,
        style: "The champion: reads every bid and card, and plays to win the match.",
        version: 3,
        rating: 1992.0,
        method: Method::Search(&Champion::new(Budget::FULL)),
    },
];

pub fn character(id: &str) -> Option<&'static Character> {
    CAST.iter().find(|character| character.id == id)
}

/// Goes up whenever the choices of [`stand_in`] change.
pub const STAND_IN_VERSION: u32 = 2;

/// Plays for a person who is away: cheap and sound.
pub fn stand_in() -> &'static dyn Strategy {
    &Instinct
}

/// One of the cast, `random`, `baseline` or `champion`, in any case.
pub fn builtin(name: &str) -> Option<&'static dyn Strategy> {
    match name.to_ascii_lowercase().as_str() {
        "random" => Some(&Random),
        "baseline" => Some(&Baseline),
        "champion" => CAST.last().map(Character::strategy),
        id => character(id).map(Character::strategy),
    }
}

/// A name that [`builtin`] does not know.
#[derive(Debug, thiserror::Error)]
#[error(
    "there is no player called {0:?}: choose {cast}, random, baseline or champion",
    cast = CAST.each_ref().map(|character| character.id).join(", ")
)]
pub struct UnknownPlayer(pub String);
