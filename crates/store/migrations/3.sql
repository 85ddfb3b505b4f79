-- Moving a player to another device. The old device offers a code; each device that gives it makes a request.

CREATE TABLE transfers (
    code_hash  TEXT PRIMARY KEY,
    player_id  BIGINT NOT NULL,
    match_id   BIGINT, -- where the new device goes on
    confirmed  BIGINT NOT NULL DEFAULT 0,
    cancelled  BIGINT NOT NULL DEFAULT 0,
    expires_at BIGINT NOT NULL
) /* clustered */;

CREATE TABLE transfer_requests (
    code_hash  TEXT NOT NULL,
    number     BIGINT NOT NULL,      -- shown on the device that asks, and typed on the old one
    token_hash TEXT NOT NULL UNIQUE, -- becomes a session if this request is the one confirmed
    expires_at BIGINT NOT NULL,
    PRIMARY KEY (code_hash, number)
) /* clustered */;
