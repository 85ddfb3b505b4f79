//! Reading the files that commands are given.

use std::{
    fs::File,
    io::{self, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};

/// What to call `path` in a message.
pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "standard input".into() } else { path.display().to_string() }
}

/// The text of a file, or of standard input for `-`, in any common encoding.
pub fn read_text(path: &Path, most_megabytes: u64) -> Result<String> {
    let limit = most_megabytes << 20;
    let too_large = || format!("{} is larger than the limit of {most_megabytes} MB: split it", name(path));
    let cannot_read = || format!("cannot read {}", name(path));
    let source: Box<dyn Read> = if path == Path::new("-") {
        Box::new(io::stdin())
    } else {
        let file = File::open(path).with_context(cannot_read)?;
        ensure!(file.metadata().with_context(cannot_read)?.len() <= limit, too_large());
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(limit + 1).read_to_end(&mut bytes).with_context(cannot_read)?;
    ensure!(bytes.len() as u64 <= limit, too_large());
    Ok(whist_rules::text::decode(&bytes))
}
