//! The logs. A row holds many steps, so that a long career is few rows, and not all of a match's, so that a
//! move is a small write.

use serde::Serialize;
use serde_json::value::RawValue;
use whist_table::{
    MatchId, Refusal, Table,
    log::{Step, StoredStep},
};

use super::{LATEST, Store, encode, summary::Summary};
use crate::{Batch, Fault, Platform};

const STEPS_IN_A_ROW: usize = 64;

/// A step as it is written: its time and its body.
pub type Written<'a> = (i64, &'a RawValue);

fn key(id: MatchId, row: usize) -> String {
    format!("log/{id}/{row:05}")
}

pub fn written(steps: &[StoredStep]) -> impl Serialize {
    let write = |step| {
        let &StoredStep { at, ref body, .. } = step;
        (at, serde_json::from_str(body).expect("a step's body is JSON"))
    };
    steps.iter().map(write).collect::<Vec<Written>>()
}

pub fn extend(log: &mut Vec<StoredStep>, steps: &[Written]) {
    for &(at, body) in steps {
        log.push(StoredStep { seq: log.len() as u32, at, body: body.get().into() });
    }
}

fn read_row(log: &mut Vec<StoredStep>, row: &str) -> Result<(), Fault> {
    extend(log, &serde_json::from_str::<Vec<Written>>(row).map_err(|_| Fault::Damaged)?);
    Ok(())
}

/// Stores the steps of `tail` after the first `kept`, provided that the log still ends with those.
/// `tail` starts at the start of row `first_row`.
pub fn add_steps(batch: &mut Batch, id: MatchId, first_row: usize, tail: &[StoredStep], kept: usize) {
    let mut stored = tail[..kept].chunks(STEPS_IN_A_ROW);
    for (row, steps) in (first_row..).zip(tail.chunks(STEPS_IN_A_ROW)) {
        let before = stored.next();
        batch.expected.push((key(id, row), before.map(|steps| encode(&written(steps)))));
        if before != Some(steps) {
            batch.put(key(id, row), encode(&written(steps)));
        }
    }
}

impl<P: Platform> Store<P> {
    /// Empty if there is no such match.
    pub async fn log(&self, id: MatchId) -> Result<Vec<StoredStep>, Fault> {
        let mut log = Vec::new();
        self.0.read(&format!("log/{id}/")).await?.iter().try_for_each(|(_, row)| read_row(&mut log, row))?;
        Ok(log)
    }

    pub async fn existing_log(&self, id: MatchId) -> Result<Vec<StoredStep>, Refusal> {
        Some(self.log(id).await?).filter(|log| !log.is_empty()).ok_or_else(Table::not_found)
    }

    pub async fn table(&self, id: MatchId) -> Result<Table, Refusal> {
        Ok(Table::from_log(id, &self.existing_log(id).await?)?)
    }

    /// Commits a step together with its effects. A conflict means that another tab has taken its number.
    pub async fn append(&self, Step { match_id: id, seq, at, body, effects }: Step) -> Result<(), Fault> {
        let last_row = (seq as usize).saturating_sub(1) / STEPS_IN_A_ROW;
        let (mut tail, kept) = (Vec::new(), seq as usize - last_row * STEPS_IN_A_ROW);
        if let Some(row) = self.text(&key(id, last_row)).await? {
            read_row(&mut tail, &row)?;
        }
        if tail.len() != kept {
            return Err(if tail.len() > kept { Fault::Conflict } else { Fault::Cleared });
        }
        tail.push(StoredStep { seq, at, body });
        let mut batch = Batch::default();
        add_steps(&mut batch, id, last_row, &tail, kept);
        batch.put(LATEST, encode(&id));
        if !effects.is_empty() {
            let effects = effects.into_iter().map(|effect| (at, effect));
            Summary::after(id, self.summary(id).await?, effects).ok_or(Fault::Damaged)?.add_to(&mut batch);
        }
        self.commit(batch).await
    }
}
