//! Messages that nobody may be reading. Unlike `println!`, these do not panic on a closed pipe or a full disk.
//!
//! A command's results are written with `writeln!(…)?` instead, so that it stops once its reader has gone.

use std::{
    fmt::Display,
    io::{self, Write},
};

/// A line on standard output, from a server that carries on regardless.
pub fn announce(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// A line on standard error.
pub fn complain(line: impl Display) {
    let _ = writeln!(io::stderr(), "whist: {line}");
}
