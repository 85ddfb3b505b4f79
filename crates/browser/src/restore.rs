//! Bringing a backup in. It only ever adds to the logs, so an old backup cannot undo newer play.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};
use whist_pages::device::Restored;
use whist_table::{
    MatchId, Name, Refusal, effects_of_log,
    learning::Findings,
    log::{Event, StoredStep, decode},
};

use crate::{
    Batch, Device, Fault, Platform,
    backup::{Line, Reader, damaged},
    store::{log, summary::Summary},
};

/// Merely opening a match adds steps, which must not make two copies of it differ.
fn is_play(step: &&StoredStep) -> bool {
    let is_link = |event: &Event| matches!(event, Event::Connected { .. } | Event::Disconnected { .. });
    !decode(&step.body).is_ok_and(|events| events.iter().all(is_link))
}

/// The same each time, so that restoring a file twice makes no further copy.
fn id_of_branch(id: MatchId, fork: &StoredStep) -> MatchId {
    let hash = Sha256::new().chain_update(id.to_string()).chain_update(&fork.body).finalize();
    MatchId((u64::from_le_bytes(*hash.first_chunk().expect("a hash is long")) >> 4) as i64)
}

impl<P: Platform> Device<P> {
    pub(crate) async fn restore(&self, file: &[u8]) -> Result<Restored, Refusal> {
        // Read through first, so that a damaged file is refused before any of its matches is played out.
        let mut reader = Reader::new(file)?;
        while reader.next()?.is_some() {}

        let (mut reader, mut batch, mut restored) =
            (Reader::new(file)?, Batch::default(), Restored::default());
        // The id that each of the file's matches has here, if it could be read.
        let (mut ids, mut learnt) = (BTreeMap::new(), None);
        while let Some(line) = reader.next()? {
            match line {
                Line::Player(player) if Name::parse(&player.name).is_ok() => player.add_to(&mut batch),
                Line::Match { id, steps } if !ids.contains_key(&id) => {
                    let mut theirs = Vec::new();
                    log::extend(&mut theirs, &steps);
                    ids.insert(id, self.merge(&mut batch, &mut restored, id, theirs).await?);
                }
                Line::Learning(theirs) if learnt.is_none() => learnt = Some(theirs),
                _ => return Err(damaged()),
            }
        }
        if let Some(mut theirs) = learnt {
            let moved = |hand: Findings| Some(Findings { table: (*ids.get(&hand.table)?)?, ..hand });
            theirs.hands = theirs.hands.into_iter().filter_map(moved).collect();
            self.store.change_learning_in(&mut batch, |ours| ours.merge(theirs)).await?;
        }
        self.store.commit(batch).await?;
        Ok(restored)
    }

    async fn merge(
        &self,
        batch: &mut Batch,
        restored: &mut Restored,
        first_id: MatchId,
        theirs: Vec<StoredStep>,
    ) -> Result<Option<MatchId>, Fault> {
        let mut id = first_id;
        let (log, kept, count) = loop {
            let mut ours = self.store.log(id).await?;
            if ours.is_empty() {
                break (theirs, 0, if id == first_id { &mut restored.added } else { &mut restored.branched });
            }
            let (kept, mut their_play) = (ours.len(), theirs.iter().filter(is_play));
            let fork =
                ours.iter().filter(is_play).zip(&mut their_play).find(|(our, their)| our.body != their.body);
            if let Some((_, fork)) = fork {
                id = id_of_branch(id, fork);
                continue;
            }
            ours.extend(
                (kept as u32..).zip(their_play).map(|(seq, step)| StoredStep { seq, ..step.clone() }),
            );
            if ours.len() == kept {
                restored.known += 1;
                return Ok(Some(id));
            }
            break (ours, kept, &mut restored.advanced);
        };
        match effects_of_log(id, &log).ok().and_then(|effects| Summary::after(id, None, effects)) {
            Some(summary) => {
                log::add_steps(batch, id, 0, &log, kept);
                summary.add_to(batch);
                *count += 1;
                Ok(Some(id))
            }
            None => {
                restored.unreadable += 1;
                Ok(None)
            }
        }
    }
}
