-- The groups that share a private table. Their logs have all this too; these rows are for finding them.

CREATE TABLE table_groups (
    id         BIGINT PRIMARY KEY,
    invitation BIGINT NOT NULL UNIQUE, -- the key in the link; the code is the row of `codes` with this match_id
    match_id   BIGINT NOT NULL,        -- what they are playing now
    name       TEXT,
    played     BIGINT NOT NULL
) /* clustered */;
CREATE INDEX table_groups_by_match ON table_groups (match_id);

CREATE TABLE group_members (
    group_id  BIGINT NOT NULL,
    player_id BIGINT NOT NULL,
    PRIMARY KEY (group_id, player_id)
) /* clustered */;
CREATE INDEX group_members_by_player ON group_members (player_id);
