-- What format 6 adds to ledger-5.sql.
ALTER TABLE rounds ADD COLUMN cause TEXT;
UPDATE rounds SET cause = reason WHERE reason IS NOT NULL;

DROP INDEX wins_by_time;
CREATE INDEX wins_by_time ON rounds (game, target, page, total_ms, started_at, outcome)
WHERE outcome IN ('won', 'completed');

CREATE TABLE switches (
    subject TEXT PRIMARY KEY,
    is_paused INTEGER NOT NULL
) STRICT;

CREATE TABLE requests (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL, -- 'resume' or 'play'
    subject TEXT -- NULL for all
) STRICT;

DROP TRIGGER round_added;
DROP TRIGGER round_deleted;
DROP TABLE tallies;

CREATE VIEW facets AS
SELECT 'strategy' AS facet, strategy AS label, id, game, target, page, outcome, started_at, total_ms FROM rounds
UNION ALL SELECT 'variant', variant, id, game, target, page, outcome, started_at, total_ms FROM rounds
UNION ALL SELECT 'cause', coalesce(cause, reason), id, game, target, page, outcome, started_at, total_ms FROM rounds
WHERE reason IS NOT NULL;

CREATE TABLE tallies (
    facet TEXT NOT NULL,
    span INTEGER NOT NULL, -- in seconds: an hour, a day or 30 days
    start INTEGER NOT NULL,
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    page TEXT NOT NULL, -- empty for none
    label TEXT NOT NULL,
    outcome TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    total_ms REAL NOT NULL,
    last_started INTEGER NOT NULL,
    first_round INTEGER NOT NULL,
    last_round INTEGER NOT NULL,
    PRIMARY KEY (facet, span, start, game, target, page, label, outcome)
) STRICT, WITHOUT ROWID;

INSERT INTO tallies
SELECT facet, 3600, started_at / 3600 * 3600, game, target, coalesce(page, ''), label, outcome,
    count(*), sum(total_ms), max(started_at), min(id), max(id)
FROM facets GROUP BY 1, 3, 4, 5, 6, 7, 8;

INSERT INTO tallies
SELECT facet, length, start / length * length, game, target, page, label, outcome,
    sum(rounds), sum(total_ms), max(last_started), min(first_round), max(last_round)
FROM tallies, (SELECT 86400 AS length UNION ALL SELECT 2592000) GROUP BY 1, 2, 3, 4, 5, 6, 7, 8;

CREATE TRIGGER round_added AFTER INSERT ON rounds BEGIN
    INSERT INTO tallies
    SELECT facet, span, started_at / span * span, game, target, coalesce(page, ''), label, outcome,
        1, total_ms, started_at, id, id
    FROM facets, (SELECT 3600 AS span UNION ALL SELECT 86400 UNION ALL SELECT 2592000) WHERE id = new.id
    ON CONFLICT DO UPDATE SET rounds = rounds + 1, total_ms = total_ms + new.total_ms,
        last_started = max(last_started, new.started_at),
        first_round = min(first_round, new.id), last_round = max(last_round, new.id);

    INSERT INTO streaks (game, target) VALUES (coalesce(new.page, new.game), new.target) ON CONFLICT DO NOTHING;
    UPDATE streaks SET
        wins = iif(new.outcome IN ('won', 'completed'), wins + 1, 0),
        failures = iif(new.outcome IN ('won', 'completed'), 0, failures + (new.outcome <> 'unconfirmed')),
        unconfirmed = iif(new.outcome IN ('won', 'completed'), 0, unconfirmed + (new.outcome = 'unconfirmed'))
    WHERE game = coalesce(new.page, new.game) AND target = new.target AND new.outcome <> 'interrupted';
END;

CREATE TRIGGER round_deleted BEFORE DELETE ON rounds BEGIN
    UPDATE tallies SET rounds = rounds - 1, total_ms = total_ms - old.total_ms
    WHERE (facet, span, start, game, target, page, label, outcome) IN (
        SELECT facet, span, started_at / span * span, game, target, coalesce(page, ''), label, outcome
        FROM facets, (SELECT 3600 AS span UNION ALL SELECT 86400 UNION ALL SELECT 2592000) WHERE id = old.id
    );
END;

INSERT INTO switches VALUES ('*', 1), ('sudoku', 0);
INSERT INTO requests (kind, subject) VALUES ('resume', NULL), ('play', 'logic');
PRAGMA user_version = 6;
