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
