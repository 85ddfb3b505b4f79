/// No message holds a password or a database's URL.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// Down, locked or full: the same call may work later.
    #[error("the database is not available: {0}")]
    Unavailable(String),
    /// Another transaction was in the way, and this one can be run again at once.
    #[error("the database is busy: {0}")]
    Deadlock(String),
    #[error("database error: {0}")]
    Failed(String),
    #[error("{0}")]
    BadAddress(&'static str),
    #[error("cannot open {place}: {cause}")]
    CannotOpen { place: String, cause: String },
    #[error(
        "{place} is from a newer version of whist (its schema is {found}, and this version reads up to \
         {known}): upgrade whist"
    )]
    Newer { place: String, found: u32, known: u32 },
    #[error("{0} already holds data, and nothing is ever overwritten: name a new or empty database")]
    NotEmpty(String),
    #[error("{0} already exists, and nothing is ever overwritten")]
    FileExists(String),
    #[error("cannot write {place}: {cause}")]
    CannotWrite { place: String, cause: String },
    #[error("that name is taken")]
    NameTaken,
    #[error("sign-up is closed on this server")]
    SignUpClosed,
    #[error("there is no such {0}")]
    NotFound(&'static str),
}

const READ_ONLY: &str = "it is read-only";

impl StoreError {
    pub(crate) fn no_answer() -> StoreError {
        StoreError::Unavailable("it did not answer in time".into())
    }

    pub(crate) fn is_read_only(&self) -> bool {
        matches!(self, StoreError::Unavailable(cause) if cause == READ_ONLY)
    }

    pub(crate) fn unreadable(what: impl std::fmt::Display) -> StoreError {
        StoreError::Failed(format!("unreadable stored value: {what}"))
    }

    /// The message without its opening words, to go inside another.
    pub(crate) fn cause(self) -> String {
        match self {
            StoreError::Unavailable(cause)
            | StoreError::Failed(cause)
            | StoreError::CannotOpen { cause, .. } => cause,
            other => other.to_string(),
        }
    }
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> StoreError {
        use sqlx::Error::*;
        match error {
            Database(error) if error.is_unique_violation() && error.message().contains("name_key") => {
                StoreError::NameTaken
            }
            Database(error) => {
                let (code, message) = (error.code().unwrap_or_default(), error.message().to_owned());
                if error.try_downcast_ref::<sqlx::sqlite::SqliteError>().is_some() {
                    return match code.parse::<u32>().map(|code| code & 0xff) {
                        Ok(8) => StoreError::Unavailable(READ_ONLY.into()),
                        // Busy, locked, out of memory, I/O error, full, cannot open.
                        Ok(5..=7 | 10 | 13 | 14) => StoreError::Unavailable(message),
                        _ => StoreError::Failed(message),
                    };
                }
                match code.get(..2) {
                    _ if code == "25006" => StoreError::Unavailable(READ_ONLY.into()),
                    Some("40") => StoreError::Deadlock(message),
                    // Connection, transaction state, resources, lock time-out, shutdown, I/O error.
                    Some("08" | "25" | "53" | "55" | "57" | "58") => StoreError::Unavailable(message),
                    _ => StoreError::Failed(message),
                }
            }
            Io(error) => StoreError::Unavailable(error.to_string()),
            PoolTimedOut => StoreError::Unavailable("no connection came free or could be made".into()),
            PoolClosed | WorkerCrashed | Tls(_) => StoreError::Unavailable(error.to_string()),
            _ => StoreError::Failed(error.to_string()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AppendError {
    /// The match already has a step of that number: read the tail, and check the command again.
    #[error("another step took that place in the match")]
    Conflict,
    /// If the connection was lost during the commit, the step may have been stored all the same.
    #[error(transparent)]
    Store(#[from] StoreError),
}
