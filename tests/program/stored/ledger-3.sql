-- What format 3 adds to ledger-2.sql. Never change this: it stands for what users have stored.
CREATE TABLE flights (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner TEXT NOT NULL,
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    variant TEXT NOT NULL,
    strategy TEXT NOT NULL,
    started_at INTEGER NOT NULL
) STRICT;

CREATE TABLE puzzles (
    round INTEGER PRIMARY KEY,
    target TEXT NOT NULL,
    puzzle TEXT NOT NULL
) STRICT;
CREATE INDEX puzzles_by_target ON puzzles (target);

CREATE INDEX rounds_by_start ON rounds (started_at);
CREATE INDEX rounds_by_kind ON rounds (game, target, outcome, id, started_at);
CREATE INDEX wins_by_time ON rounds (game, target, total_ms, started_at) WHERE outcome = 'won';

CREATE TABLE tallies (
    span INTEGER NOT NULL,
    start INTEGER NOT NULL,
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    strategy TEXT NOT NULL,
    outcome TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    last_started INTEGER NOT NULL,
    PRIMARY KEY (span, start, game, target, strategy, outcome)
) STRICT, WITHOUT ROWID;
CREATE INDEX tallies_by_game ON tallies (game, target, span, start, rounds);

CREATE TABLE streaks (
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    wins INTEGER NOT NULL DEFAULT 0,
    failures INTEGER NOT NULL DEFAULT 0,
    unconfirmed INTEGER NOT NULL DEFAULT 0,
    alerted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (game, target)
) STRICT, WITHOUT ROWID;

CREATE VIEW counter AS SELECT game, target, strategy, outcome, started_at FROM rounds WHERE false;

CREATE TRIGGER count_round INSTEAD OF INSERT ON counter BEGIN
    INSERT INTO tallies
    SELECT span, new.started_at / span * span, new.game, new.target, new.strategy, new.outcome, 1, new.started_at
    FROM (SELECT 3600 AS span UNION ALL SELECT 86400 UNION ALL SELECT 2592000) WHERE true
    ON CONFLICT DO UPDATE SET rounds = rounds + 1, last_started = max(last_started, new.started_at);

    INSERT INTO streaks (game, target) VALUES (new.game, new.target) ON CONFLICT DO NOTHING;
    UPDATE streaks SET
        wins = iif(new.outcome = 'won', wins + 1, 0),
        failures = iif(new.outcome = 'won', 0, failures + (new.outcome <> 'unconfirmed')),
        unconfirmed = iif(new.outcome = 'won', 0, unconfirmed + (new.outcome = 'unconfirmed'))
    WHERE game = new.game AND target = new.target AND new.outcome <> 'interrupted';
END;

INSERT INTO counter SELECT game, target, strategy, outcome, started_at FROM rounds ORDER BY id;

CREATE TRIGGER round_added AFTER INSERT ON rounds BEGIN
    INSERT INTO counter VALUES (new.game, new.target, new.strategy, new.outcome, new.started_at);
END;

CREATE TRIGGER round_deleted AFTER DELETE ON rounds BEGIN
    UPDATE tallies SET rounds = rounds - 1
    WHERE span IN (3600, 86400, 2592000) AND start = old.started_at / span * span
        AND (game, target, strategy, outcome) = (old.game, old.target, old.strategy, old.outcome);
END;

INSERT INTO flights VALUES (1, '00c0ffee00c0ffee', 'logic', 'arcade', '3x4 easy', 'clues', 1578300000);
INSERT INTO puzzles VALUES (4, 'arcade', '{"categories":[{"name":"Fliers","items":["Bram","Cleo","Dov"]},{"name":"Kites","items":["amber","coral","plum"]}],"clues":["Dov flew the coral kite.","Cleo flew the plum kite."]}');
PRAGMA user_version = 3;
