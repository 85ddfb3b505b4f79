use std::{
    io::{BufRead, BufReader},
    net::TcpListener,
    process::{Child, ChildStdout, Command, ExitStatus, Stdio},
};

/// The program, deaf to any settings in the environment.
pub fn whist() -> Command {
    whist_under(&[])
}

/// `wrapper` is a command such as `env` or `prlimit`, which sets something up and then becomes the program.
pub fn whist_under(wrapper: &[String]) -> Command {
    let mut words = wrapper.iter().map(String::as_str).chain([env!("CARGO_BIN_EXE_whist")]);
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("WHIST_")) {
        command.env_remove(name);
    }
    command
}

/// A wrapper that gives the program a wall clock of its own, by one of libfaketime's settings.
pub fn fake_clock(setting: &str) -> Vec<String> {
    let folders = std::fs::read_dir("/usr/lib").unwrap().map(|entry| entry.unwrap().path());
    let folders = folders.chain(["/usr/lib".into(), "/usr/lib64".into()]);
    let library = folders.map(|folder| folder.join("faketime/libfaketimeMT.so.1")).find(|file| file.exists());
    let preload =
        format!("LD_PRELOAD={}", library.expect("libfaketime: run `.ci/install faketime`").display());
    ["env", &preload, "FAKETIME_DONT_FAKE_MONOTONIC=1", "TZ=UTC", setting].map(String::from).into()
}

pub fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

/// A running `whist`, killed when dropped.
pub struct Server {
    /// Without the last slash.
    pub url: String,
    wrapper: Vec<String>,
    args: Vec<String>,
    child: Child,
    _stdout: BufReader<ChildStdout>,
}

impl Server {
    pub fn private(database: &str) -> Server {
        Server::start(&["--no-open", "--database", database])
    }

    pub fn central(database: &str) -> Server {
        Server::central_with(database, &[])
    }

    pub fn central_with(database: &str, flags: &[&str]) -> Server {
        Server::start(&[&["serve", "--log", "error", "--database", database], flags].concat())
    }

    pub fn start(args: &[&str]) -> Server {
        Server::start_under(Vec::new(), args)
    }

    pub fn start_under(wrapper: Vec<String>, args: &[&str]) -> Server {
        Server::start_at(wrapper, args.iter().map(|arg| arg.to_string()).collect(), "127.0.0.1:0")
            .expect("the server starts")
    }

    fn start_at(wrapper: Vec<String>, args: Vec<String>, address: &str) -> Option<Server> {
        let mut child = whist_under(&wrapper)
            .args(&args)
            .args(["--listen", address])
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut stdout, mut line) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        stdout.read_line(&mut line).unwrap();
        let url = line.find("http://").map(|at| line[at..].trim().trim_end_matches('/').to_string());
        Some(Server { url: String::new(), wrapper, args, child, _stdout: stdout }).zip(url).map(
            |(mut server, url)| {
                server.url = url;
                server
            },
        )
    }

    pub fn address(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    /// With SIGKILL.
    pub fn kill(&mut self) {
        let _ = self.child.kill();
        self.wait();
    }

    pub fn wait(&mut self) -> ExitStatus {
        self.child.wait().unwrap()
    }

    /// Kills the program if it runs, and starts it again at the same address.
    pub fn restart(&mut self) {
        self.kill();
        // Some outgoing connection may hold the port for a moment.
        let restarted = (0..100).find_map(|tries| {
            std::thread::sleep(std::time::Duration::from_millis(20 * tries));
            Server::start_at(self.wrapper.clone(), self.args.clone(), self.address())
        });
        *self = restarted.expect("the server starts again");
    }
}

/// A line of the kernel's account of a process, such as `VmRSS`, in megabytes.
pub fn megabytes(pid: u32, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).expect("Linux");
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f64>().unwrap() * 1024.0 / 1e6
}

/// One figure from the metrics that are served at `url`.
pub async fn metric(url: &str, name: &str) -> f64 {
    let report = super::Person::visitor(url).get("/metrics").await.text();
    report.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')?.parse().ok()).expect(name)
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
    }
}
