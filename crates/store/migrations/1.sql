-- Only BIGINT, DOUBLE PRECISION and TEXT, which both databases read alike. Flags are 0 or 1, and times
-- are epoch milliseconds. A table marked as clustered is stored in key order on SQLite.

CREATE TABLE site (
    name  TEXT PRIMARY KEY,
    value BIGINT NOT NULL
) /* clustered */;

INSERT INTO site (name, value) VALUES ('finished_matches', 0), ('sign_up_open', 1);

CREATE TABLE nodes (
    id      BIGINT PRIMARY KEY,
    seen_at BIGINT NOT NULL
) /* clustered */;

-- People

CREATE TABLE players (
    id            BIGINT PRIMARY KEY,
    name          TEXT NOT NULL,
    name_key      TEXT UNIQUE, -- accounts only
    password_hash TEXT,        -- accounts only
    avatar        TEXT NOT NULL,
    settings      TEXT NOT NULL DEFAULT '{}',
    banned        BIGINT NOT NULL DEFAULT 0,
    deleted       BIGINT NOT NULL DEFAULT 0,
    moderation    BIGINT NOT NULL DEFAULT 0, -- the number of the operator's last action on this player
    created_at    BIGINT NOT NULL,
    seen_at       BIGINT NOT NULL
);
CREATE INDEX players_by_moderation ON players (moderation);

CREATE TABLE sessions (
    token_hash TEXT PRIMARY KEY,
    player_id  BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    seen_at    BIGINT NOT NULL
) /* clustered */;
CREATE INDEX sessions_by_player ON sessions (player_id);

CREATE TABLE relations (
    player_id BIGINT NOT NULL,
    other_id  BIGINT NOT NULL,
    kind      TEXT NOT NULL,
    PRIMARY KEY (player_id, other_id)
) /* clustered */;
CREATE INDEX relations_by_other ON relations (other_id);

-- Matches

CREATE TABLE steps (
    match_id BIGINT NOT NULL,
    seq      BIGINT NOT NULL,
    at       BIGINT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (match_id, seq)
) /* clustered */;

CREATE TABLE matches (
    id           BIGINT PRIMARY KEY,
    rules        TEXT NOT NULL,
    pool         TEXT NOT NULL,
    public       BIGINT NOT NULL,
    quick        BIGINT NOT NULL,
    rated        BIGINT NOT NULL,
    stage        TEXT NOT NULL,
    host_id      BIGINT,
    created_at   BIGINT NOT NULL,
    chat_lines   BIGINT NOT NULL DEFAULT 0,
    finish_order BIGINT UNIQUE, -- this and the rest are set when the match is finished
    finished_at  BIGINT,
    winner       TEXT,
    ns_total     BIGINT,
    ew_total     BIGINT,
    practice     BIGINT
) /* clustered */;
CREATE INDEX matches_by_stage ON matches (stage, public, created_at);

CREATE TABLE seats (
    match_id         BIGINT NOT NULL,
    seat             BIGINT NOT NULL, -- 0 to 3: North, East, South, West
    player_id        BIGINT,
    computer         TEXT,
    computer_version BIGINT NOT NULL,
    computer_rating  DOUBLE PRECISION NOT NULL,
    abandoned        BIGINT NOT NULL DEFAULT 0,
    unfinished       BIGINT NOT NULL, -- this and created_at repeat the match's, for the index
    created_at       BIGINT NOT NULL,
    PRIMARY KEY (match_id, seat)
) /* clustered */;
CREATE INDEX seats_by_player ON seats (player_id, unfinished, created_at);

CREATE TABLE hands (
    match_id  BIGINT NOT NULL,
    number    BIGINT NOT NULL,
    contract  TEXT NOT NULL,
    ns_tricks BIGINT NOT NULL,
    ns_points BIGINT NOT NULL,
    ew_points BIGINT NOT NULL,
    practice  BIGINT NOT NULL,
    PRIMARY KEY (match_id, number)
) /* clustered */;

CREATE TABLE codes (
    code       TEXT PRIMARY KEY,
    match_id   BIGINT NOT NULL UNIQUE,
    created_at BIGINT NOT NULL
) /* clustered */;

CREATE TABLE chat (
    match_id  BIGINT NOT NULL,
    id        BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    text      TEXT NOT NULL,
    at        BIGINT NOT NULL,
    PRIMARY KEY (match_id, id)
) /* clustered */;
CREATE INDEX chat_by_player ON chat (player_id);

CREATE TABLE reviews (
    match_id BIGINT NOT NULL,
    hand     BIGINT NOT NULL,
    seat     BIGINT NOT NULL,
    version  BIGINT NOT NULL,
    body     TEXT NOT NULL,
    PRIMARY KEY (match_id, hand, seat)
);

-- Statistics, kept up as hands and matches finish so that no page adds up a career

CREATE TABLE results (
    player_id    BIGINT NOT NULL,
    finish_order BIGINT NOT NULL,
    match_id     BIGINT NOT NULL,
    seat         BIGINT NOT NULL,
    outcome      TEXT NOT NULL,
    PRIMARY KEY (player_id, finish_order)
) /* clustered */;

CREATE TABLE hand_tallies (
    player_id       BIGINT NOT NULL,
    pool            TEXT NOT NULL,
    high_hands      BIGINT NOT NULL,
    high_hands_won  BIGINT NOT NULL,
    high_tricks     BIGINT NOT NULL,
    low_hands       BIGINT NOT NULL,
    low_hands_won   BIGINT NOT NULL,
    low_tricks      BIGINT NOT NULL,
    grands_made     BIGINT NOT NULL,
    grands_set      BIGINT NOT NULL,
    grands_faced    BIGINT NOT NULL,
    grands_defeated BIGINT NOT NULL,
    PRIMARY KEY (player_id, pool)
) /* clustered */;

CREATE TABLE match_tallies (
    player_id   BIGINT NOT NULL,
    pool        TEXT NOT NULL,
    played      BIGINT NOT NULL,
    won         BIGINT NOT NULL,
    drawn       BIGINT NOT NULL,
    abandoned   BIGINT NOT NULL,
    streak      BIGINT NOT NULL,
    best_streak BIGINT NOT NULL,
    PRIMARY KEY (player_id, pool)
) /* clustered */;

CREATE TABLE partners (
    player_id  BIGINT NOT NULL,
    partner_id BIGINT NOT NULL, -- 0 for a computer
    computer   TEXT NOT NULL,   -- empty for a person
    played     BIGINT NOT NULL,
    won        BIGINT NOT NULL,
    PRIMARY KEY (player_id, partner_id, computer)
) /* clustered */;

-- Ratings, which can be rebuilt from matches and seats

CREATE TABLE ratings (
    player_id   BIGINT NOT NULL,
    pool        TEXT NOT NULL,
    value       DOUBLE PRECISION NOT NULL,
    uncertainty DOUBLE PRECISION NOT NULL,
    matches     BIGINT NOT NULL,
    established BIGINT NOT NULL,
    PRIMARY KEY (player_id, pool)
) /* clustered */;
CREATE INDEX ratings_by_rank ON ratings (pool, established, value, player_id);

CREATE TABLE rating_changes (
    player_id BIGINT NOT NULL,
    pool      TEXT NOT NULL,
    number    BIGINT NOT NULL, -- counts the player's rated matches in the pool, from 1
    match_id  BIGINT NOT NULL,
    seat      BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    old_value DOUBLE PRECISION NOT NULL,
    new_value DOUBLE PRECISION NOT NULL,
    note      TEXT,
    PRIMARY KEY (player_id, pool, number)
) /* clustered */;
CREATE UNIQUE INDEX rating_changes_by_match ON rating_changes (match_id, seat);
CREATE INDEX rating_changes_forgiven ON rating_changes (player_id, at, note) WHERE note = 'forgiven';

CREATE TABLE rating_gains (
    player_id   BIGINT NOT NULL,
    pool        TEXT NOT NULL,
    opponent_id BIGINT NOT NULL,
    net         DOUBLE PRECISION NOT NULL,
    PRIMARY KEY (player_id, pool, opponent_id)
) /* clustered */;
