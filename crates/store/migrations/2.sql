-- Hints and take-backs now count, and nothing counts at a table that began with a chosen deal. Schema 1 had one
-- flag, `practice`, for both. It stays; only the first step of a log can hold a chosen deal, which tells them apart.

ALTER TABLE matches ADD COLUMN known BIGINT NOT NULL DEFAULT 0;
ALTER TABLE hand_tallies ADD COLUMN helped BIGINT NOT NULL DEFAULT 0;
ALTER TABLE match_tallies ADD COLUMN helped BIGINT NOT NULL DEFAULT 0;

UPDATE matches SET known = 1
WHERE EXISTS (SELECT 1 FROM steps WHERE match_id = matches.id AND seq = 0 AND body LIKE '%"practice":true%');

-- Hands with help are added, and those that followed a chosen deal are taken out. They cannot all be counted
-- afresh, since the hands of a match that was never finished are removed in time.

INSERT INTO hand_tallies AS tally (player_id, pool, high_hands, high_hands_won, high_tricks, low_hands,
    low_hands_won, low_tricks, grands_made, grands_set, grands_faced, grands_defeated, helped)
SELECT player_id, pool,
    SUM(change * high), SUM(change * high * most), SUM(change * high * tricks),
    SUM(change * (1 - high)), SUM(change * (1 - high) * (1 - most)), SUM(change * (1 - high) * tricks),
    SUM(change * granded * most), SUM(change * granded * (1 - most)),
    SUM(change * faced), SUM(change * faced * most), SUM(helped)
FROM (
    SELECT player_id, pool, change, helped, high, tricks,
        CASE WHEN tricks > 6 THEN 1 ELSE 0 END AS most,
        CASE WHEN grander = seat THEN high ELSE 0 END AS granded,
        CASE WHEN grander % 2 <> seat % 2 THEN high ELSE 0 END AS faced
    FROM (
        SELECT player_id, pool, seat, 1 - 2 * known AS change, hands.practice AS helped,
            CASE WHEN contract LIKE '%"play":"low"%' THEN 0 ELSE 1 END AS high,
            CASE WHEN seat % 2 = 0 THEN ns_tricks ELSE 13 - ns_tricks END AS tricks,
            CASE WHEN contract LIKE '%"grander":"N"%' THEN 0 WHEN contract LIKE '%"grander":"E"%' THEN 1
                WHEN contract LIKE '%"grander":"S"%' THEN 2 WHEN contract LIKE '%"grander":"W"%' THEN 3 END AS grander
        FROM hands JOIN matches ON id = hands.match_id JOIN seats ON seats.match_id = id
        WHERE hands.practice <> known AND player_id IS NOT NULL
    ) AS miscounted
) AS scored
GROUP BY player_id, pool
ON CONFLICT (player_id, pool) DO UPDATE SET
    high_hands = tally.high_hands + excluded.high_hands,
    high_hands_won = tally.high_hands_won + excluded.high_hands_won,
    high_tricks = tally.high_tricks + excluded.high_tricks,
    low_hands = tally.low_hands + excluded.low_hands,
    low_hands_won = tally.low_hands_won + excluded.low_hands_won,
    low_tricks = tally.low_tricks + excluded.low_tricks,
    grands_made = tally.grands_made + excluded.grands_made,
    grands_set = tally.grands_set + excluded.grands_set,
    grands_faced = tally.grands_faced + excluded.grands_faced,
    grands_defeated = tally.grands_defeated + excluded.grands_defeated,
    helped = excluded.helped;

-- A match with help can break or lengthen a streak, so its player's matches are counted afresh. A run is a match
-- that was not won, with the wins after it.

INSERT INTO match_tallies (player_id, pool, played, won, drawn, abandoned, streak, best_streak, helped)
SELECT player_id, pool, SUM(played), SUM(won), SUM(drawn), SUM(abandoned),
    MAX(CASE WHEN run = last_run THEN won ELSE 0 END), MAX(won), SUM(helped)
FROM (
    SELECT player_id, pool, run, MAX(run) OVER (PARTITION BY player_id, pool) AS last_run, COUNT(*) AS played,
        COUNT(*) FILTER (WHERE outcome = 'won') AS won, COUNT(*) FILTER (WHERE outcome = 'drawn') AS drawn,
        COUNT(*) FILTER (WHERE outcome = 'abandoned') AS abandoned, SUM(practice) AS helped
    FROM (
        SELECT player_id, pool, outcome, practice,
            COUNT(*) FILTER (WHERE outcome <> 'won')
                OVER (PARTITION BY player_id, pool ORDER BY results.finish_order) AS run
        FROM results JOIN matches ON id = match_id
        WHERE known = 0 AND player_id IN
            (SELECT player_id FROM matches JOIN seats ON match_id = id WHERE practice = 1 AND known = 0)
    ) AS counted
    GROUP BY player_id, pool, run
) AS runs
GROUP BY player_id, pool
ON CONFLICT (player_id, pool) DO UPDATE SET played = excluded.played, won = excluded.won, drawn = excluded.drawn,
    abandoned = excluded.abandoned, streak = excluded.streak, best_streak = excluded.best_streak,
    helped = excluded.helped;

INSERT INTO partners (player_id, partner_id, computer, played, won)
SELECT results.player_id, COALESCE(partner.player_id, 0), COALESCE(partner.computer, ''), COUNT(*),
    COUNT(*) FILTER (WHERE outcome = 'won')
FROM results JOIN matches ON id = results.match_id
JOIN seats AS partner ON partner.match_id = id AND partner.seat = (results.seat + 2) % 4
WHERE practice = 1 AND known = 0
GROUP BY 1, 2, 3
ON CONFLICT (player_id, partner_id, computer)
DO UPDATE SET played = partners.played + excluded.played, won = partners.won + excluded.won;
