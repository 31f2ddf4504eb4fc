-- Matches and the swap, as package model describes them.
ALTER TABLE games ADD COLUMN match_place TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN swap TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN stage TEXT NOT NULL DEFAULT '';

-- A list counts a match once, so the indexes that it reads need the stage.
DROP INDEX entries_to_search;
CREATE INDEX entries_to_search ON entries (person, updated, id, game, game_name, rules_key, winner, date, south_key, north_key,
	south_loss, north_loss, south_name, north_name, listed, trashed, stage, words) WHERE listed = 1 AND trashed = 0;
DROP INDEX entries_by_size;
CREATE INDEX entries_by_size ON entries (person, listed, trashed, size, stage);
