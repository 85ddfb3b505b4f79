//! The short codes that can be read out over the telephone.

use whist_table::MatchId;

use crate::{Result, Store, StoreError, now};

/// No vowels, so no words; and no L, which is taken for I or 1.
const LETTERS: &[u8] = b"BCDFGHJKMNPQRSTVWXZ";
const LENGTH: usize = 6;

/// What people put between the parts of a code.
pub(crate) fn is_gap(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '\u{2010}'..='\u{2015}')
}

impl Store {
    /// Gives a match a code, or returns the one that it has. The match need not be stored yet.
    pub async fn reserve_code(&self, match_id: MatchId) -> Result<String> {
        let mut db = self.writer().await?;
        for _ in 0..20 {
            let letter = |_| char::from(LETTERS[rand::random_range(0..LETTERS.len())]);
            let code: String = (0..LENGTH).map(letter).collect();
            let add =
                "INSERT INTO codes (code, match_id, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING";
            sql!(add, code, match_id, now()).run(&mut db).await?;
            let held = sql!("SELECT code FROM codes WHERE match_id = $1", match_id);
            if let Some(code) = held.optional(&mut db).await? {
                return Ok(code);
            }
        }
        Err(StoreError::Failed("no table code is free".into()))
    }

    /// Ignores case, spaces and dashes. For a group's code, it is the key of the group's link.
    pub async fn match_by_code(&self, text: &str) -> Result<Option<MatchId>> {
        let code = text.replace(is_gap, "").to_ascii_uppercase();
        if code.len() != LENGTH || !code.bytes().all(|letter| LETTERS.contains(&letter)) {
            return Ok(None);
        }
        self.optional(sql!("SELECT match_id FROM codes WHERE code = $1", code)).await
    }
}
