-- A ledger of format 1. Never change this: it stands for what users have stored.
CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    variant TEXT NOT NULL,
    strategy TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    reason TEXT,
    score INTEGER,
    open_ms REAL NOT NULL,
    read_ms REAL NOT NULL,
    solve_ms REAL NOT NULL,
    enter_ms REAL NOT NULL,
    hold_ms REAL NOT NULL,
    wait_ms REAL NOT NULL,
    total_ms REAL NOT NULL
) STRICT;

CREATE TABLE pauses (
    host TEXT PRIMARY KEY,
    until INTEGER NOT NULL,
    refusal TEXT
) STRICT;

INSERT INTO rounds VALUES
    (1, 'logic', 'arcade', '3x4 easy', 'clues', 1577880000, 'won', NULL, NULL, 300, 10, 0.1, 300, 0, 389.9, 1000),
    (2, 'logic', 'arcade', '4x7 easy', 'clues', 1577966400, 'lost', 'the site said: no', NULL, 1, 1, 1, 1, 0, 1, 5),
    (3, 'logic', 'arcade', '4x4 moderate', 'clues', 1578052800, 'won', NULL, NULL, 996, 1, 1, 1, 0, 1001, 2000),
    (4, 'logic', 'live', '4x5 challenging', 'clues', 1578139200, 'blocked', 'answered 429', NULL, 9, 0, 0, 0, 0, 0, 9),
    (5, 'logic', 'arcade', '3x5 easy', 'clues', 1578225600, 'won', NULL, NULL, 996, 1, 1, 1, 0, 8001, 9000);
INSERT INTO pauses VALUES ('example.org', 1578139260000, 'answered 429');
PRAGMA user_version = 1;
