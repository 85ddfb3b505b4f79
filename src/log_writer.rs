//! Writes the log from a thread of its own, so that a full disk, or a pipe that is closed or that nobody
//! reads, holds up no move. Lines that cannot be written are lost.

use std::{
    io::{self, Write},
    sync::{
        LazyLock,
        mpsc::{SyncSender, sync_channel},
    },
    thread,
    time::Duration,
};

const WAITING_LINES: usize = 1024;

enum Job {
    Line(Vec<u8>),
    Confirm(SyncSender<()>),
}

static JOBS: LazyLock<SyncSender<Job>> = LazyLock::new(|| {
    let (sender, jobs) = sync_channel(WAITING_LINES);
    thread::spawn(move || {
        for job in jobs {
            match job {
                Job::Line(line) => drop(io::stderr().write_all(&line)),
                Job::Confirm(done) => drop(done.send(())),
            }
        }
    });
    sender
});

pub struct LogWriter;

impl Write for LogWriter {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let _ = JOBS.try_send(Job::Line(line.into()));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Gives the last lines a second to be written, when it is dropped.
pub struct LastLines;

impl Drop for LastLines {
    fn drop(&mut self) {
        let (done, confirmed) = sync_channel(1);
        let _ = JOBS.try_send(Job::Confirm(done));
        let _ = confirmed.recv_timeout(Duration::from_secs(1));
    }
}
