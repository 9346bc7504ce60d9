CREATE TABLE rounds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    variant TEXT NOT NULL,
    strategy TEXT NOT NULL,
    started_at INTEGER NOT NULL, -- seconds since 1970, UTC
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

-- When each host may next be visited.
CREATE TABLE pauses (
    host TEXT PRIMARY KEY,
    until INTEGER NOT NULL, -- milliseconds since 1970, UTC
    refusal TEXT -- what the site said, or NULL for the usual pause between rounds
) STRICT;
