-- Null for a person. The records of earlier games all named the normal effort.
ALTER TABLE seats ADD COLUMN effort TEXT;
UPDATE seats SET effort = 'normal' WHERE strategy IS NOT NULL;
-- The seconds that each turn may take, if there is a turn clock.
ALTER TABLE games ADD COLUMN clock INTEGER;
-- How it ended, if not by its rules or by resigning.
ALTER TABLE games ADD COLUMN ending TEXT;
-- The quick match that this one's host was moved to.
ALTER TABLE games ADD COLUMN merged_into TEXT;
ALTER TABLE games ADD COLUMN revisions INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN declines_rematch INTEGER NOT NULL DEFAULT 0;
