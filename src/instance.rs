//! One private game for each database: a second start finds the first.

use std::{
    fs::{self, File, TryLockError},
    hash::{DefaultHasher, Hash, Hasher},
    path::PathBuf,
    thread,
    time::Duration,
};

use anyhow::{Context, Result, bail};

use crate::database::{self, ELSEWHERE};

pub enum Instance {
    First(First),
    /// Another program serves this database, at this address.
    Running(String),
}

/// The system lets go of the lock when the program ends, however it ends.
pub struct First {
    _lock: File,
    /// Apart from the lock, since Windows lets nobody read a locked file.
    address_file: PathBuf,
}

pub fn claim(database_url: &str) -> Result<Instance> {
    let stem = match database_url.strip_prefix("sqlite://") {
        Some(path) => path.to_string(),
        None => {
            let mut hasher = DefaultHasher::new();
            database_url.hash(&mut hasher);
            database::data_folder()?.join(format!("{:x}", hasher.finish())).display().to_string()
        }
    };
    let (lock_file, address_file) =
        (PathBuf::from(format!("{stem}.lock")), PathBuf::from(format!("{stem}.address")));
    let folder = lock_file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(".".as_ref());
    let unwritable =
        || format!("cannot write in the folder {}. Make it writable, or {ELSEWHERE}", folder.display());
    fs::create_dir_all(folder).with_context(unwritable)?;
    let lock =
        File::options().create(true).write(true).truncate(false).open(&lock_file).with_context(unwritable)?;

    // The other program may be just starting, or just stopping.
    for _ in 0..100 {
        match lock.try_lock() {
            Ok(()) => {
                let _ = fs::remove_file(&address_file);
                return Ok(Instance::First(First { _lock: lock, address_file }));
            }
            Err(TryLockError::Error(error)) => return Err(error).with_context(unwritable),
            Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(100)),
        }
        if let Some(url) = fs::read_to_string(&address_file).ok().filter(|url| answers(url)) {
            return Ok(Instance::Running(url));
        }
    }
    bail!("another Whist is using this database but does not answer. Close it, and start again")
}

fn answers(url: &str) -> bool {
    let address = url.strip_prefix("http://").and_then(|rest| rest.strip_suffix('/')?.parse().ok());
    address
        .is_some_and(|address| std::net::TcpStream::connect_timeout(&address, Duration::from_secs(1)).is_ok())
}

impl First {
    pub fn announce(&self, url: &str) -> Result<()> {
        fs::write(&self.address_file, url)
            .with_context(|| format!("cannot write {}", self.address_file.display()))
    }
}

impl Drop for First {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.address_file);
    }
}
