//! One server on a fresh database: paced at each number of players, and then flat out.

use std::time::{Duration, Instant};

use tokio::time::sleep;
use whist_store::testing::TestDatabase;

use crate::{
    Summary,
    common::{Server, megabytes},
    tables::{CARD_EVERY, Crowd},
};

pub struct Figures {
    /// With the most players.
    pub paced: Window,
    pub flat_out: Window,
}

pub struct Window {
    /// Moves a second.
    pub rate: f64,
    waits: Summary,
    /// Microseconds for each move, in the program and in the kernel.
    server: [f64; 2],
    generator: [f64; 2],
}

impl Window {
    async fn measure(crowd: &Crowd, server: &Server, length: Duration) -> Window {
        sleep(CARD_EVERY).await;
        crowd.waits.take();
        let cpu = || [server.pid(), std::process::id()].map(cpu_seconds);
        let (before, began) = (cpu(), Instant::now());
        sleep(length).await;
        let (after, elapsed, waits) = (cpu(), began.elapsed(), crowd.waits.take());
        let moves = waits.count as f64;
        let [server, generator] =
            [0, 1].map(|who| [0, 1].map(|mode| (after[who][mode] - before[who][mode]) * 1e6 / moves));
        Window { rate: moves / elapsed.as_secs_f64(), waits, server, generator }
    }

    fn server_cpu(&self) -> f64 {
        self.server.iter().sum()
    }

    fn costs(&self, server: &Server) -> String {
        format!(
            "server {:.0} µs a move ({:.0} in the kernel) and {:.0} MB, generator {:.0} µs and {:.0} MB",
            self.server_cpu(),
            self.server[1],
            megabytes(server.pid(), "VmHWM"),
            self.generator.iter().sum::<f64>(),
            megabytes(std::process::id(), "VmHWM"),
        )
    }
}

/// User and system time.
fn cpu_seconds(pid: u32) -> [f64; 2] {
    let stat = std::fs::read_to_string(format!("/proc/{pid}/stat")).unwrap();
    [13, 14].map(|field| stat.split(' ').nth(field).unwrap().parse::<f64>().unwrap() / 100.0)
}

pub async fn once(peer: Option<&String>, crowds: &[usize], length: Duration) -> Figures {
    let database = TestDatabase::new().await;
    let in_place_of_ours =
        |peer: &String| ["bash", "-c", r#"exec "$0" "${@:2}""#, peer].map(String::from).into();
    // Each table comes from an address of its own, as it would through a proxy.
    let flags = ["serve", "--log", "error", "--database", database.url(), "--trusted-proxy", "127.0.0.1"];
    let server = Server::start_under(peer.map(in_place_of_ours).unwrap_or_default(), &flags);
    let (mut crowd, mut paced) = (Crowd::new(&server.url), None);
    for players in crowds {
        crowd.grow_to(players / 4).await;
        let window = paced.insert(Window::measure(&crowd, &server, length).await);
        let (rate, waits, costs) = (window.rate, &window.waits, window.costs(&server));
        println!("{players:>6} players, {rate:>5.0} moves a second; on all four screens: {waits}; {costs}");
    }
    crowd.go_flat_out();
    let flat_out = Window::measure(&crowd, &server, length).await;
    println!("flat out: {:.0} moves a second; {}", flat_out.rate, flat_out.costs(&server));
    crowd.stop().await;
    Figures { paced: paced.expect("a number of players"), flat_out }
}

pub fn compare(ours: &[Figures], peers: &[Figures]) {
    println!("This build against the peer: the median of the rounds' ratios, and their range");
    let line = |what: &str, figure: fn(&Figures) -> f64| {
        let mut ratios: Vec<_> =
            ours.iter().zip(peers).map(|(ours, peer)| figure(ours) / figure(peer)).collect();
        ratios.sort_by(f64::total_cmp);
        let last = ratios.len() - 1;
        let median = (ratios[last / 2] + ratios[last.div_ceil(2)]) / 2.0;
        println!("{what:<32} {median:.2} ({:.2} to {:.2})", ratios[0], ratios[last]);
    };
    line("paced, median wait", |it| it.paced.waits.median);
    line("paced, 99% wait", |it| it.paced.waits.p99);
    line("paced, server's CPU a move", |it| it.paced.server_cpu());
    line("flat out, moves a second", |it| it.flat_out.rate);
    line("flat out, server's CPU a move", |it| it.flat_out.server_cpu());
}
