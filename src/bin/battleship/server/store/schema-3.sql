-- One row, which each commit renews, to show which file a write-ahead log continues. `stamp.rs`
-- finds it at the end of a page by its label, which no text can contain.
CREATE TABLE stamp (
    label BLOB NOT NULL,
    previous BLOB NOT NULL,
    latest BLOB NOT NULL
) STRICT;
INSERT INTO stamp VALUES (x'ff7374616d70ff', randomblob(16), randomblob(16));
-- What a computer knew of its opponent when the game began, as in a record.
ALTER TABLE seats ADD COLUMN memory TEXT;
-- The player whom the seat belongs to.
ALTER TABLE seats ADD COLUMN key_sha256 TEXT;
CREATE INDEX seats_by_key ON seats (key_sha256) WHERE key_sha256 IS NOT NULL;
CREATE INDEX seats_by_token ON seats (token_sha256) WHERE token_sha256 IS NOT NULL;
CREATE TABLE retired_keys (key_sha256 TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
-- So that a backup isn't taken to have lost them.
CREATE TABLE forgotten_games (id TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

-- Whether its two people have been in it together. Of earlier games, those where both have fired.
ALTER TABLE games ADD COLUMN have_met INTEGER NOT NULL DEFAULT 0;
UPDATE games SET have_met = 1 WHERE mode IN ('invite', 'quick')
    AND (SELECT count(DISTINCT seat) FROM actions WHERE game = id AND action LIKE 'fire %') = 2;
-- One row: for how long the server has run, over all its starts.
CREATE TABLE uptime (milliseconds INTEGER NOT NULL) STRICT;
INSERT INTO uptime VALUES (0);
-- For each game between people that is under way, in milliseconds of that uptime. The rows are
-- short, so that the turns of many games are flushed as one page.
CREATE TABLE waits (
    game TEXT PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    turn_began INTEGER NOT NULL,
    a_gone_since INTEGER,
    b_gone_since INTEGER
) STRICT, WITHOUT ROWID;
