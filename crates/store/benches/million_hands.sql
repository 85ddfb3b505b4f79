-- 10,000 accounts and 143,000 rated matches of seven hands. Player 2 sits North in every third match.
-- The multipliers scatter ids and seats as real ones are.

INSERT INTO players (id, name, name_key, password_hash, avatar, created_at, seen_at)
WITH RECURSIVE counter (n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM counter WHERE n < 10002)
SELECT n, 'Player ' || n, 'player ' || n, '', 'loon', 0, 0 FROM counter;

INSERT INTO matches (id, rules, pool, public, quick, rated, stage, created_at, finish_order, finished_at, winner,
    ns_total, ew_total, practice)
WITH RECURSIVE counter (n) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM counter WHERE n < 143000)
SELECT n * 2654435761 % 4294967291, '{"preset":"minnesota"}', 'minnesota', 1, 1, 1, 'over', n * 60000, n, n * 60000,
    CASE WHEN n * n % 101 < 50 THEN 'NS' ELSE 'EW' END, 13, 7, 0
FROM counter ORDER BY 1;

UPDATE site SET value = 143000 WHERE name = 'finished_matches';

INSERT INTO seats (match_id, seat, player_id, computer_version, computer_rating, unfinished, created_at)
SELECT id, column1,
    CASE WHEN column1 = 0 AND finish_order % 3 = 0 THEN 2 ELSE 3 + (id + column1 * (1 + id % 2477)) % 10000 END,
    0, 0, 0, created_at
FROM matches CROSS JOIN (VALUES (0), (1), (2), (3)) AS places;

INSERT INTO hands (match_id, number, contract, ns_tricks, ns_points, ew_points, practice)
SELECT id, column1, '{"play":"high","grander":"N","trump":null,"leader":"E"}', 8, 2, 0, 0
FROM matches CROSS JOIN (VALUES (1), (2), (3), (4), (5), (6), (7)) AS numbers;

INSERT INTO results (player_id, finish_order, match_id, seat, outcome)
SELECT player_id, finish_order, id, seat, CASE WHEN (winner = 'NS') = (seat % 2 = 0) THEN 'won' ELSE 'lost' END
FROM matches JOIN seats ON match_id = id ORDER BY 1, 2;

INSERT INTO match_tallies
SELECT player_id, 'minnesota', COUNT(*), COUNT(*) / 2, 0, 0, 1, 5, 0 FROM results GROUP BY player_id;

INSERT INTO hand_tallies
SELECT player_id, pool, 7 * played, 7 * won, 45 * played, 0, 0, 0, won, won, played, won, 0 FROM match_tallies;

INSERT INTO partners
SELECT own.player_id, other.player_id, '', COUNT(*), COUNT(*) / 2
FROM seats AS own JOIN seats AS other ON other.match_id = own.match_id AND other.seat = (own.seat + 2) % 4
GROUP BY own.player_id, other.player_id;
