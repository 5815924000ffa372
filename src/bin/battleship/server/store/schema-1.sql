CREATE TABLE games (
    id TEXT PRIMARY KEY,
    mode TEXT NOT NULL,
    rules_name TEXT NOT NULL,
    -- The whole rule file, so that a game outlives any change to its preset.
    rules TEXT NOT NULL,
    -- In decimal, as it may not fit a signed integer.
    seed TEXT NOT NULL,
    winner TEXT,
    rematch TEXT,
    -- Seconds since 1970.
    updated INTEGER NOT NULL
) STRICT;

CREATE TABLE seats (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    seat TEXT NOT NULL,
    name TEXT NOT NULL,
    -- Null for a person.
    strategy TEXT,
    token_sha256 TEXT,
    wants_rematch INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) STRICT, WITHOUT ROWID;

CREATE TABLE actions (
    game TEXT NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    seat TEXT NOT NULL,
    -- As in a game record.
    action TEXT NOT NULL,
    PRIMARY KEY (game, number)
) STRICT, WITHOUT ROWID;
