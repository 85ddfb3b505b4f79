-- Lessons done, puzzles solved and the coach's findings, as one document of bounded size for each player.

CREATE TABLE learning (
    player_id BIGINT PRIMARY KEY,
    revision  BIGINT NOT NULL, -- a writer names the one that it read
    body      TEXT NOT NULL
);

-- When a person last moved in each match. It is apart from `matches` because it changes so often.

CREATE TABLE last_moves (
    match_id BIGINT PRIMARY KEY,
    at       BIGINT NOT NULL
) /* clustered */;

-- Only a person's move has the id of a command. A finished match is ordered by its end.

INSERT INTO last_moves (match_id, at)
SELECT id, at FROM (
    SELECT id, (SELECT at FROM steps WHERE match_id = id AND body LIKE '%"command":%'
        AND body NOT LIKE '%"command":null%' ORDER BY seq DESC LIMIT 1) AS at
    FROM matches WHERE finish_order IS NULL
) AS unfinished
WHERE at IS NOT NULL;
