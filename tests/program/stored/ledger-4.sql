-- What format 4 adds to ledger-3.sql. Never change this: it stands for what users have stored.
ALTER TABLE rounds ADD COLUMN details TEXT;
CREATE TABLE words (game TEXT NOT NULL, target TEXT NOT NULL, word TEXT NOT NULL, accepted INTEGER NOT NULL, PRIMARY KEY (game, target, word)) STRICT, WITHOUT ROWID;

INSERT INTO rounds VALUES (6, 'wordtwist', 'live', '4x4', 'dictionary', 1578400000, 'won', NULL, 9, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0, 5.0,
    '{"words":2,"accepted":1,"accepted_share":0.5,"score_is_estimate":false}');
INSERT INTO words VALUES ('wordtwist', 'live', 'LANTERN', 1), ('wordtwist', 'live', 'ANTRE', 0);
PRAGMA user_version = 4;
