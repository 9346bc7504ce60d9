CREATE TABLE corpus (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL, -- a target, or 'import'
    fingerprint TEXT NOT NULL,
    puzzle TEXT NOT NULL, -- one line of `corpus export`
    UNIQUE (source, fingerprint)
) STRICT;
