//! A new file that gets its name only once it is whole.
//!
//! It is written in a folder of its own, which also takes SQLite's journal. The writer holds a lock there, so a
//! later run can tell the remains of a killed one from work in progress.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use tempfile::{TempDir, TempPath};

const PREFIX: &str = "whist-";
const SUFFIX: &str = ".partial";
const LOCK: &str = "lock";
/// Written once the lock is held.
const MARK: &str = "whist is writing a database here, or was stopped while it did.\n";

/// Dropping it removes whatever was not published.
pub struct Partial {
    _lock: File,
    folder: TempDir,
}

impl Partial {
    pub fn new_in(parent: &Path) -> io::Result<Partial> {
        let folder = tempfile::Builder::new().prefix(PREFIX).suffix(SUFFIX).tempdir_in(parent)?;
        let mut lock = File::create_new(folder.path().join(LOCK))?;
        // Where the file system has no locks, the folder stays unmarked and no other run touches it.
        if lock.lock().is_ok() {
            lock.write_all(MARK.as_bytes())?;
        }
        Ok(Partial { _lock: lock, folder })
    }

    pub fn path(&self) -> PathBuf {
        self.folder.path().join("whist.db")
    }

    pub fn publish(self, path: &Path) -> io::Result<()> {
        File::options().write(true).open(self.path())?.sync_all()?;
        TempPath::try_from_path(self.path())?.persist_noclobber(path)?;
        // Not every system can sync a folder.
        let _ = path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

/// Removes what killed runs have left in `parent`.
pub fn clear_remains(parent: &Path) {
    let is_abandoned = |folder: &Path| {
        let lock = File::options().read(true).write(true).open(folder.join(LOCK));
        lock.and_then(|lock| Ok(io::read_to_string(&lock)? == MARK && lock.try_lock().is_ok()))
            .unwrap_or(false)
    };
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with(PREFIX) && name.ends_with(SUFFIX) && is_abandoned(&entry.path()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
