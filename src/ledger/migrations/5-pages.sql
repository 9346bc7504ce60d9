-- The address of a round whose target is 'page', and NULL for any other.
ALTER TABLE rounds ADD COLUMN page TEXT;
ALTER TABLE flights ADD COLUMN page TEXT;

-- 'completed' is a success too.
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

-- A page's game is not known until it is found, so its streak has the page's address in place of a game.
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

-- puzzlehand deletes no round, but a user who prunes the table should get true statistics.
CREATE TRIGGER round_deleted AFTER DELETE ON rounds BEGIN
    UPDATE tallies SET rounds = rounds - 1
    WHERE span IN (3600, 86400, 2592000) AND start = old.started_at / span * span
        AND (game, target, page, strategy, outcome) = (old.game, old.target, coalesce(old.page, ''), old.strategy, old.outcome);
END;
