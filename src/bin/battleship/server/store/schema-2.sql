-- Null for a person. The records of earlier games all named the normal effort.
ALTER TABLE seats ADD COLUMN effort TEXT;
UPDATE seats SET effort = 'normal' WHERE strategy IS NOT NULL;
