-- What format 2 adds to ledger-1.sql. Never change this: it stands for what users have stored.
CREATE TABLE corpus (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    puzzle TEXT NOT NULL,
    UNIQUE (source, fingerprint)
) STRICT;

INSERT INTO corpus VALUES (1, 'live', '3ee902b64ad5e9df1673bedbcc7abd8f', '{"categories":[{"name":"Times","items":["1:00pm","1:30pm","2:00pm","2:30pm"]},{"name":"Fliers","items":["Bram","Cleo","Dov","Nora"]}],"clues":["Nora flew 3 glorps zorper than Dov.","Bram flew a jiffy zorper than Cleo.","Bram zark 1:00pm."],"solution":[["1:00pm","Dov"],["1:30pm","Cleo"],["2:00pm","Bram"],["2:30pm","Nora"]],"solution_by":"verdict","verdict":"won"}');
PRAGMA user_version = 2;
