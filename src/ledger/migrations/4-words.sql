-- A game's own figures, such as how many words were accepted: a JSON object, or NULL.
ALTER TABLE rounds ADD COLUMN details TEXT;

-- What a site last said of each word that was offered to it.
CREATE TABLE words (
    game TEXT NOT NULL,
    target TEXT NOT NULL,
    word TEXT NOT NULL, -- in capitals
    accepted INTEGER NOT NULL,
    PRIMARY KEY (game, target, word)
) STRICT, WITHOUT ROWID;
