-- What format 5 adds to ledger-4.sql. Never change this: it stands for what users have stored.
ALTER TABLE rounds ADD COLUMN page TEXT;
ALTER TABLE flights ADD COLUMN page TEXT;

DROP INDEX wins_by_time;
CREATE INDEX wins_by_time ON rounds (game, target, page, total_ms, started_at) WHERE outcome IN ('won', 'completed');

DROP TRIGGER round_added;
DROP TRIGGER round_deleted;
DROP VIEW counter;

ALTER TABLE tallies RENAME TO old_tallies;
CREATE TABLE tallies (
    span INTEGER NOT NULL, -- in seconds
    start INTEGER NOT NULL,
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    strategy TEXT NOT NULL,
    outcome TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    last_started INTEGER NOT NULL,
    page TEXT NOT NULL, -- empty for none
    PRIMARY KEY (span, start, game, target, page, strategy, outcome)
) STRICT, WITHOUT ROWID;
INSERT INTO tallies SELECT *, '' FROM old_tallies;
DROP TABLE old_tallies;
CREATE INDEX tallies_by_game ON tallies (game, target, span, start, rounds);

CREATE TRIGGER round_added AFTER INSERT ON rounds BEGIN
    INSERT INTO tallies
    SELECT span, new.started_at / span * span, new.game, new.target, new.strategy, new.outcome, 1, new.started_at,
        coalesce(new.page, '')
    FROM (SELECT 3600 AS span UNION ALL SELECT 86400 UNION ALL SELECT 2592000) WHERE true
    ON CONFLICT DO UPDATE SET rounds = rounds + 1, last_started = max(last_started, new.started_at);

    INSERT INTO streaks (game, target) VALUES (coalesce(new.page, new.game), new.target) ON CONFLICT DO NOTHING;
    UPDATE streaks SET
        wins = iif(new.outcome IN ('won', 'completed'), wins + 1, 0),
        failures = iif(new.outcome IN ('won', 'completed'), 0, failures + (new.outcome <> 'unconfirmed')),
        unconfirmed = iif(new.outcome IN ('won', 'completed'), 0, unconfirmed + (new.outcome = 'unconfirmed'))
    WHERE game = coalesce(new.page, new.game) AND target = new.target AND new.outcome <> 'interrupted';
END;

CREATE TRIGGER round_deleted AFTER DELETE ON rounds BEGIN
    UPDATE tallies SET rounds = rounds - 1
    WHERE span IN (3600, 86400, 2592000) AND start = old.started_at / span * span
        AND (game, target, page, strategy, outcome) = (old.game, old.target, coalesce(old.page, ''), old.strategy, old.outcome);
END;

INSERT INTO rounds (game, target, page, variant, strategy, started_at, outcome, open_ms, read_ms, solve_ms, enter_ms, hold_ms, wait_ms, total_ms) VALUES
    ('sudoku', 'page', 'http://localhost/a', '9x9', 'elements', 1577930000, 'completed', 1, 1, 1, 1, 0, 1, 5),
    ('sudoku', 'page', 'http://localhost/a', '9x9', 'elements', 1577930100, 'won', 1, 1, 1, 1, 0, 1, 5),
    ('sudoku', 'page', 'http://localhost/b', '9x9', 'pixels', 1577930200, 'error', 1, 1, 1, 1, 0, 1, 5);
PRAGMA user_version = 5;
