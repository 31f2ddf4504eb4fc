-- The fingerprint lets an import skip what an earlier one saved. Any change to the game clears it.
ALTER TABLE games ADD COLUMN fingerprint BLOB;
-- An imported game as it was read, with its tags, comments and variations, or ''.
ALTER TABLE games ADD COLUMN ogn TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX games_by_fingerprint ON games (fingerprint) WHERE fingerprint IS NOT NULL;
