//! Trains the solver's move ordering. docs/solver.md has the recipe.
//!
//! ```text
//! train sample KIND CARDS DEALS RATE SEED > SAMPLES    solves random deals with KIND's present weights
//! train fit KIND SAMPLES...                            replaces KIND's weights
//! train count KIND CARDS DEALS                         shows how good they are
//! ```

#[path = "../tests/common/mod.rs"]
mod common;

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::{env, fs};

use whist_solver::train::{Sample, Trainer, fit};

const USAGE: &str = "usage: train sample KIND CARDS DEALS RATE SEED | train fit KIND SAMPLES... | train count KIND CARDS DEALS";

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = env::args().skip(1).collect();
    let [command, kind, rest @ ..] = &args[..] else { return Err(USAGE.into()) };
    let known = common::KINDS.into_iter().find(|known| known.0 == kind);
    let (_, play, trump) = known.ok_or("KIND is no-trumps, trumps or low")?;
    let weights = format!("{}/weights/{kind}.bin", env!("CARGO_MANIFEST_DIR"));
    match (command.as_str(), rest) {
        ("sample", [cards, deals, rate, seed]) => {
            let mut trainer = Trainer::new(&fs::read(weights)?, rate.parse()?, seed.parse()?);
            let mut out = BufWriter::new(io::stdout().lock());
            for position in
                common::random_positions(seed.parse()?, cards.parse()?, play, trump).take(deals.parse()?)
            {
                trainer.solve(&position);
                for sample in trainer.samples() {
                    writeln!(out, "{}", serde_json::to_string(&sample)?)?;
                }
            }
            out.flush()?;
        }
        ("count", [cards, deals]) => {
            let mut trainer = Trainer::new(&fs::read(weights)?, 0.0, 0);
            let positions = common::random_positions(0, cards.parse()?, play, trump).take(deals.parse()?);
            let nodes: Vec<f64> = positions.map(|position| trainer.solve(&position) as f64 + 1.0).collect();
            let mean = |of: fn(f64) -> f64| nodes.iter().copied().map(of).sum::<f64>() / nodes.len() as f64;
            println!("nodes: mean {:.0}, geometric mean {:.0}", mean(|nodes| nodes), mean(f64::ln).exp());
        }
        ("fit", [_, ..]) => {
            let mut samples: Vec<Sample> = Vec::new();
            for path in rest {
                for line in fs::read_to_string(path)?.lines() {
                    samples.push(serde_json::from_str(line)?);
                }
            }
            fs::write(weights, fit(samples.into_iter()))?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
