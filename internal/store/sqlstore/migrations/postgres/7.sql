-- Matches and the swap, as package model describes them.
ALTER TABLE games ADD COLUMN match_place TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN swap TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN stage TEXT NOT NULL DEFAULT '';

-- A list counts a match once, so the index that it counts from needs the stage.
DROP INDEX entries_by_size;
CREATE INDEX entries_by_size ON entries (person, listed, trashed, size, stage);
