//! The backup file: lines of JSON under gzip, the last of which vouches for the rest. Every later release must
//! read it.

use std::io::{BufRead, BufReader, Read, Write};

use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use whist_pages::device::{MOST_BYTES, too_large};
use whist_table::{Cause, MatchId, Player, Refusal, learning::Learning};

use crate::{
    Device, Platform, Response,
    store::{
        StoredPlayer, encode,
        log::{self, Written},
    },
};

/// Raise it for a new kind of line, which an older build would take for damage.
const FORMAT: u32 = 2;
const GZIP: [u8; 2] = [0x1f, 0x8b];
/// Many times the longest match.
const LONGEST_LINE: u64 = 16 << 20;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Line<Steps> {
    /// The first, with the format.
    WhistBackup(u32),
    Player(StoredPlayer),
    Match {
        id: MatchId,
        steps: Steps,
    },
    Learning(Learning),
    /// The last: of the others, each ended by a line feed.
    Sha256(String),
}

impl<P: Platform> Device<P> {
    /// It stores nothing, so it works on a device that is full.
    pub(crate) async fn backup(&self, player: &Player) -> Result<Response, Refusal> {
        let mut file = Writer { file: GzEncoder::new(Vec::new(), Compression::new(3)), hash: Sha256::new() };
        file.add::<()>(&Line::WhistBackup(FORMAT));
        file.add::<()>(&Line::Player(StoredPlayer::of(player)));
        file.add::<()>(&Line::Learning(self.store.learning().await?));
        for summary in self.store.summaries().await? {
            file.add(&Line::Match {
                id: summary.id,
                steps: log::written(&self.store.log(summary.id).await?),
            });
        }
        let name = format!("whist-backup-{}.jsonl.gz", self.platform().today());
        Ok(Response::of("application/gzip", file.finish()).named(&name))
    }
}

struct Writer {
    file: GzEncoder<Vec<u8>>,
    hash: Sha256,
}

impl Writer {
    fn add<Steps: Serialize>(&mut self, line: &Line<Steps>) {
        let line = encode(line) + "\n";
        self.hash.update(&line);
        self.file.write_all(line.as_bytes()).expect("memory takes every write");
    }

    fn finish(mut self) -> Vec<u8> {
        self.add::<()>(&Line::Sha256(hex::encode(self.hash.clone().finalize())));
        self.file.finish().expect("memory takes every write")
    }
}

fn refuse(why: &str) -> Refusal {
    Cause::Malformed.because(format!("{why} Nothing was changed."))
}

pub fn damaged() -> Refusal {
    refuse("This backup is damaged: part of it is missing or has been altered. Try to copy the file again.")
}

fn not_a_backup() -> Refusal {
    refuse("That file is not a backup of Whist. Look for one whose name begins with “whist-backup”.")
}

/// What it has given may be trusted only once it has given `None`.
pub struct Reader<'a> {
    file: std::io::Take<Box<dyn BufRead + 'a>>,
    line: String,
    hash: Sha256,
}

impl<'a> Reader<'a> {
    /// Some systems unpack a file as they download it, so it may come either way.
    pub fn new(bytes: &'a [u8]) -> Result<Reader<'a>, Refusal> {
        if bytes.len() > MOST_BYTES {
            return Err(too_large());
        }
        let packed = bytes.starts_with(&GZIP);
        let file: Box<dyn BufRead> =
            if packed { Box::new(BufReader::new(GzDecoder::new(bytes))) } else { Box::new(bytes) };
        let mut reader =
            Reader { file: file.take(MOST_BYTES as u64), line: String::new(), hash: Sha256::new() };
        reader.advance().map_err(|refusal| if packed { refusal } else { not_a_backup() })?;
        match serde_json::from_str::<Line<()>>(reader.text()) {
            Ok(Line::WhistBackup(1..=FORMAT)) => Ok(reader),
            Ok(Line::WhistBackup(_)) => Err(refuse(
                "This backup was made by a newer version of Whist. Open Whist with the internet on, so that it can \
                 update, then close it and try again.",
            )),
            _ => Err(not_a_backup()),
        }
    }

    fn text(&self) -> &str {
        self.line.trim_start_matches('\u{feff}').trim()
    }

    /// To the next line that is not blank. At the end of the file, the line is empty.
    fn advance(&mut self) -> Result<(), Refusal> {
        loop {
            self.line.clear();
            let read =
                self.file.by_ref().take(LONGEST_LINE).read_line(&mut self.line).map_err(|_| damaged())?;
            if self.file.limit() == 0 {
                return Err(too_large());
            }
            if read == 0 || !self.text().is_empty() {
                return Ok(());
            }
        }
    }

    pub fn next(&mut self) -> Result<Option<Line<Vec<Written<'_>>>>, Refusal> {
        self.hash = self.hash.clone().chain_update(self.text()).chain_update("\n");
        self.advance()?;
        if let Ok(Line::<()>::Sha256(hash)) = serde_json::from_str(self.text()) {
            self.advance()?;
            let is_whole = self.line.is_empty() && hash == hex::encode(self.hash.clone().finalize());
            return if is_whole { Ok(None) } else { Err(damaged()) };
        }
        serde_json::from_str(self.text()).map(Some).map_err(|_| damaged())
    }
}
