-- The logs of clubs and of their nights, and the lists by which they are found.

CREATE TABLE club_steps (
    log_id BIGINT NOT NULL, -- a club or a night
    seq    BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    body   TEXT NOT NULL,
    PRIMARY KEY (log_id, seq)
) /* clustered */;

CREATE TABLE clubs (
    id      BIGINT PRIMARY KEY,
    founder BIGINT NOT NULL
) /* clustered */;
CREATE INDEX clubs_by_founder ON clubs (founder);

CREATE TABLE nights (
    id         BIGINT PRIMARY KEY,
    club_id    BIGINT NOT NULL,
    created_at BIGINT NOT NULL
) /* clustered */;
CREATE INDEX nights_by_club ON nights (club_id);

-- Organisers, and those who have claimed a member's name or asked to.

CREATE TABLE club_people (
    player_id BIGINT NOT NULL,
    club_id   BIGINT NOT NULL,
    PRIMARY KEY (player_id, club_id)
) /* clustered */;
CREATE INDEX club_people_by_club ON club_people (club_id);

-- Those who have picked a name at a night that is not finished.

CREATE TABLE night_people (
    player_id BIGINT NOT NULL,
    night_id  BIGINT NOT NULL,
    PRIMARY KEY (player_id, night_id)
) /* clustered */;
CREATE INDEX night_people_by_night ON night_people (night_id);
