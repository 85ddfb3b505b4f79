use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
    time::Duration,
};

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use sqlx::{AnyConnection, ConnectOptions, any::AnyConnectOptions};

use crate::{Result, StoreError};

/// Where a database is. It is displayed without credentials.
#[derive(Clone)]
pub struct Address {
    pub options: AnyConnectOptions,
    /// `None` for PostgreSQL.
    pub file: Option<PathBuf>,
}

impl Address {
    pub fn parse(url: &str) -> Result<Address> {
        sqlx::any::install_default_drivers();
        match url.split_once("://") {
            Some(("sqlite", path)) => Address::of_file(path.into()),
            Some(("postgres" | "postgresql", _)) => {
                // An @ further on means that the password was cut short, and its rest taken for a name.
                let is_whole = |options: &AnyConnectOptions| {
                    let url = &options.database_url;
                    let key_has_at = url.query_pairs().any(|(key, _)| key.contains('@'));
                    !url.path().contains('@') && url.fragment().is_none() && !key_has_at
                };
                let mut options = url.parse().ok().filter(is_whole).ok_or(StoreError::BadAddress(
                    "the PostgreSQL URL is malformed: write postgres://USER:PASSWORD@HOST:PORT/DATABASE, with \
                     any / ? # or @ in the password percent-encoded",
                ))?;
                crate::url::verify_as_libpq_does(&mut options);
                Ok(Address { options: AnyConnectOptions::disable_statement_logging(options), file: None })
            }
            _ => Err(StoreError::BadAddress("a database URL starts with sqlite:// or postgres://")),
        }
    }

    pub fn of_file(path: PathBuf) -> Result<Address> {
        sqlx::any::install_default_drivers();
        let bad = || StoreError::BadAddress("sqlite:// must be followed by a file's path, in Unicode");
        // `sqlite:///C:/whist.db` is how a Windows path is often put in a URL.
        let path = match path.to_str().map(str::as_bytes) {
            Some([b'/', _, b':', ..]) if cfg!(windows) => path.to_string_lossy()[1..].into(),
            _ => path,
        };
        // An absolute path is never taken for `:memory:` or a `file:` URI.
        let path = std::path::absolute(path).map_err(|_| bad())?;
        let url = format!("sqlite:{}", utf8_percent_encode(path.to_str().ok_or_else(bad)?, NON_ALPHANUMERIC));
        let options: AnyConnectOptions = url.parse().map_err(|_| bad())?;
        Ok(Address { options: options.disable_statement_logging(), file: Some(path) })
    }

    /// Makes the file if it is missing, readable by its owner alone: it will hold password hashes.
    pub fn create_file(&self) -> Result<()> {
        let Some(path) = &self.file else { return Ok(()) };
        if path.is_dir() {
            return Err(self.cannot_open("it is a folder"));
        }
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|error| self.cannot_open(error))?;
        let mut options = fs::OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        match options.write(true).create_new(true).open(path) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(self.cannot_open(error)),
            _ => Ok(()),
        }
    }

    /// SQLite opens a file that it cannot write without a word, and that connection never writes afterwards.
    pub fn check_writable(&self) -> Result<()> {
        let Some(path) = self.file.as_ref().and_then(|path| path.canonicalize().ok()) else { return Ok(()) };
        let files = ["", "-wal", "-shm"].map(|suffix| PathBuf::from(format!("{}{suffix}", path.display())));
        let mut places = files.iter().map(PathBuf::as_path).chain(path.parent());
        match places.find(|place| place.exists() && !is_writable(place)) {
            Some(place) => Err(self.cannot_open(format!(
                "{} is read-only, so no move could be stored: let this user write to it",
                place.display()
            ))),
            None => Ok(()),
        }
    }

    /// A connection outside any pool, which unlike a pool says why it failed.
    pub async fn connect(&self) -> Result<AnyConnection> {
        match tokio::time::timeout(Duration::from_secs(10), self.options.connect()).await {
            Ok(connection) => connection.map_err(|error| self.cannot_open(StoreError::from(error).cause())),
            Err(_) => Err(self.cannot_open("no answer in 10 seconds")),
        }
    }

    pub fn cannot_open(&self, cause: impl ToString) -> StoreError {
        StoreError::CannotOpen { place: self.to_string(), cause: cause.to_string() }
    }
}

/// Without opening it, since closing a file drops the locks that SQLite holds on it in this process.
#[cfg(unix)]
fn is_writable(path: &Path) -> bool {
    use rustix::fs::{Access, AtFlags, CWD, accessat};
    let denied = [rustix::io::Errno::ACCESS, rustix::io::Errno::ROFS];
    !accessat(CWD, path, Access::WRITE_OK, AtFlags::EACCESS).is_err_and(|error| denied.contains(&error))
}

#[cfg(not(unix))]
fn is_writable(path: &Path) -> bool {
    path.is_dir() || !fs::metadata(path).is_ok_and(|file| file.permissions().readonly())
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let url = &self.options.database_url;
        match &self.file {
            Some(path) => path.display().fmt(f),
            None => {
                let port = url.port().map(|port| format!(":{port}")).unwrap_or_default();
                write!(f, "postgres://{}{port}{}", url.host_str().unwrap_or_default(), url.path())
            }
        }
    }
}
