//! Moving a player to another device. The code only lets a device ask. Each that asks gets a token and a number of
//! its own, and the token becomes a session when the player types that number on the old device.

use whist_table::{MatchId, PlayerId};

use crate::{
    Result, Store, StoreError,
    database::begin,
    now,
    sessions::{hash, new_token},
    sql::Sql,
};

const DIGITS: usize = 8;
/// Few enough that a slip of the finger seldom names another device's number.
const MOST_REQUESTS: u32 = 5;

/// Digits, so that it cannot be taken for a table's code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TransferCode(String);

impl TransferCode {
    pub const MINUTES: i64 = 5;

    /// Ignores spaces and dashes.
    pub fn parse(text: &str) -> Option<TransferCode> {
        let code = text.replace(crate::codes::is_gap, "");
        (code.len() == DIGITS && code.bytes().all(|byte| byte.is_ascii_digit())).then_some(TransferCode(code))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TransferStage {
    Offered,
    /// A device has given the code.
    Asked,
    Confirmed,
    Cancelled,
    Expired,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    code_hash: String,
    pub player: PlayerId,
    /// The table at which it was offered.
    pub table: Option<MatchId>,
    pub stage: TransferStage,
}

impl Transfer {
    pub fn is_open(&self) -> bool {
        matches!(self.stage, TransferStage::Offered | TransferStage::Asked)
    }

    pub fn has_code(&self, code: &TransferCode) -> bool {
        self.code_hash == hash(&code.0)
    }
}

impl Store {
    pub async fn offer_transfer(&self, player: PlayerId, table: Option<MatchId>) -> Result<TransferCode> {
        let expires_at = now() + TransferCode::MINUTES * 60_000;
        for _ in 0..20 {
            let code: String = (0..DIGITS).map(|_| rand::random_range('0'..='9')).collect();
            let add =
                "INSERT INTO transfers (code_hash, player_id, match_id, expires_at) VALUES ($1, $2, $3, $4)
                ON CONFLICT DO NOTHING";
            if self.write(sql!(add, hash(&code), player, table.map(|id| id.0), expires_at)).await? == 1 {
                return Ok(TransferCode(code));
            }
        }
        Err(StoreError::Failed("no code for a move is free".into()))
    }

    pub async fn transfer(&self, code: &TransferCode) -> Result<Option<Transfer>> {
        self.transfer_by_hash(hash(&code.0)).await
    }

    /// `None` also where its player has been banned or deleted.
    async fn transfer_by_hash(&self, code_hash: String) -> Result<Option<Transfer>> {
        let query = "SELECT player_id, match_id, confirmed, cancelled, expires_at,
            (SELECT COUNT(*) FROM transfer_requests WHERE code_hash = $1)
            FROM transfers JOIN players ON id = player_id WHERE code_hash = $1 AND banned = 0 AND deleted = 0";
        let row: Option<(_, Option<i64>, bool, bool, i64, u32)> =
            self.optional(sql!(query, code_hash.as_str())).await?;
        Ok(row.map(|(player, table, confirmed, cancelled, expires_at, requests)| {
            let stage = match requests {
                _ if confirmed => TransferStage::Confirmed,
                _ if cancelled => TransferStage::Cancelled,
                _ if expires_at <= now() => TransferStage::Expired,
                0 => TransferStage::Offered,
                _ => TransferStage::Asked,
            };
            Transfer { code_hash, player, table: table.map(MatchId), stage }
        }))
    }

    /// Gives the asking device's token, or `None` if too many have asked.
    pub async fn request_transfer(&self, transfer: &Transfer) -> Result<Option<String>> {
        let token = new_token();
        let add = "INSERT INTO transfer_requests (code_hash, number, token_hash, expires_at)
            SELECT code_hash, $2, $3, expires_at FROM transfers
            WHERE code_hash = $1 AND (SELECT COUNT(*) FROM transfer_requests WHERE code_hash = $1) < $4
            ON CONFLICT DO NOTHING";
        // Another request may hold the number.
        for _ in 0..4 {
            let number: u32 = rand::random_range(100..1000);
            if self.write(sql!(add, transfer.code_hash.as_str(), number, hash(&token), MOST_REQUESTS)).await?
                == 1
            {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }

    /// What a token has asked for, and the number that its device shows.
    pub async fn transfer_request(&self, token: &str) -> Result<Option<(Transfer, u32)>> {
        let query =
            sql!("SELECT code_hash, number FROM transfer_requests WHERE token_hash = $1", hash(token));
        let Some((code_hash, number)) = self.optional(query).await? else { return Ok(None) };
        Ok(self.transfer_by_hash(code_hash).await?.map(|transfer| (transfer, number)))
    }

    /// Lets in the device that shows `number`, if there is one and the transfer is still open.
    pub async fn confirm_transfer(&self, transfer: &Transfer, number: u32) -> Result<()> {
        let with_values = |text| Sql::fixed(text, values![transfer.code_hash.as_str(), number, now()]);
        let use_up = "UPDATE transfers SET confirmed = 1
            WHERE code_hash = $1 AND confirmed = 0 AND cancelled = 0 AND expires_at > $3
            AND EXISTS (SELECT 1 FROM transfer_requests WHERE code_hash = $1 AND number = $2)";
        let sign_in = "INSERT INTO sessions (token_hash, player_id, created_at, seen_at)
            SELECT token_hash, player_id, $3, $3 FROM transfer_requests JOIN transfers USING (code_hash)
            WHERE code_hash = $1 AND number = $2";
        let mut db = self.writer().await?;
        let mut tx = begin(&mut db).await?;
        if with_values(use_up).run(&mut tx).await? == 1 {
            with_values(sign_in).run(&mut tx).await?;
        }
        Ok(tx.commit().await?)
    }

    pub async fn cancel_transfer(&self, transfer: &Transfer) -> Result<()> {
        let cancel = "UPDATE transfers SET cancelled = 1 WHERE code_hash = $1 AND confirmed = 0";
        self.write(sql!(cancel, transfer.code_hash.as_str())).await.map(drop)
    }
}
