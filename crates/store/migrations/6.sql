-- Daily deals and challenges. A player's daily results are the hands of their table for that day.

ALTER TABLE matches ADD COLUMN contest TEXT;
ALTER TABLE matches ADD COLUMN day BIGINT; -- since 1970: the table holds that day's deals
CREATE INDEX matches_by_day ON matches (day) WHERE day IS NOT NULL;
CREATE INDEX matches_by_host_and_day ON matches (host_id, day) WHERE day IS NOT NULL;

CREATE TABLE secrets (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) /* clustered */;

CREATE TABLE challenges (
    id         BIGINT PRIMARY KEY,
    player_id  BIGINT NOT NULL, -- who sent it
    code       TEXT NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX challenges_by_player ON challenges (player_id, created_at);

CREATE TABLE challenge_tables (
    challenge_id BIGINT NOT NULL,
    match_id     BIGINT NOT NULL,
    PRIMARY KEY (challenge_id, match_id)
) /* clustered */;
