//! The offline app's Rust, run natively. `tests/offline` tries it in browsers.

mod backups;
mod contests;
mod ladder;
mod learn;
mod learning;
mod play;
mod released;
mod tab;
