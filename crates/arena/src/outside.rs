//! An outside bot's process, which may misbehave in any way.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio},
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use whist_players::protocol::{BadReply, LONGEST_LINE};

/// How long a bot has to finish by itself once its input has ended.
const GRACE: Duration = Duration::from_millis(500);
const POLL: Duration = Duration::from_millis(20);

/// What a player did wrong.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error("could not be started: {0}")]
    Unstartable(#[from] io::Error),
    #[error("ended without a reply ({0})")]
    Crashed(ExitStatus),
    #[error("closed its output without a reply")]
    HungUp,
    #[error("stalled: no reply within the time limit of {} s (does it flush its output?)", .0.as_secs_f64())]
    Stalled(Duration),
    #[error("flooded its output: a reply is one line of at most {} KB", LONGEST_LINE / 1024)]
    Flooded,
    #[error(transparent)]
    BadReply(#[from] BadReply),
}

/// Dropping it ends the bot, and whatever the bot has started.
pub(crate) struct Process {
    child: Child,
    /// `None` asks the bot to finish.
    requests: Sender<Option<String>>,
    replies: Receiver<Result<String, Fault>>,
}

impl Process {
    pub fn start(command: &str) -> Result<Process, Fault> {
        let mut child = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
        let ((requests, asked), (answer, replies)) = (mpsc::channel(), mpsc::channel());
        let process = Process { child, requests, replies };
        // Reading and writing can both block for ever, so they get a thread that can be left waiting.
        thread::Builder::new().spawn(move || converse(input, BufReader::new(output), &asked, &answer))?;
        Ok(process)
    }

    pub fn ask(&mut self, request: String, patience: Duration, stop: &AtomicBool) -> Result<String, Fault> {
        let asked = Instant::now();
        self.requests.send(Some(request + "\n")).map_err(|_| Fault::HungUp)?;
        loop {
            let left = patience.saturating_sub(asked.elapsed());
            match self.replies.recv_timeout(left.min(POLL)) {
                Ok(Err(Fault::HungUp)) | Err(RecvTimeoutError::Disconnected) => {
                    return Err(self.cause_of_silence());
                }
                Ok(reply) => return reply,
                Err(_) if left.is_zero() || stop.load(Ordering::Relaxed) => {
                    return Err(Fault::Stalled(patience));
                }
                Err(_) => {}
            }
        }
    }

    fn cause_of_silence(&mut self) -> Fault {
        let since = Instant::now();
        while since.elapsed() < GRACE {
            if let Ok(Some(status)) = self.child.try_wait() {
                return Fault::Crashed(status);
            }
            thread::sleep(POLL);
        }
        Fault::HungUp
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Each step fails only if the bot has already gone.
        let _ = self.requests.send(None);
        let _ = self.replies.recv_timeout(GRACE);
        kill_with_descendants(&mut self.child);
        let _ = self.child.wait();
    }
}

/// Returns once the bot has closed its output, which [`Process::drop`] sees as the end of `replies`.
fn converse(
    mut input: ChildStdin,
    mut output: BufReader<ChildStdout>,
    requests: &Receiver<Option<String>>,
    replies: &Sender<Result<String, Fault>>,
) {
    while let Ok(Some(request)) = requests.recv() {
        // If the bot has already gone, its last words tell more than the broken pipe does.
        let _ = input.write_all(request.as_bytes());
        let _ = replies.send(read_line(&mut output));
    }
    drop(input);
    let _ = io::copy(&mut output.take(LONGEST_LINE as u64), &mut io::sink());
}

fn read_line(output: &mut BufReader<ChildStdout>) -> Result<String, Fault> {
    let (mut line, mut limited) = (Vec::new(), output.by_ref().take(LONGEST_LINE as u64 + 1));
    while line.trim_ascii().is_empty() && limited.read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {}
    if line.len() > LONGEST_LINE {
        return Err(Fault::Flooded);
    }
    match (line.trim_ascii(), output.buffer().trim_ascii()) {
        ([], _) => Err(Fault::HungUp),
        // A stray line before the reply is better reported as what it is.
        ([b'{', ..], [_, ..]) => Err(Fault::Flooded),
        (line, _) => Ok(String::from_utf8_lossy(line).into_owned()),
    }
}

#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.arg("-c").arg(command).process_group(0);
    shell
}

#[cfg(unix)]
fn kill_with_descendants(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    // In case it has left the group.
    let _ = child.kill();
}

#[cfg(windows)]
fn shell(command: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.arg("/C").raw_arg(command);
    shell
}

#[cfg(windows)]
fn kill_with_descendants(child: &mut Child) {
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    let _ = child.kill();
}
