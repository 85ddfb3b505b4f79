//! Who plays in the arena, and how a command line names them.

use std::str::FromStr;

use whist_players::{Strategy, UnknownPlayer, builtin};

const EXEC: &str = "exec:";

#[derive(Clone)]
pub enum Entrant<'a> {
    Inside {
        name: String,
        strategy: &'a dyn Strategy,
    },
    /// A shell command that speaks the bot protocol.
    Outside {
        command: String,
    },
}

impl Entrant<'_> {
    pub fn name(&self) -> String {
        match self {
            Entrant::Inside { name, .. } => name.clone(),
            Entrant::Outside { command } => format!("{EXEC}{command}"),
        }
    }
}

impl FromStr for Entrant<'static> {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        let name = text.trim();
        match (name.strip_prefix(EXEC), builtin(name)) {
            (Some(command), _) if !command.is_empty() => Ok(Entrant::Outside { command: command.into() }),
            (_, Some(strategy)) => Ok(Entrant::Inside { name: name.to_ascii_lowercase(), strategy }),
            _ => Err(UnknownPlayer(name.into())),
        }
    }
}

/// The first sits North or East, the second South or West.
#[derive(Clone)]
pub struct Partnership<'a>(pub [Entrant<'a>; 2]);

impl Partnership<'_> {
    pub fn name(&self) -> String {
        let [first, second] = self.0.each_ref().map(Entrant::name);
        if first == second { first } else { format!("{first}+{second}") }
    }

    pub(crate) fn has_outsider(&self) -> bool {
        self.0.iter().any(|entrant| matches!(entrant, Entrant::Outside { .. }))
    }
}

/// `X` or `X+Y`. A command may hold a `+` of its own, unless a player's name follows it.
impl FromStr for Partnership<'static> {
    type Err = UnknownPlayer;

    fn from_str(text: &str) -> Result<Self, UnknownPlayer> {
        let is_command = text.trim().starts_with(EXEC);
        let mut splits = text.match_indices('+').map(|(at, _)| (&text[..at], &text[at + 1..]));
        let split = splits.find(|(_, second)| !is_command || second.parse::<Entrant>().is_ok());
        let (first, second) = split.unwrap_or((text, text));
        Ok(Partnership([first.parse()?, second.parse()?]))
    }
}
